import { NUMBER_WORDS, REPEATS, spokenDigits, ZEROS } from '#libs/speech/digits.ts';
import { TOWN_FORMS } from './place-words.ts';

/** A flat, a suite or the like. Its group is the number or the letter. */
export const UNIT =
  /(?:\b(?:apt|apartment|unit|suite|ste|flat|floor|lot|building|bldg|block|room|box|gate code)\b\.?|#)\s*#?\s*([^\s,]*\d[^\s,]*|[a-z]\b)/gi;
const COUNTRY = / (?:usa?|(?<=, )america|united states(?: of america)?)$/;
// Each digit of a ZIP+4 code in a word of its own, and one to spare.
const MOST_ZIP_WORDS = 10;
const BEFORE_ZIP = new Set(['zip', 'zipcode', 'code', 'is']);

/** Words that may follow a town or a ZIP code, and are no part of a name. */
export const AFTER_PLACE = new Set('area near by off on at zip zipcode right please now too but in'.split(' '));

/** An address taken apart, as it is written or spoken. */
interface AddressWords {
  /** The street, the town and the state, with a comma for each break. */
  words: string[];
  units: string[];
  /** Five digits, whether or not there is such a code. */
  zip?: string;
}

/** Lower-case words in their short forms, and a comma for each break. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replace(/\b([a-z])\.([a-z])\b(?:\.([a-z])\b)?/g, '$1$2$3')
    .replace(/[\n;()?]| - /g, ',');
  return (plain.match(/[\p{Ll}\p{Lo}\d]+|,/gu) ?? []).map((word) => TOWN_FORMS.get(word) ?? word);
}

export function isNumberWord(word = ''): boolean {
  return /^(?:\d+|oh?)$/.test(word) || NUMBER_WORDS.has(word) || REPEATS.has(word) || ZEROS.has(word);
}

/** The last ZIP code, and where it stands. Digits that a street's name follows are a house number. */
function locateZip(words: string[]): { code: string; start: number; end: number } | undefined {
  for (let end = words.length; end > 0; end--) {
    if (!isNumberWord(words[end - 1]) || isNumberWord(words[end])) continue;
    // The run of digits, from each of its words to its end.
    const tails: { code: string; start: number }[] = [];
    for (let start = end - 1; isNumberWord(words[start]) && tails.length < MOST_ZIP_WORDS; start--) {
      tails.push({ code: spokenDigits(words.slice(start, end).join(' ')), start });
    }
    const [five, nine] = [5, 9].map((length) => tails.find(({ code }) => code.length === length));
    const found = nine && five !== tails[0] && (!five || nine === tails.at(-1)) ? nine : five;
    if (!found) continue;
    const next = words.slice(end).find((word) => word !== ',');
    const ends = !next || AFTER_PLACE.has(next) || (found.start > 0 && words[end] === ',');
    const announced = BEFORE_ZIP.has(words[found.start - 1] ?? '') && words.some((word) => word.startsWith('zip'));
    if (ends || announced) return { code: found.code.slice(0, 5), start: found.start, end };
  }
  return undefined;
}

export function takeApart(address: string): AddressWords {
  const units = [...address.matchAll(UNIT)].flatMap(([, unit = '']) => wordsOf(unit));
  const all = wordsOf(address.replace(UNIT, ',')).join(' ').replace(COUNTRY, '').split(' ').filter(Boolean);
  const zip = locateZip(all);
  if (zip) all.splice(zip.start, zip.end - zip.start, ',');
  const words = all.filter((word, at) => word !== ',' || (at > 0 && all[at - 1] !== ','));
  if (words.at(-1) === ',') words.pop();
  return { words, units, zip: zip?.code };
}
