import { LRUCache } from 'lru-cache';
import { Temporal } from 'temporal-polyfill';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 3_600_000;
export const DAY_MS = 86_400_000;

/** A calendar day, as `YYYY-MM-DD`. */
export type Day = string;

/** What the clock on a site's wall shows. */
export interface LocalTime {
  day: Day;
  /** Minutes since midnight. */
  minute: number;
  /** 0 is Monday. */
  weekday: number;
}

function exactOffsetMs(epochMs: number, zone: string): number {
  return Temporal.Instant.fromEpochMilliseconds(epochMs).toZonedDateTimeISO(zone).offsetNanoseconds / 1e6;
}

// A slot search converts hundreds of times, and an offset holds all day except when the clocks change.
const offsetAtUtcMidnight = new LRUCache<string, number, [number, string]>({
  max: 20_000,
  memoMethod: (_key, _stale, { context: [day, zone] }) => exactOffsetMs(day * DAY_MS, zone),
});

function offsetMs(epochMs: number, zone: string): number {
  const onDay = (day: number): number => offsetAtUtcMidnight.memo(`${zone}${day}`, { context: [day, zone] });
  const day = Math.floor(epochMs / DAY_MS);
  const offset = onDay(day);
  return offset === onDay(day + 1) ? offset : exactOffsetMs(epochMs, zone);
}

export function addDays(day: Day, days: number): Day {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

/** 0 is Monday. */
export function weekdayOf(day: Day): number {
  return (new Date(day).getUTCDay() + 6) % 7;
}

export function localTime(moment: Date, zone: string): LocalTime {
  const wall = new Date(moment.getTime() + offsetMs(moment.getTime(), zone));
  const minute = wall.getUTCHours() * 60 + wall.getUTCMinutes();
  return { day: wall.toISOString().slice(0, 10), minute, weekday: (wall.getUTCDay() + 6) % 7 };
}

/** The moment when the wall clock shows a time. A repeated time is the first; a skipped one moves forward. */
export function atLocal(day: Day, minute: number, zone: string): Date {
  const wall = Date.parse(day) + minute * MINUTE_MS;
  const before = offsetMs(wall - DAY_MS, zone);
  if (before === offsetMs(wall + DAY_MS, zone)) return new Date(wall - before);
  const plain = Temporal.PlainDateTime.from(new Date(wall).toISOString().slice(0, 19));
  return new Date(plain.toZonedDateTime(zone).epochMilliseconds);
}

/** Such as `2027-01-12T08:00:00-05:00`. */
export function isoWithOffset(moment: Date, zone: string): string {
  const offset = offsetMs(moment.getTime(), zone);
  const wall = new Date(moment.getTime() + offset).toISOString().slice(0, 19);
  return `${wall}${offset < 0 ? '-' : '+'}${new Date(Math.abs(offset)).toISOString().slice(11, 16)}`;
}
