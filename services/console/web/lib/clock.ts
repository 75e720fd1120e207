import { addDays } from '#libs/time/day.ts';

/** The pages are in English, in the reader's kind of it. */
export const LOCALE = navigator.languages.find((language) => /^en(-[A-Z]{2})?$/.test(language)) ?? 'en';

let skewMs = 0;

export function setServerTime(time: string): void {
  skewMs = Date.parse(time) - Date.now();
}

/** The server's time, so that a device with a wrong clock still shows the right day and what is overdue. */
export function now(): number {
  return Date.now() + skewMs;
}

/** A period that ends at midnight belongs to the day before, which this moment is in. */
export function justBefore(moment: string): number {
  return Date.parse(moment) - 1;
}

/** A calendar day in words. */
export function dayLabel(day: string, parts: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric' }): string {
  return new Date(day).toLocaleDateString(LOCALE, { ...parts, timeZone: 'UTC' });
}

/** Such as "in 20 minutes" or "3 hours ago". */
export function relative(moment: string): string {
  const minutes = Math.round((Date.parse(moment) - now()) / 60_000);
  const format = new Intl.RelativeTimeFormat(LOCALE);
  if (minutes === 0) return 'just now';
  if (Math.abs(minutes) < 90) return format.format(minutes, 'minute');
  if (Math.abs(minutes) < 36 * 60) return format.format(Math.round(minutes / 60), 'hour');
  return format.format(Math.round(minutes / 1440), 'day');
}

/** Times as the clock on a site's wall shows them, wherever the reader is. */
export class Clock {
  readonly #day: Intl.DateTimeFormat;
  readonly #time: Intl.DateTimeFormat;

  constructor(timeZone: string) {
    // Swedish dates are ISO 8601.
    this.#day = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short' });
    this.#time = new Intl.DateTimeFormat(LOCALE, { timeZone, timeStyle: 'short' });
  }

  get today(): string {
    return this.#day.format(now());
  }

  /** The day, or today if it has passed. */
  notPast(day: string): string {
    return day.localeCompare(this.today) > 0 ? day : this.today;
  }

  dayOf(moment: string | number): string {
    return this.#day.format(new Date(moment));
  }

  time(moment: string): string {
    return this.#time.format(new Date(moment));
  }

  /** Two times of one day. */
  span(start: string, end: string): string {
    return this.#time.formatRange(new Date(start), new Date(end));
  }

  date(moment: string | number): string {
    const { today } = this;
    const day = this.dayOf(moment);
    const near = { [addDays(today, -1)]: 'Yesterday', [today]: 'Today', [addDays(today, 1)]: 'Tomorrow' };
    const detail = day.slice(0, 4) === today.slice(0, 4) ? { weekday: 'short' as const } : { year: 'numeric' as const };
    return near[day] ?? dayLabel(day, { month: 'short', day: 'numeric', ...detail });
  }

  /** The time alone if it is today's. */
  brief(moment: string): string {
    return this.dayOf(moment) === this.today ? this.time(moment) : this.dateTime(moment);
  }

  dateTime(moment: string): string {
    return `${this.date(moment)}, ${this.time(moment)}`;
  }
}
