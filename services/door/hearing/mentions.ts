import { MAX_NAME_WORDS, writtenWords } from './names.ts';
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

/** Whether a name on the list stands anywhere in a text, whoever is meant by it. */
export function holdsName(text: string, list: PassList): boolean {
  if (list.size === 0) return false;
  const words = tokenize(text).map((token) => token.text);
  const names = words.flatMap((_, at) => namesAt(words, at));
  // The whole text may be a name as it is written: "Trouble, Rex".
  names.push(writtenWords(text).slice(0, MAX_NAME_WORDS));
  return list.match({ readings: [], names }).length > 0;
}
