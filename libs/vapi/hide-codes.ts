import { PHRASES } from '#libs/language/languages.ts';
import { spokenDigits } from '#libs/speech/digits.ts';
import { fold } from '#libs/speech/name.ts';

const CODE_DIGITS = 6;

/** How many digits a word of a number may stand for, in any language. A word that only joins, as "y" does, has none. */
const DIGITS_IN = new Map([
  ['oh', 1],
  ['o', 1],
  ['and', 0],
  ['double', 1],
  ['triple', 2],
]);
for (const { identity } of Object.values(PHRASES)) {
  for (const value of [...Array(102).keys(), 200, 300, 400, 500, 600, 700, 800, 900, 1000]) {
    const words = identity.number(value).split(/[ -]/);
    const isJoint = (word: string): boolean => words.length > 2 && word === words[1] && value < 100;
    // A transcriber may leave out an accent.
    for (const word of [...words, ...words.map(fold)])
      if (!DIGITS_IN.has(word)) DIGITS_IN.set(word, isJoint(word) ? 0 : String(value).length);
  }
}

const PART = String.raw`(?:\d+|(?<!\p{L})(?:${[...DIGITS_IN.keys()].join('|')})(?!\p{L}))`;
const RUN = new RegExp(`${PART}(?:[ ,.…-]{1,4}${PART})*`, 'giu');

/** Hides each number that is long enough to be a code, and any three digits or more of one that was `given`. */
export function hideCodes(text: string, given: string[]): string {
  return text.replace(RUN, (run) => {
    const parts = run.toLowerCase().split(/[ ,.…-]+/);
    const length = parts.reduce((sum, part) => sum + (DIGITS_IN.get(part) ?? part.length), 0);
    const digits = spokenDigits(run);
    return length >= CODE_DIGITS || (digits.length > 2 && given.some((code) => code.includes(digits)))
      ? '[hidden]'
      : run;
  });
}
