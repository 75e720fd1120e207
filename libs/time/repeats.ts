import { daysBetween, monthOf, onOrAfter } from './days.ts';
import { addDays, type Day, weekdayOf } from './zone.ts';

export const REPEATS = ['weekly', 'every_2_weeks', 'every_3_weeks', 'every_4_weeks', 'monthly'] as const;
export type Repeat = (typeof REPEATS)[number];

/** Days that repeat, always on the weekday of the first. */
export interface Recurrence {
  repeat: Repeat;
  first_day: Day;
  /** Null has no end. */
  last_day: Day | null;
}

/** When a series ends: by a day, or after so many visits. With neither it has no end. */
export interface End {
  last_day: Day | null;
  visits?: number;
}

const DAYS_APART = { weekly: 7, every_2_weeks: 14, every_3_weeks: 21, every_4_weeks: 28 };
const LAST_WEEK = 4;

/** 0 for a month's first such weekday. A fifth, which is 4, stands for the last. */
export function weekOfMonth(day: Day): number {
  return Math.floor((Number(day.slice(8)) - 1) / 7);
}

function monthly(first: Day, day: Day, monthsLater: number): Day {
  const month = monthOf(day, monthsLater);
  const week = weekOfMonth(first);
  return onOrAfter(week === LAST_WEEK ? addDays(month.last, -6) : addDays(month.first, week * 7), weekdayOf(first));
}

/** The first of a recurrence's days from a day on, unless it has ended. */
export function nextDay({ repeat, first_day, last_day }: Recurrence, from: Day): Day | undefined {
  let day = first_day;
  if (from > first_day && repeat === 'monthly') {
    day = monthly(first_day, from, 0);
    if (day < from) day = monthly(first_day, from, 1);
  } else if (from > first_day && repeat !== 'monthly') {
    day = addDays(first_day, Math.ceil(daysBetween(first_day, from) / DAYS_APART[repeat]) * DAYS_APART[repeat]);
  }
  return last_day && day > last_day ? undefined : day;
}

/** A recurrence's days within a span, or only the first few. */
export function recurringDays(recurrence: Recurrence, span: { first: Day; last?: Day }, most = Infinity): Day[] {
  const days: Day[] = [];
  let day = nextDay(recurrence, span.first);
  for (; day && day <= (span.last ?? day) && days.length < most; day = nextDay(recurrence, addDays(day, 1))) {
    days.push(day);
  }
  return days;
}

export function beginningOn(first_day: Day, { repeat, last_day, visits }: End & { repeat: Repeat }): Recurrence {
  const recurrence = { repeat, first_day, last_day };
  const last = visits && recurringDays(recurrence, { first: first_day }, visits).at(-1);
  return last ? { ...recurrence, last_day: last } : recurrence;
}

/** How many visits there are in so many days. A month is a twelfth of 52 weeks. */
export function visitsIn(repeat: Repeat, days: number): number {
  return Math.ceil(repeat === 'monthly' ? Math.round((days * 12) / 364) : days / DAYS_APART[repeat]) || 1;
}
