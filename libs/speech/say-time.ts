// Dates and times for the ear: in words only, so that no voice misreads them, and with no more than tells something.
import { remembered } from '#libs/cache/remembered.ts';
import type { Phrases } from '#libs/language/languages.ts';
import { orderOfCountry } from '#libs/time/date-order.ts';
import { daysBetween } from '#libs/time/days.ts';
import { type Repeat, weekOfMonth } from '#libs/time/repeats.ts';
import { type Day, localTime, MINUTE_MS, weekdayOf } from '#libs/time/zone.ts';

/** Who is speaking, and when. A tool's context is one. */
export interface Voice {
  phrases: Phrases;
  site: { timezone: string; country: string };
  now: Date;
}

// Within three weeks, a weekday and a date can mean only one day.
const NEEDS_NO_MONTH_DAYS = 21;
const NEEDS_NO_YEAR_DAYS = 300;
// Nobody takes "eight" for the evening or "two" for the night.
const PLAIN_HOURS = { from: 8 * 60, until: 18 * 60 };
const DEADLINE_STEP_MS = 15 * MINUTE_MS;

const isDayFirst = remembered((country: string) => orderOfCountry(country) === 'dmy');
const daysAway = ({ site, now }: Voice, day: Day): number => daysBetween(localTime(now, site.timezone).day, day);

function dateOf(voice: Voice, day: Day, withMonth: boolean): string {
  const [year = 0, month = 0, date = 0] = day.split('-').map(Number);
  return voice.phrases.time.date({
    weekday: weekdayOf(day),
    date,
    month: withMonth ? month - 1 : undefined,
    year: Math.abs(daysAway(voice, day)) > NEEDS_NO_YEAR_DAYS ? year : undefined,
    dayFirst: isDayFirst(voice.site.country),
  });
}

function nearDay(voice: Voice, day: Day): string | undefined {
  return [voice.phrases.time.today, voice.phrases.time.tomorrow][daysAway(voice, day)];
}

/** As briefly as is clear: "tomorrow", "on Tuesday the twelfth" or "on Tuesday, March ninth". */
export function sayDay(voice: Voice, day: Day): string {
  const away = daysAway(voice, day);
  return nearDay(voice, day) ?? voice.phrases.time.on(dateOf(voice, day, away < 0 || away > NEEDS_NO_MONTH_DAYS));
}

/** With weekday, month and date: "Tuesday, January twelfth", after "tomorrow" if it is. */
function sayDate(voice: Voice, day: Day): string {
  const near = nearDay(voice, day);
  return near ? voice.phrases.time.near(near, dateOf(voice, day, true)) : dateOf(voice, day, true);
}

/** "Eight thirty a m". A `brief` one leaves out the half of the day where it is plain. */
export function sayClock({ phrases, site }: Voice, moment: Date, brief = false): string {
  const { minute } = localTime(moment, site.timezone);
  return phrases.time.clock(minute, !brief || minute < PLAIN_HOURS.from || minute > PLAIN_HOURS.until);
}

/** "At eight a m", or for a window "between eight a m and noon". */
export function sayHour(voice: Voice, start: Date, windowEnd?: Date | null, brief = false): string {
  const { time } = voice.phrases;
  const from = sayClock(voice, start, brief);
  return windowEnd ? time.between(from, sayClock(voice, windowEnd, brief)) : time.at(from);
}

/** Whole, as it is read back: "Tuesday, January twelfth, at eight a m". */
export function sayTime(voice: Voice, start: Date, windowEnd?: Date | null): string {
  return `${sayDate(voice, localTime(start, voice.site.timezone).day)}, ${sayHour(voice, start, windowEnd)}`;
}

/** The same, to follow a verb: "on Tuesday, January twelfth, at eight a m". */
export function sayWhen(voice: Voice, start: Date, windowEnd?: Date | null): string {
  const whole = sayTime(voice, start, windowEnd);
  return nearDay(voice, localTime(start, voice.site.timezone).day) ? whole : voice.phrases.time.on(whole);
}

/** How a series that has a visit on this day repeats: "every other Tuesday". */
export function sayPattern({ phrases }: Pick<Voice, 'phrases'>, repeat: Repeat, day: Day): string {
  return phrases.booking.pattern(repeat, weekdayOf(day), weekOfMonth(day));
}

/** Rounded up to the quarter hour: "by two fifteen p m today". */
export function sayDeadline(voice: Voice, due: Date): string {
  const rounded = new Date(Math.ceil(due.getTime() / DEADLINE_STEP_MS) * DEADLINE_STEP_MS);
  return voice.phrases.time.by(sayClock(voice, rounded), sayDay(voice, localTime(rounded, voice.site.timezone).day));
}
