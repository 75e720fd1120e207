import { toCardinal, toOrdinal } from 'n2words/en-US';

const NUMBERS = new Map(
  Array.from({ length: 99 }, (_, at) => at + 1).flatMap((number) => [
    [toCardinal(number).replace('-', ' '), `${number}`],
    [toOrdinal(number).replace('-', ' '), `${number}th`],
  ]),
);
const ANY_NUMBER = new RegExp(`\\b(?:${[...NUMBERS.keys()].sort((a, b) => b.length - a.length).join('|')})\\b`, 'g');

/** In lower-case text without hyphens, writes numbers below a hundred as digits, and every ordinal with `th`. */
export function withNumerals(text: string): string {
  return text.replace(ANY_NUMBER, (words) => NUMBERS.get(words) ?? words).replace(/(?<=\d)(?:st|nd|rd)\b/g, 'th');
}
