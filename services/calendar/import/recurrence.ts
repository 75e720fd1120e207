import { readDate } from '#libs/import/dates.ts';
import { type Field, spaced } from '#libs/import/fields.ts';
import { quoted, type Row, RowProblem } from '#libs/import/row.ts';
import { daysBetween, WEEKDAYS } from '#libs/time/days.ts';
import { nextDay, type Recurrence, type Repeat, weekOfMonth } from '#libs/time/repeats.ts';
import { addDays, type Day, localTime, weekdayOf } from '#libs/time/zone.ts';

export const REPEAT_FIELDS = {
  repeat: {
    label: 'Repeats',
    headings: [/^(?:repeats?|repeating|recurs|recurring|recurrence|(?:visit|service)?frequency)$/],
    decides: true,
  },
  repeat_until: {
    label: 'Repeats until',
    headings: [/^(?:repeats?|recurs|recurrence|series)(?:until|ends?)(?:date)?$/],
    decides: true,
  },
} satisfies Record<string, Field>;

type RepeatingRow<Name extends string> = Row<Name | keyof typeof REPEAT_FIELDS>;

/** A repeat, with the weekday and the week of the month if its words name them. */
export interface Pattern {
  repeat: Repeat;
  weekday?: string;
  week?: string;
}

const ONCE = /^(?:n|no|false|0|never|once|single|one ?(?:off|time)|(?:does not|doesn t|no[nt]?) ?(?:repeat|recur)\w*)$/;
const ENDLESS = /^(?:never|ongoing|forever|indefinite(?:ly)?|open(?: ended)?|no end(?: date)?)$/;
const ON_A_DAY =
  /(?: on)?(?: the)?(?: (1st|2nd|3rd|4th|first|second|third|fourth|last))? ((?:mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|(?:s|nes|rs|ur)?days?)?)$/;
const WEEKS_OF_MONTH = ['first 1st', 'second 2nd', 'third 3rd', 'fourth 4th', 'last'];

const every = (count: string, days: number): string =>
  `(?:(?:every|each|once every|once a|once per) )?(?:${count}(?:weeks?|wks?|weekly|wkly)|${days} days)`;
const SPELLINGS = Object.entries({
  weekly: `${every('(?:1 ?|one )?', 7)}|every|each`,
  every_2_weeks: `${every('(?:2 ?|two |2nd |second |other |bi ?)', 14)}|fortnightly|eow|every other`,
  every_3_weeks: every('(?:3 ?|three |3rd |third )', 21),
  every_4_weeks: every('(?:4 ?|four |4th |fourth )', 28),
  monthly: 'monthly|(?:every|each|once a|once per) (?:1 )?month',
}).map(([repeat, words]) => ({ repeat: repeat as Repeat, words: new RegExp(`^(?:${words})$`) }));

export function readPattern<Name extends string>(row: RepeatingRow<Name>): Pattern | undefined {
  const written = row.take('repeat');
  if (!written || ONCE.test(spaced(written))) return undefined;
  const [onADay = '', week, weekday] = ON_A_DAY.exec(spaced(written)) ?? [];
  const howOften = spaced(written).slice(0, -onADay.length || undefined);
  const { repeat } = SPELLINGS.find(({ words }) => words.test(howOften)) ?? {};
  // "Every second Tuesday" may be every two weeks or once a month.
  if (!repeat || (week && repeat !== 'monthly'))
    throw new RowProblem(`${quoted(written)} is not a repeat. Write weekly, every 2, 3 or 4 weeks, or monthly.`);
  return { repeat, weekday, week };
}

/** Whether a day is so late that it can only be the end of a whole series, as its second visit has come by then. */
export function endsSeries({ repeat }: Pattern, first_day: Day, day: Day): boolean {
  return daysBetween(nextDay({ repeat, first_day, last_day: null }, addDays(first_day, 1)) as Day, day) >= 0;
}

/** `seriesEnd` is the row's end date, where that is not the end of its first visit. */
export function readRecurrence<Name extends string>(
  row: RepeatingRow<Name>,
  { repeat, weekday, week }: Pattern,
  { start, seriesEnd }: { start: Date; seriesEnd?: Day },
  zone: string,
): Recurrence {
  const first_day = localTime(start, zone).day;
  const [itsWeekday = '', itsWeek = ''] = [WEEKDAYS[weekdayOf(first_day)], WEEKS_OF_MONTH[weekOfMonth(first_day)]];
  const itsDay = repeat === 'monthly' ? `the ${itsWeek.split(' ')[0]} ${itsWeekday} of the month` : `a ${itsWeekday}`;
  if (!itsWeekday.toLowerCase().startsWith(weekday?.slice(0, 3) ?? '') || !itsWeek.includes(week ?? ''))
    throw new RowProblem(`Its repeat names another day than its first visit, which is on ${itsDay}.`);
  if (repeat === 'monthly' && !week) row.note(`It repeats on ${itsDay}, and not on the same date.`);

  const until = row.take('repeat_until');
  const stated = until && !ENDLESS.test(spaced(until)) ? readDate(until, row.table.dateOrder, zone).day : undefined;
  if (seriesEnd && until && stated !== seriesEnd)
    throw new RowProblem('Its end date and the end of its repeats disagree. Put one right, or ignore its column.');
  const last_day = stated ?? seriesEnd ?? null;
  if (last_day && last_day < first_day) throw new RowProblem('It stops repeating before it starts.');
  return { repeat, first_day, last_day };
}
