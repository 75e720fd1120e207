import { splitClauses } from './clauses.ts';
import { MAX_NAME_WORDS, type Name, writtenWords } from './names.ts';
import { PassList } from './pass-list.ts';
import { ROLES } from './roles.ts';
import { tokenize } from './tokens.ts';

export interface BlockList {
  entries: PassList;
  /** Each two words of a longer entry, which may be a name beside a company or another name. */
  pairs: PassList;
}

export function blockListOf(entries: string[]): BlockList {
  const listOf = (names: string[]): PassList =>
    new PassList().add(names.map((value) => ({ id: value, kind: 'name', value })));
  const pairs = entries.map(writtenWords).flatMap((words) => words.slice(1).map((word, at) => `${words[at]} ${word}`));
  return { entries: listOf(entries), pairs: listOf(pairs) };
}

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
export function holdsName(text: string, { entries: list, pairs }: BlockList): boolean {
  if (list.size === 0) return false;
  const tokens = tokenize(text);
  const words = tokens.map((token) => token.text);
  const unpadded = words.filter((word) => ROLES.get(word) !== 'padding');
  // The whole text may be a name as it is written: "Trouble, Rex".
  const apart = [writtenWords(text), ...splitClauses(tokens).map(({ from, to }) => words.slice(from, to))];
  if (
    apart.some((name) =>
      [list, pairs].some((each) => each.namesLike({ words: name.slice(0, MAX_NAME_WORDS) }).length > 0),
    )
  )
    return true;
  const runs = (unpadded.length < words.length ? [words, unpadded] : [words]).flatMap((all) =>
    all.flatMap((_, at) => namesAt(all, at)),
  );
  // "I'm Lee" is not Kim Lee.
  const isPlain = (run: string[]): boolean => run.every((word) => !ROLES.has(word) || list.hasInAName(word));
  return runs.filter(isPlain).some((run) => list.namesLike({ words: run }).some((name) => hasShapeOf(run, name)));
}
