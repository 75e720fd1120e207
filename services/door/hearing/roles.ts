import { PHRASES, type Phrases } from '#libs/language/languages.ts';

/**
 * What a stock phrase does to the words around it. A name may have a `greeting`, an `introduction` and `here` beside
 * it, and `padding` anywhere. A word is offered by `secret`. The rest only divide talk into clauses: `filler` is
 * dropped from the start of one, an `aside` or a `turn` ends one, and what follows `other` is somebody else.
 */
export type Role = Exclude<keyof Phrases['door']['hears'], 'digits' | 'is'>;

// A visitor is understood in every language, whichever the site speaks.
const LISTS = Object.values(PHRASES).map(({ door }) => door.hears);

export const DIGITS = new Map(LISTS.flatMap(({ digits }) => digits.split(' ').map((word, at) => [word, `${at}`])));

export const ROLES = new Map<string, Role>(
  LISTS.flatMap(({ digits, is, ...lists }): [string, Role][] => [
    [is, 'other'],
    ...lists.secret.split(/,\s+/).map((phrase): [string, Role] => [`${phrase} ${is}`, 'secret']),
    ...Object.entries(lists).flatMap(([role, list]) =>
      list.split(/,\s+/).map((phrase): [string, Role] => [phrase, role as Role]),
    ),
  ]),
);

const LONGEST = Math.max(...[...ROLES.keys()].map((phrase) => phrase.split(' ').length));

/** The longest stock phrase that starts at a word. Punctuation plays no part. */
export function phraseAt(words: string[], at: number): { role: Role | undefined; length: number } {
  for (let length = Math.min(LONGEST, words.length - at); length > 0; length--) {
    const role = ROLES.get(words.slice(at, at + length).join(' '));
    if (role) return { role, length };
  }
  return { role: undefined, length: 1 };
}
