import { toCardinal } from 'n2words/en-US';

/** The numbers below a hundred that take one word. */
export const NUMBER_WORDS = new Map(
  Array.from({ length: 100 }, (_, value) => [toCardinal(value), value] as const).filter(
    ([word]) => !word.includes('-'),
  ),
);
export const ZEROS = new Map([
  ['hundred', 2],
  ['thousand', 3],
]);
export const REPEATS = new Map([
  ['double', 2],
  ['triple', 3],
  ['treble', 3],
  ['quadruple', 4],
]);

/** Takes a number below a hundred, such as "forty five", off the front of `words`. */
function takeNumber(words: string[]): number | undefined {
  const value = NUMBER_WORDS.get(words[0] ?? '');
  if (value === undefined) return undefined;
  words.shift();
  const unit = NUMBER_WORDS.get(words[0] ?? '') ?? 0;
  if (value < 20 || unit < 1 || unit > 9) return value;
  words.shift();
  return value + unit;
}

/** "Eight hundred five five five" is 800 555, but "two hundred twelve" and "two hundred and five" fill their zeros. */
function takeHundreds(words: string[], zeros: number): string {
  words.shift();
  const joined = words[0] === 'and' && words.shift();
  const fills = joined || (NUMBER_WORDS.get(words[0] ?? '') ?? 0) >= 10;
  return String((fills && takeNumber(words)) || '').padStart(zeros, '0');
}

/** Writes the numbers among lower-case words as digits, and spells out repeats: "double l" is `ll`. */
export function withDigits(spoken: string[]): string[] {
  const words = [...spoken];
  const written: string[] = [];
  while (words.length > 0) {
    const number = takeNumber(words);
    if (number !== undefined) {
      const zeros = ZEROS.get(words[0] ?? '');
      written.push(`${number}${zeros ? takeHundreds(words, zeros) : ''}`);
      continue;
    }
    const word = words.shift() as string;
    const next = String(NUMBER_WORDS.get(words[0] ?? '') ?? words[0] ?? '');
    const times = REPEATS.get(word);
    if (times && /^(\d+|[a-z])$/.test(next)) {
      words.shift();
      written.push(next.charAt(0).repeat(times) + next.slice(1));
    } else written.push(word);
  }
  return written;
}

/** The digits in what someone said, such as "double five oh one" or "55 01". Other words are passed over. */
export function spokenDigits(said: string): string {
  const plain = said
    .normalize('NFKC')
    .toLowerCase()
    // An exclamation, not a zero.
    .replace(/^\W*oh,? (?=it|my|the|that|sure|ye|ok)/, '')
    .replace(/\b(?:last|final) (?:four|4)\b/g, '')
    .replace(/(?<!\p{L})(?:oh?|nought|naught)(?!\p{L})/gu, ' zero ');
  return withDigits(plain.match(/\p{L}+|\d+/gu) ?? [])
    .filter((word) => /^\d+$/.test(word))
    .join('');
}
