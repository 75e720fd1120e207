import { hoursWithin, type WeeklyHours } from '#libs/time/hours.ts';
import { addDays, atLocal, type Day, localTime, MINUTE_MS, weekdayOf } from '#libs/time/zone.ts';

export interface Schedule {
  hours: WeeklyHours;
  closed: Day[];
  zone: string;
}

const LOOK_AHEAD_DAYS = 366;

/** The open stretches from a moment on, in epoch milliseconds. */
function* openStretches({ hours, closed, zone }: Schedule, from: Date): Generator<{ start: number; end: number }> {
  const today = localTime(from, zone).day;
  // Yesterday's shift may run past midnight.
  for (let ahead = -1; ahead < LOOK_AHEAD_DAYS; ahead++) {
    const day = addDays(today, ahead);
    for (const shift of closed.includes(day) ? [] : (hours[weekdayOf(day)] ?? [])) {
      const start = Math.max(from.getTime(), atLocal(day, shift.start, zone).getTime());
      const end = atLocal(day, shift.end, zone).getTime();
      if (start < end) yield { start, end };
    }
  }
}

/** The first open moment, which is `from` itself while open. Nothing for a schedule that never opens. */
export function nextOpen(schedule: Schedule, from: Date): Date | undefined {
  const [first] = openStretches(schedule, from);
  return first && new Date(first.start);
}

export function isOpen(schedule: Schedule, moment: Date): boolean {
  return nextOpen(schedule, moment)?.getTime() === moment.getTime();
}

/** When so many open minutes have passed. If the schedule never has that many, the clock's minutes count instead. */
export function afterOpenMinutes(schedule: Schedule, from: Date, minutes: number): Date {
  let left = minutes * MINUTE_MS;
  for (const { start, end } of openStretches(schedule, from)) {
    if (left <= end - start) return new Date(start + left);
    left -= end - start;
  }
  return new Date(from.getTime() + minutes * MINUTE_MS);
}

/** The part of a schedule that is also within other hours. */
export function narrowedTo(schedule: Schedule, other: WeeklyHours): Schedule {
  return { ...schedule, hours: hoursWithin(schedule.hours, other) };
}
