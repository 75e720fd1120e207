import type { WeeklyHours } from '#libs/time/hours.ts';
import { DAY_MINUTES } from '#libs/time/zone.ts';
import type { Clause } from './clauses.ts';
import { unclear } from './problems.ts';
import { type Clock, type DayPart, NOON } from './terms.ts';

/** When a slot may start, in minutes since midnight. `until` is not included. */
export interface Minutes {
  from: number;
  until: number;
  /** The caller named this one time. */
  exact: boolean;
}

// With nothing else to go by, "six" is in the evening and "seven" in the morning.
const EARLIEST_MORNING = 7 * 60;
const PORTIONS = { early: [0, 11 * 60], middle: [11 * 60, 14 * 60], late: [15 * 60, DAY_MINUTES] };

/** What a time may mean, the likeliest first: in the part of the day that was named, else while the site is open. */
function meanings({ minute, certain }: Clock, part: DayPart | undefined, hours: WeeklyHours): number[] {
  if (certain) return [minute];
  const both = minute < EARLIEST_MORNING ? [minute + NOON, minute] : [minute, minute + NOON];
  const misfit = (at: number): number =>
    part
      ? Math.max(part[0] - at, at - part[1], 0)
      : Number(!hours.some((shifts) => shifts.some(({ start, end }) => start <= at && at <= end)));
  return both.sort((a, b) => misfit(a) - misfit(b));
}

function rangeOf(starts: number[], ends: number[]): [number, number] | undefined {
  // "Eight to ten p m" is two hours, not fourteen.
  const likely = ends.length === 1 ? starts.toSorted((a, b) => b - a) : starts;
  const pairs = likely.flatMap((start) => ends.toSorted((a, b) => a - b).map((end): [number, number] => [start, end]));
  return pairs.find(([start, end]) => start < end);
}

export function minutesOf({ clocks, days, part }: Clause, hours: WeeklyHours): Minutes {
  const read = (clock: Clock | undefined): number[] => (clock ? meanings(clock, part, hours) : []);
  const [at] = read(clocks.on);
  if (at !== undefined) return { from: at % DAY_MINUTES, until: (at % DAY_MINUTES) + 1, exact: true };

  const [starts, ends] = [read(clocks.from), read(clocks.until)];
  if (clocks.from && clocks.until) {
    const [from, until] = rangeOf(starts, ends) ?? (days.until ? [0, DAY_MINUTES] : []);
    if (from === undefined || until === undefined) throw unclear();
    return { from, until, exact: false };
  }
  // "Friday, early" speaks of the hour, since one day has no early days.
  const { portion, span, weekdays } = days.on ?? {};
  const isOneDay = weekdays ? !span : !span || span.first === span.last;
  const vague = isOneDay && portion ? PORTIONS[portion] : [];
  const [partFrom = 0, partUntil = DAY_MINUTES] = part ?? vague;
  const from = starts[0] ?? partFrom;
  const until = ends[0] === undefined ? partUntil : ends[0] + (clocks.strictUntil ? 0 : 1);
  // "In the afternoon, after five": the hour outranks the part of the day.
  return from < until
    ? { from, until, exact: false }
    : { from: starts[0] ?? 0, until: ends[0] ?? DAY_MINUTES, exact: false };
}
