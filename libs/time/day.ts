// Counting in whole days, which the slot search does thousands of times a request and the console does on its first
// page. Temporal is too slow for the one and too large for the other, so it does only months and time zones.
import { remembered } from '#libs/cache/remembered.ts';

export const DAY_MS = 86_400_000;

/** A calendar day, as `YYYY-MM-DD`. */
export type Day = string;

export const utcMidnightOf = remembered<Day, number>(Date.parse);
export const dayAt = remembered((utcMidnight: number): Day => new Date(utcMidnight).toISOString().slice(0, 10));

/** Whether text is a day that the calendar has. */
export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !!new Date(text).toJSON()?.startsWith(text);
}

export function addDays(day: Day, days: number): Day {
  return dayAt(utcMidnightOf(day) + days * DAY_MS);
}

export function daysBetween(from: Day, until: Day): number {
  return (utcMidnightOf(until) - utcMidnightOf(from)) / DAY_MS;
}

/** 0 is Monday. */
export function weekdayOf(day: Day): number {
  // 1970 began on a Thursday.
  return (((utcMidnightOf(day) / DAY_MS + 3) % 7) + 7) % 7;
}

export function mondayOf(day: Day): Day {
  return addDays(day, -weekdayOf(day));
}
