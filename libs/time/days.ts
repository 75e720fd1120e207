import { Temporal } from 'temporal-polyfill';
import { addDays, type Day, dayAt, daysBetween, isDay, mondayOf, weekdayOf } from './day.ts';

export { daysBetween } from './day.ts';

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

/** The weekday that three letters or more begin, in any case. 0 is Monday, and -1 is none. */
export function weekdayNamed(word: string): number {
  return WEEKDAYS.findIndex((name) => word.length > 2 && name.toLowerCase().startsWith(word.toLowerCase()));
}

/** Whole days, both ends included. */
export interface DaySpan {
  first: Day;
  last: Day;
}

/** Nothing when the calendar has no such day. Months count from 1. */
export function dayOf(year: number, month: number, date: number): Day | undefined {
  const day = [year, month, date].map((part) => String(part).padStart(2, '0')).join('-');
  // Room is left to count on from it in four digits.
  return isDay(day) && year <= 9000 ? day : undefined;
}

export function eachDay({ first, last }: DaySpan): Day[] {
  return Array.from({ length: Math.max(0, daysBetween(first, last) + 1) }, (_, at) => addDays(first, at));
}

export function earliest(...days: Day[]): Day {
  return days.toSorted()[0] as Day;
}

export function latest(...days: Day[]): Day {
  return days.toSorted().at(-1) as Day;
}

/** The days that both have. `first` is after `last` when there are none. */
export function common(a: DaySpan, b: DaySpan): DaySpan {
  return { first: latest(a.first, b.first), last: earliest(a.last, b.last) };
}

/** The first such weekday from a day on. */
export function onOrAfter(day: Day, weekday: number): Day {
  return addDays(day, (weekday - weekdayOf(day) + 7) % 7);
}

/** Monday to Sunday of a day's week, or of a later one. */
export function weekOf(day: Day, weeksLater = 0): DaySpan {
  const first = addDays(mondayOf(day), weeksLater * 7);
  return { first, last: addDays(first, 6) };
}

/** The same date in a later month, or that month's last if it is shorter. */
export function addMonths(day: Day, months: number): Day {
  return Temporal.PlainDate.from(day).add({ months }).toString();
}

/** A day's month, or a later one. */
export function monthOf(day: Day, monthsLater = 0): DaySpan {
  // A monthly series asks this many times a request, for which Temporal is too slow.
  const firstOf = (months: number): Day => {
    const date = new Date(`${day.slice(0, 8)}01`);
    return dayAt(date.setUTCMonth(date.getUTCMonth() + months));
  };
  return { first: firstOf(monthsLater), last: addDays(firstOf(monthsLater + 1), -1) };
}
