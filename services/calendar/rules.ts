import type { BookingRules } from '#libs/config/sections/booking.ts';
import { atLocal, type Day, localTime, MINUTE_MS, weekdayOf } from '#libs/time/zone.ts';

// Moments here are epoch milliseconds, and lengths are minutes.

/** A piece of work that needs a time. */
export interface Job {
  service: string;
  duration: number;
  buffer: number;
  step: number;
  /** Those that may do it, the preferred one first. */
  crews: string[];
  /** The appointment that it would replace, whose own time is no obstacle. */
  moving?: { id: string; start: number };
}

export interface Busy {
  /** Null is every crew. */
  crews: (string | null)[];
  start: number;
  end: number;
}

/** All that decides whether a job may start at a time. */
export interface Situation {
  rules: BookingRules;
  zone: string;
  now: number;
  busy: Busy[];
}

export type Refusal = 'too_soon' | 'too_far' | 'not_a_slot' | 'taken';
export type Verdict = { crews: [string, ...string[]] } | { refusal: Refusal };

export interface Start {
  at: number;
  /** On the site's clock. */
  minute: number;
}

/** The first and the last moment at which anything may start. */
export function bookable({ notice, horizon }: BookingRules, now: number): [first: number, last: number] {
  return [now + notice * MINUTE_MS, now + horizon * MINUTE_MS];
}

/** A day's slots, free or not. They begin with each shift, come every `step`, and end by the shift's end. */
export function startsOn(rules: BookingRules, zone: string, job: Job, day: Day): Start[] {
  const starts: Start[] = [];
  for (const shift of rules.closed.includes(day) ? [] : (rules.hours[weekdayOf(day)] ?? [])) {
    const opens = atLocal(day, shift.start, zone).getTime();
    const closes = atLocal(day, shift.end, zone).getTime();
    const clocksChange = closes - opens !== (shift.end - shift.start) * MINUTE_MS;
    for (let minute = shift.start; minute < shift.end; minute += job.step) {
      const at = clocksChange ? atLocal(day, minute, zone).getTime() : opens + (minute - shift.start) * MINUTE_MS;
      const isSkipped = clocksChange && localTime(new Date(at), zone).minute !== minute;
      if (!isSkipped && at + job.duration * MINUTE_MS <= closes) starts.push({ at, minute });
    }
  }
  return starts;
}

function freeCrews({ rules, busy }: Situation, job: Job, start: number): string[] {
  const end = start + (job.duration + job.buffer) * MINUTE_MS;
  const occupied = new Set<string | null>();
  for (const each of busy) {
    if (each.start < end && start < each.end) for (const crew of each.crews) occupied.add(crew);
  }
  if (occupied.has(null)) return [];
  const free = job.crews.filter((crew) => !occupied.has(crew));
  // The jobs of a crew that was renamed or dropped must still be done, so each takes up one of the others.
  for (const { name } of rules.crews) occupied.delete(name);
  return free.slice(occupied.size);
}

/** The booking rules. Whatever is offered, booked or moved, by phone or by the owner, passes through here. */
export function judge(situation: Situation, job: Job, start: number): Verdict {
  const { rules, zone, now } = situation;
  const [first, last] = bookable(rules, now);
  if (start < first) return { refusal: 'too_soon' };
  if (start > last) return { refusal: 'too_far' };
  const [crew, ...others] = freeCrews(situation, job, start);
  if (!crew) return { refusal: 'taken' };
  const { day } = localTime(new Date(start), zone);
  if (!startsOn(rules, zone, job, day).some(({ at }) => at === start)) return { refusal: 'not_a_slot' };
  return { crews: [crew, ...others] };
}
