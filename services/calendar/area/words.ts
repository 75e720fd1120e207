import { NUMBER_WORDS, REPEATS, ZEROS } from '#libs/speech/digits.ts';
import { TOWN_FORMS } from '#libs/speech/place-words.ts';

/** Lower-case words in their short forms, and a comma for each break. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(/\b([a-z])\.([a-z])\b/g, '$1$2')
    .replace(/[\n;()?]| - /g, ',');
  return (plain.match(/[\p{Ll}\p{Lo}\d]+|[,#]/gu) ?? []).map((word) => TOWN_FORMS.get(word) ?? word);
}

/** The same for "St. Petersburg" and "Saint Petersburg", or "LaBelle" and "La Belle". */
export function townKey(name: string): string {
  return wordsOf(name).join('');
}

/** The digits that the word at a place stands for, if any: "thirty three", "seven oh one", "double five". */
export function digitsAt(words: string[], at: number): string | undefined {
  const [before = '', word = '', after = ''] = [words[at - 1], words[at], words[at + 1]];
  const numberOf = (text: string): number | undefined => (/^\d+$/.test(text) ? Number(text) : NUMBER_WORDS.get(text));
  if (/^\d+$/.test(word)) return word;
  const repeats = REPEATS.has(after) ? undefined : REPEATS.get(word);
  if (repeats) return digitsAt(words, at + 1)?.repeat(repeats - 1);
  // After a town, "OH" is Ohio; among digits it is zero.
  if (/^oh?$/.test(word)) {
    const amongDigits = [before, after].some((each) => (numberOf(each) ?? 100) < 100 || REPEATS.has(each));
    return amongDigits ? '0' : undefined;
  }
  const zeros = ZEROS.get(word);
  if (zeros) return '0'.repeat(zeros).slice(NUMBER_WORDS.has(after) ? String(NUMBER_WORDS.get(after)).length : 0);
  const value = NUMBER_WORDS.get(word);
  if (value === undefined) return undefined;
  const unit = NUMBER_WORDS.get(after) ?? 0;
  return String(value >= 20 && unit > 0 && unit < 10 ? value / 10 : value);
}
