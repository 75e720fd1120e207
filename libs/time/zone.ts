import { Temporal } from 'temporal-polyfill';
import { remembered } from '#libs/cache/remembered.ts';
import { DAY_MS, type Day, dayAt, utcMidnightOf, weekdayOf } from './day.ts';

export { addDays, DAY_MS, type Day, weekdayOf } from './day.ts';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 3_600_000;
export const DAY_MINUTES = 24 * 60;

/** What the clock on a site's wall shows. */
export interface LocalTime {
  day: Day;
  /** Minutes since midnight. */
  minute: number;
  /** 0 is Monday. */
  weekday: number;
}

const ZONES = new Set(Intl.supportedValuesOf('timeZone'));

/** The list is quick, but lacks many names in use, such as Asia/Kolkata. */
export function readZone(name: string): string | undefined {
  if (ZONES.has(name)) return name;
  try {
    // An abbreviation such as EST would be accepted, and then ignore summer time.
    if (/\/|^utc$/i.test(name)) return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {}
  return undefined;
}

function exactOffsetMs(epochMs: number, zone: string): number {
  return Temporal.Instant.fromEpochMilliseconds(epochMs).toZonedDateTimeISO(zone).offsetNanoseconds / 1e6;
}

const offsetsIn = remembered((zone: string) => remembered((day: number) => exactOffsetMs(day * DAY_MS, zone)));

/** An offset holds all day, except when the clocks change. */
function offsetMs(epochMs: number, zone: string): number {
  const onDay = offsetsIn(zone);
  const day = Math.floor(epochMs / DAY_MS);
  const offset = onDay(day);
  return offset === onDay(day + 1) ? offset : exactOffsetMs(epochMs, zone);
}

export function localTime(moment: Date, zone: string): LocalTime {
  const wall = moment.getTime() + offsetMs(moment.getTime(), zone);
  const midnight = Math.floor(wall / DAY_MS) * DAY_MS;
  const day = dayAt(midnight);
  return { day, minute: Math.floor((wall - midnight) / MINUTE_MS), weekday: weekdayOf(day) };
}

/** The moment when the wall clock shows a time. A repeated time is the first; a skipped one moves forward. */
export function atLocal(day: Day, minute: number, zone: string): Date {
  const wall = utcMidnightOf(day) + minute * MINUTE_MS;
  const before = offsetMs(wall - DAY_MS, zone);
  if (before === offsetMs(wall + DAY_MS, zone)) return new Date(wall - before);
  const plain = Temporal.PlainDateTime.from(new Date(wall).toISOString().slice(0, 19));
  return new Date(plain.toZonedDateTime(zone).epochMilliseconds);
}

const clockAt = remembered((sinceMidnightMs: number) => new Date(sinceMidnightMs).toISOString().slice(11, 19));

/** Such as `2027-01-12T08:00:00-05:00`. */
export function isoWithOffset(moment: Date, zone: string): string {
  const offset = offsetMs(moment.getTime(), zone);
  const wall = moment.getTime() + offset;
  const midnight = Math.floor(wall / DAY_MS) * DAY_MS;
  const sign = offset < 0 ? '-' : '+';
  return `${dayAt(midnight)}T${clockAt(wall - midnight)}${sign}${clockAt(Math.abs(offset)).slice(0, 5)}`;
}
