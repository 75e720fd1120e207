import { splitClauses } from './clauses.ts';
import { MAX_NAME_WORDS, type Name, writtenWords } from './names.ts';
import type { PassList } from './pass-list.ts';
import { ROLES } from './phrases.ts';
import { tokenize } from './tokens.ts';

/** Each run of words that starts here and could be a name, also with a middle name left out. */
function namesAt(words: string[], at: number): string[][] {
  const run = words.slice(at, at + MAX_NAME_WORDS);
  const names = run.map((_, last) => run.slice(0, last + 1));
  const [first, middle, last] = run;
  return first && middle && last && !ROLES.has(middle) ? [...names, [first, last]] : names;
}

/** Within a sentence, Marshall is not Mark Hall, and "just in" is not Justin. */
function hasShapeOf(run: string[], name: Name): boolean {
  return run.length > 1 ? name.words.length > 1 : name.words.length === 1 || run[0] === name.letters;
}

/** Whether a name on the list stands anywhere in a text, whoever is meant by it. */
export function holdsName(text: string, list: PassList): boolean {
  if (list.size === 0) return false;
  const tokens = tokenize(text);
  const words = tokens.map((token) => token.text);
  // The whole text may be a name as it is written: "Trouble, Rex".
  const apart = [writtenWords(text), ...splitClauses(tokens).map(({ from, to }) => words.slice(from, to))];
  if (apart.some((name) => list.namesLike(name.slice(0, MAX_NAME_WORDS)).length > 0)) return true;
  const runs = words.flatMap((_, at) => namesAt(words, at));
  return runs.some((run) => list.namesLike(run).some((name) => hasShapeOf(run, name)));
}
