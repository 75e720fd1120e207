// The end of a series. It is taken out before the words are tidied, which would make one of "until" and "by".
import { type End, type Repeat, visitsIn } from '#libs/time/repeats.ts';
import type { Day } from '#libs/time/zone.ts';
import { withNumerals } from '../numerals.ts';
import { notPlain } from './problems.ts';
import { MONTH, WEEKDAY } from './tidy.ts';

const DAYS_IN: Record<string, number> = { week: 7, month: 364 / 12, year: 364 };
// Five years of weeks.
const MOST_VISITS = 260;
const NUMBER = String.raw`((?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[ -])?\w+)`;
const VISITS = '(?:visit|time|appointment|session|lesson|treatment)s';
const DATE = String.raw`(?:\b(?:${MONTH}|month|year)\b|\d[/-]\d+[/-]\d|\d/\d)`;
const NEXT_PART = String.raw`$|\.$|,(?! ?\d{4})| (?:at|starting|beginning|from|every|each|in the|on ${WEEKDAY}s)\b`;

const COUNT = new RegExp(
  String.raw`(?:\b(?:for|just|only|a total of) )*\b${NUMBER} ${VISITS}\b(?: in (?:all|total)| total| only)?(?! (?:a|per|each|every) (?:day|week|month))`,
);
const LENGTH = new RegExp(String.raw`\bfor (?:the next )?${NUMBER} (week|month|year)s?\b(?! from| after| out)`);
const LAST_DAY = new RegExp(
  String.raw`(?<!not )\b(?:(?:up )?(?:until|till?|to)|through|thru|ending(?: on| in| at)?) ((?:(?! until | through | to ).)*?${DATE}.*?)(?=${NEXT_PART})`,
);
const NO_END = /\b(?:(?:with )?no end(?: date)?|ongoing|indefinitely)\b/;

function countOf(words = ''): number {
  return /^an?$/.test(words) ? 1 : Number(withNumerals(words.replace('-', ' ')));
}

export interface Ending {
  /** The words without it. */
  rest: string;
  read(repeat: Repeat): End;
}

/** `lastDayOf` reads words such as "the end of March". */
export function takeEnd(words: string, lastDayOf: (words: string) => Day | undefined): Ending | undefined {
  const text = words.toLowerCase();
  const taking = ([found]: string[], read: Ending['read']): Ending => ({ rest: text.replace(found ?? '', ' '), read });
  const counted = (visits: number): End => {
    if (!(visits >= 1 && visits <= MOST_VISITS)) throw notPlain();
    return { last_day: null, visits };
  };
  const [count, length, lastDay, none] = [COUNT, LENGTH, LAST_DAY, NO_END].map((pattern) => pattern.exec(text));
  if (count && countOf(count[1]) > 0) return taking(count, () => counted(countOf(count[1])));
  if (length && countOf(length[1]) > 0)
    return taking(length, (repeat) =>
      counted(visitsIn(repeat, Math.round(countOf(length[1]) * (DAYS_IN[length[2] ?? ''] ?? 0)))),
    );
  if (lastDay) {
    return taking(lastDay, () => {
      const last_day = lastDayOf((lastDay[1] ?? '').replace(/(?<=end of )(?:the |this )?year/, 'december'));
      if (!last_day) throw notPlain();
      return { last_day };
    });
  }
  return none ? taking(none, () => ({ last_day: null })) : undefined;
}
