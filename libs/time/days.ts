import { addDays, DAY_MS, type Day, weekdayOf } from './zone.ts';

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
  const moment = new Date(Date.UTC(year, month - 1, date));
  const exists = moment.getUTCFullYear() === year && moment.getUTCMonth() === month - 1;
  return exists && year <= 9000 ? moment.toISOString().slice(0, 10) : undefined;
}

export function daysBetween(from: Day, until: Day): number {
  return (Date.parse(until) - Date.parse(from)) / DAY_MS;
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
  const first = addDays(day, weeksLater * 7 - weekdayOf(day));
  return { first, last: addDays(first, 6) };
}

/** A day's month, or a later one. */
export function monthOf(day: Day, monthsLater = 0): DaySpan {
  const [year = 0, month = 0] = day.split('-').map(Number);
  const at = (months: number, date: number): Day => new Date(Date.UTC(year, months, date)).toISOString().slice(0, 10);
  return { first: at(month - 1 + monthsLater, 1), last: at(month + monthsLater, 0) };
}
