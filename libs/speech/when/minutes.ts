import { NOON } from '#libs/time/clock.ts';
import type { WeeklyHours } from '#libs/time/hours.ts';
import { DAY_MINUTES } from '#libs/time/zone.ts';
import type { Clause } from './clauses.ts';
import { notPlain } from './problems.ts';
import { type Clock, type DayPart, NIGHT } from './terms.ts';

/** When a slot may start, in minutes since midnight. `until` is not included. */
export interface Minutes {
  from: number;
  until: number;
  /** The caller named this one time. */
  exact: boolean;
}

// With nothing else to go by, "six" is in the evening and "seven" in the morning.
const EARLIEST_MORNING = 7 * 60;
// "Four in the evening" is loose, but "3 pm in the morning" is a contradiction.
const LOOSEST = 150;
const PORTIONS = { early: [0, 11 * 60], middle: [11 * 60, 14 * 60], late: [15 * 60, DAY_MINUTES] };

const outside = ([from, until]: DayPart, at: number): number => Math.max(from - at, at - until, 0);

/** What a time may mean, the likeliest first: in the part of the day that was named, else while the site is open. */
function meanings({ minute, certain }: Clock, part: DayPart | undefined, hours: WeeklyHours): number[] {
  const both = minute < EARLIEST_MORNING ? [minute + NOON, minute] : [minute, minute + NOON];
  const all = certain ? [minute] : both;
  if (part && part[0] > NOON && minute + DAY_MINUTES <= NIGHT[1] + LOOSEST) all.push(minute + DAY_MINUTES);
  const isOpen = (at: number): boolean =>
    hours.some((shifts) => shifts.some(({ start, end }) => (start <= at && at <= end) || at + DAY_MINUTES <= end));
  const misfit = (at: number): number => (part ? outside(part, at) : Number(!isOpen(at)));
  return all.sort((a, b) => misfit(a) - misfit(b));
}

function rangeOf(starts: number[], ends: number[]): [number, number] | undefined {
  // "Eight to ten p m" is two hours, not fourteen.
  const likely = ends.length === 1 ? starts.toSorted((a, b) => b - a) : starts;
  const overnight = ends.map((end) => end + DAY_MINUTES).filter((end) => end <= NIGHT[1] + LOOSEST);
  const pairsWith = (each: number[]): [number, number][] =>
    likely.flatMap((start) => each.toSorted((a, b) => a - b).map((end): [number, number] => [start, end]));
  return [...pairsWith(ends), ...pairsWith(overnight)].find(([start, end]) => start < end);
}

function limitsOf({ clocks, days, part }: Clause, hours: WeeklyHours): [from: number, until: number] {
  const [starts = [], ends = []] = [clocks.from, clocks.until].map((clock) => clock && meanings(clock, part, hours));
  if (clocks.from && clocks.until) {
    const range = rangeOf(starts, ends);
    if (!range && !days.until) throw notPlain();
    return range ?? [0, DAY_MINUTES];
  }
  // "Friday, early" speaks of the hour, since one day has no early days.
  const { portion, span, weekdays } = days.on ?? {};
  const isOneDay = weekdays?.length === 1 || !span || span.first === span.last;
  const [partFrom = 0, partUntil = DAY_MINUTES] = part ?? (isOneDay && portion ? PORTIONS[portion] : []);
  const [[start], [end]] = [starts, ends];
  // "In the afternoon, after five": the hour outranks the part of the day.
  if (start !== undefined)
    return [start, [partUntil, DAY_MINUTES, NIGHT[1]].find((each) => each > start) ?? start + NOON];
  if (end !== undefined) return [partFrom < end ? partFrom : 0, end + (clocks.strictUntil || clocks.doneBy ? 0 : 1)];
  return [partFrom, partUntil];
}

/** Minutes past the day's last are those of the night that follows it. */
export function minutesOf(clause: Clause, hours: WeeklyHours, duration: number): Minutes {
  const { clocks, part } = clause;
  const [at] = clocks.on ? meanings(clocks.on, part, hours) : [];
  if (at !== undefined) {
    if (clocks.from || clocks.until || (part && outside(part, at) > LOOSEST + (part[0] >= NOON ? LOOSEST : 0)))
      throw notPlain();
    return { from: at, until: at + 1, exact: true };
  }
  const [from, end] = limitsOf(clause, hours);
  const until = clocks.doneBy ? end - duration + 1 : end;
  if (until <= 0 || (until <= from && !clocks.doneBy)) throw notPlain();
  // Where the work cannot fit between the two, the start that would end it in time is the nearest thing.
  return { from: Math.min(from, until - 1), until, exact: false };
}
