import type { Channels } from '#libs/config/channels.ts';
import type { OwnWords } from '#libs/config/fields.ts';
import { addDays } from '#libs/time/day.ts';
import type { Shift, WeeklyHours } from '#libs/time/hours.ts';
import { dayLabel, LOCALE } from '../../lib/clock.ts';
import { counted, phoneLabel, words } from '../../lib/format.ts';

export const DAY_MINUTES = 1440;
const A_MONDAY = '2024-01-01';

export function weekdayLabel(weekday: number, length: 'long' | 'short' = 'long'): string {
  return dayLabel(addDays(A_MONDAY, weekday), { weekday: length });
}

export function lengthLabel(minutes: number): string {
  if (minutes > 0 && minutes % DAY_MINUTES === 0) return counted(minutes / DAY_MINUTES, 'day');
  return minutes > 0 && minutes % 60 === 0 ? counted(minutes / 60, 'hour') : counted(minutes, 'minute');
}

export function timeLabel(minute: number): string {
  return new Date(minute * 60_000).toLocaleTimeString(LOCALE, { timeStyle: 'short', timeZone: 'UTC' });
}

/** A minute of the day as a time field and the site file write it. */
export function clockTime(minute: number): string {
  return new Date(minute * 60_000).toISOString().slice(11, 16);
}

/** Weekdays that follow each other and have the same value. */
export function runsOf(week: string[]): { first: number; last: number; value: string }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const [weekday, value] of week.entries()) {
    const run = runs.at(-1);
    if (run?.value === value) run.last = weekday;
    else runs.push({ first: weekday, last: weekday, value });
  }
  return runs;
}

function shiftLabel({ start, end }: Shift): string {
  return end - start === DAY_MINUTES ? 'All day' : `${timeLabel(start)} – ${timeLabel(end)}`;
}

export function weekFacts(hours: WeeklyHours): [days: string, hours: string][] {
  return runsOf(hours.map((shifts) => shifts.map(shiftLabel).join(', ') || 'Closed')).map(({ first, last, value }) => [
    first === last ? weekdayLabel(first) : `${weekdayLabel(first, 'short')} – ${weekdayLabel(last, 'short')}`,
    value,
  ]);
}

export function weekLabel(hours: WeeklyHours): string {
  const open = weekFacts(hours).filter(([, value]) => value !== 'Closed');
  return open.map((parts) => parts.join(' ')).join('; ') || 'Never';
}

/** Days that follow each other, as spans. */
export function spansOf(days: string[]): [first: string, last: string][] {
  const spans: [string, string][] = [];
  for (const day of [...new Set(days)].sort()) {
    const span = spans.at(-1);
    if (span && addDays(span[1], 1) === day) span[1] = day;
    else spans.push([day, day]);
  }
  return spans;
}

export function ownWordsLabel(own: OwnWords | undefined): string | undefined {
  return typeof own === 'object' ? Object.values(own).join(' / ') : own;
}

export function channelsLabel(chosen: Partial<Channels> | undefined, channels: string[]): string {
  const parts = channels.flatMap((channel) => {
    const value = chosen?.[channel as keyof Channels];
    if (Array.isArray(value)) return value.map(phoneLabel);
    return value ? words(channel) : [];
  });
  return parts.join(', ');
}
