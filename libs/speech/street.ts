import { withDigits } from './digits.ts';

const UNIT = /(?:\b(?:apt|apartment|unit|suite|ste|flat|floor|lot|building|bldg)\b\.?|#)\s*#?\s*(?:\S*\d\S*|[a-z]\b)/gi;
const KIND =
  /^(?:st|street|ave?|avenue|rd|road|dr|drive|blvd|boulevard|ln|lane|ct|court|way|pl|place|ter|terrace|cir|circle|pkwy|parkway|hwy|highway|trl|trail|close|crescent|square)\.?$/i;
const DIRECTION = /^(?:[nsew]|[ns][ew]|north|south|east|west)\.?$/i;
const LONGEST_NAME = 5;

function isNumber(word: string): boolean {
  const digits = withDigits(word.toLowerCase().split('-')).join('');
  return /^(?:oh|hundred|thousand)$/.test(digits) || (/\d/.test(digits) && !/^\d+(?:st|nd|rd|th)$/.test(digits));
}

/** The street's name alone, which is all of an address that a caller known only by caller id may hear. */
export function streetOf(address: string): string | undefined {
  const lines = address
    .replace(UNIT, ' ')
    .split(/[,\n]/)
    .map((line) => line.split(/\s+/).filter((word) => word && !isNumber(word)));
  const kindAt = (words: string[]): number => words.findIndex((word, at) => at > 0 && KIND.test(word));
  const words = lines.slice(0, 2).find((line) => kindAt(line) > 0) ?? lines.find((line) => line.length > 0) ?? [];
  const kind = kindAt(words);
  const end = kind < 0 ? LONGEST_NAME : kind + (DIRECTION.test(words[kind + 1] ?? '') ? 2 : 1);
  return words.slice(0, end).join(' ') || undefined;
}
