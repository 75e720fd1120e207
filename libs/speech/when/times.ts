import { minuteOfDay, NOON } from '#libs/time/clock.ts';
import type { WeeklyHours } from '#libs/time/hours.ts';
import { DAY_MINUTES } from '#libs/time/zone.ts';
import { notPlain } from './problems.ts';
import { CLOCK, MONTH } from './tidy.ts';
import type { Words } from './words.ts';

/** When a slot may start, in minutes since midnight. `until` is not included. */
export interface Minutes {
  from: number;
  until: number;
  /** The caller named this one time. */
  exact: boolean;
}

type Part = [from: number, until: number];

export const NIGHT_ENDS = 29 * 60;
// With nothing else to go by, "six" is in the evening and "seven" in the morning.
const EARLIEST_MORNING = 7 * 60;
// "Half past twelve in the evening" is loose, but "3 pm in the morning" is a contradiction.
const LOOSEST = 150;
// Beside these, "early" and "late" speak of days.
const NO_DAYS = `(?<!(?:week|month|${MONTH}) \\w+)(?! (?:this |next )?(?:week|month)| ${MONTH}(?! \\d+th))`;

/** In hours. The first that matches is taken, and "after" or "before" one begins at its end or ends at its start. */
const PARTS: [pattern: string, ...Part][] = [
  ['(?<=after |before |until |done )lunch(?: ?time)?', 12, 13],
  ['(?<=after |before )(?:work|hours)', 9, 17],
  ['(?<=after |before )school', 8, 15],
  ['early mornings?', 0, 10],
  ['mid ?mornings?', 9, 11.5],
  ['later? mornings?', 10, 12],
  ['early afternoons?', 12, 15],
  ['mid ?afternoons?', 14, 16.5],
  ['later? afternoons?', 15, 18],
  ['early evenings?', 16.5, 19.5],
  ['(?:earlier )?mornings?|am|earl(?:y|ier) day', 0, 12],
  ['afternoons?|pm', 12, 17],
  ['(?:late )?evenings?', 17, 24],
  ['(?:late )?nights?', 17, 29],
  ['lunch(?: ?time)?|mid(?:dle)? ?day', 11.5, 14],
  [`earl(?:y|ier)${NO_DAYS}`, 0, 11],
  [`(?:later?|end) day|later?${NO_DAYS}`, 15, 24],
];

function takePart(words: Words): Part | undefined {
  for (const [pattern, from, until] of PARTS) {
    const limit = ([link]: string[]): string => {
      const hour = link === 'after' ? until : from || until;
      return link ? `${link} ${Math.floor(hour % 24)}:${(hour % 1) * 60}h` : '';
    };
    const found = words.take(`(?:(after|from|before|until|done) )?(?:${pattern})`, limit);
    if (found && !found[1]) return [from * 60, until * 60];
  }
  return undefined;
}

const outside = ([from, until]: Part, at: number): number => Math.max(from - at, at - until, 0);

/** What a time may mean, the likeliest first: in the part of the day that was named, else while the site is open. */
function meanings(written: string, part: Part | undefined, hours: WeeklyHours): number[] {
  const [hour = '', past = '', mark] = written.split(/:|(?=am|pm|h)/);
  // "14:30 pm" says the same thing twice.
  const half = mark === 'h' || (mark === 'pm' && Number(hour) > 12) ? undefined : mark;
  const minute = (minuteOfDay(Number(hour), 0, half) ?? Infinity) + Number(past);
  if (minute > DAY_MINUTES || Math.abs(Number(past)) > 59) throw notPlain();
  const early = (minute + NOON) % NOON;
  const both = early < EARLIEST_MORNING ? [early + NOON, early] : [early, early + NOON];
  const all = mark || Number(hour) > 12 || hour.startsWith('0') ? [minute < 0 ? minute + DAY_MINUTES : minute] : both;
  if (part && part[0] > NOON) all.push(...all.map((at) => at + DAY_MINUTES).filter((at) => at <= NIGHT_ENDS + LOOSEST));
  const isOpen = (at: number): boolean =>
    hours.some((shifts) => shifts.some(({ start, end }) => (start <= at && at <= end) || at + DAY_MINUTES <= end));
  const misfit = (at: number): number => (part ? outside(part, at) : Number(!isOpen(at)));
  return all.sort((a, b) => misfit(a) - misfit(b));
}

/** "Eight to ten pm" is two hours, not fourteen, and "ten pm to two am" ends on the next day. */
function rangeOf(starts: number[], ends: number[]): Part {
  const likely = ends.length === 1 ? starts.toSorted((a, b) => b - a) : starts;
  const overnight = ends.map((end) => end + DAY_MINUTES).filter((end) => end <= NIGHT_ENDS + LOOSEST);
  const pairsWith = (each: number[]): Part[] =>
    likely.flatMap((start) => each.toSorted((a, b) => a - b).map((end): Part => [start, end]));
  const range = [...pairsWith(ends), ...pairsWith(overnight)].find(([start, end]) => start < end);
  if (!range) throw notPlain();
  return range;
}

/** Takes the times of day out of one choice. Minutes past the day's last are those of the night that follows it. */
export function takeMinutes(words: Words, hours: WeeklyHours, duration: number): Minutes | undefined {
  const part = takePart(words);
  const read = (written?: string): number[] => (written ? meanings(written, part, hours) : []);
  const lower = words.take(`(?:from|after) (${CLOCK})|(${CLOCK})(?: onward|(?= until ${CLOCK}))`);
  const [, link, upper] = words.take(`(until|before|done) (${CLOCK})`) ?? [];
  const [starts, ends] = [read(lower?.[1] ?? lower?.[2]), read(upper)];
  const [at] = lower || upper ? [] : read(words.take(CLOCK)?.[0]);
  if (at !== undefined) {
    if (part && outside(part, at) > (part[0] < NOON ? 1 : 2) * LOOSEST) throw notPlain();
    return { from: at, until: at + 1, exact: true };
  }
  if (!part && !lower && !upper) return undefined;

  let [from, until] = part ?? [0, DAY_MINUTES];
  const [[start], [end]] = [starts, ends];
  // "In the afternoon, after five": the hour outranks the part of the day.
  if (start !== undefined && end !== undefined) [from, until] = rangeOf(starts, ends);
  else if (start !== undefined) [from, until] = [start, [until, DAY_MINUTES, NIGHT_ENDS].find((at) => at > start) ?? 0];
  else if (end !== undefined) [from, until] = [from < end ? from : 0, end + (link === 'until' ? 1 : 0)];
  if (link === 'done') until += 1 - duration;
  if (until <= 0) throw notPlain();
  // Where the work cannot fit between the two, the start that would end it in time is the nearest thing.
  return { from: Math.min(from, until - 1), until, exact: false };
}
