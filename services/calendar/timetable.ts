// When work could start if nobody were busy. Moments are epoch milliseconds, and lengths are minutes.

import { memoize } from '#libs/cache/memoize.ts';
import type { BookableService, BookingRules, Crew } from '#libs/config/sections/booking.ts';
import { groupBy } from '#libs/lists/group-by.ts';
import { hoursWithin, hoursWithout, type Shift, type WeeklyHours } from '#libs/time/hours.ts';
import { addDays, atLocal, DAY_MINUTES, type Day, localTime, MINUTE_MS, weekdayOf } from '#libs/time/zone.ts';

export interface Span {
  start: number;
  end: number;
}

export interface Setting {
  rules: BookingRules;
  zone: string;
  now: number;
}

export interface Slot {
  at: number;
  /** On the site's clock. */
  day: Day;
  minute: number;
  /** Those who are at work for the whole of it. */
  crews: Crew[];
  /** The arrival that would be promised. */
  window?: Span;
}

/** In order, with those that touch made one. */
export function joined(spans: Span[]): Span[] {
  const whole: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = whole.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else whole.push({ start, end });
  }
  return whole;
}

export const todayIn = ({ now, zone }: Setting): Day => localTime(new Date(now), zone).day;

/** The closed days that are not over. Each takes the small hours of its night with it. */
export function closedSpans(setting: Setting): Span[] {
  const { rules, zone } = setting;
  return rules.closed
    .filter((day) => day >= addDays(todayIn(setting), -1))
    .map((day) => ({ start: +atLocal(day, 0, zone), end: +atLocal(addDays(day, 2), 0, zone) }));
}

const closedDays = memoize((rules: BookingRules) => new Set(rules.closed));
const within = memoize((hours: WeeklyHours) => memoize((others: WeeklyHours) => hoursWithin(hours, others)));
const narrowed = (hours: WeeklyHours, others?: WeeklyHours): WeeklyHours => (others ? within(hours)(others) : hours);

/** Crews that work alike get the same object, so that a day's slots are worked out once for all of them. */
const workingHours = memoize((rules: BookingRules) => {
  const alike = new Map<string, WeeklyHours>();
  return memoize(({ hours = rules.hours, time_off }: Crew) => {
    const own = time_off ? hoursWithout(hours, time_off) : hours;
    const key = JSON.stringify(own);
    alike.set(key, alike.get(key) ?? own);
    return alike.get(key) as WeeklyHours;
  });
});

/** When a crew works, or when it does one service. */
export function hoursOf(rules: BookingRules, crew: Crew, service?: BookableService): WeeklyHours {
  return narrowed(workingHours(rules)(crew), service?.hours);
}

/** The shifts that touch a day, counted from its midnight. A night's shift is closed with the day on which it begins. */
function shiftsOn(hours: WeeklyHours, closed: Set<Day>, day: Day): Shift[] {
  const shifts: Shift[] = [];
  for (const days of [-1, 0, 1]) {
    const begins = addDays(day, days);
    for (const { start, end } of closed.has(begins) ? [] : (hours[weekdayOf(begins)] ?? [])) {
      if (end + days * DAY_MINUTES > 0)
        shifts.push({ start: start + days * DAY_MINUTES, end: end + days * DAY_MINUTES });
    }
  }
  return shifts;
}

/** Hours that are split at midnight run on. */
function closingOf({ end }: Shift, shifts: Shift[]): number {
  return (end === DAY_MINUTES && shifts.find(({ start }) => start === end)?.end) || end;
}

/** Windows follow each other from the opening of the shift. */
function windowIn(shifts: Shift[], minute: number, length: number): Shift | undefined {
  const shift = shifts.find(({ start, end }) => start <= minute && minute < end);
  const start = shift && minute - ((minute - shift.start) % length);
  return shift && start !== undefined ? { start, end: Math.min(start + length, shift.end) } : undefined;
}

/** The arrival to promise for a start. It follows the reception's hours, so that it is the same whoever comes. */
export function windowAt({ rules, zone }: Setting, service: BookableService, crew: Crew, at: number): Span | undefined {
  const length = service.arrival_window;
  if (!length) return undefined;
  const { day, minute } = localTime(new Date(at), zone);
  const under = (hours: WeeklyHours): Shift | undefined => windowIn(shiftsOn(hours, new Set(), day), minute, length);
  const found = under(narrowed(rules.hours, service.hours)) ?? under(hoursOf(rules, crew, service));
  return found && { start: +atLocal(day, found.start, zone), end: +atLocal(day, found.end, zone) };
}

/** A day's slots in order, free or not. They begin with each shift, come every `step`, and end by the shift's end. */
export function slotsOn(setting: Setting, service: BookableService, crews: Crew[], day: Day): Slot[] {
  const { rules, zone } = setting;
  const slots = new Map<number, Slot>();
  for (const [hours, alike] of groupBy(crews, (crew) => hoursOf(rules, crew, service))) {
    const shifts = shiftsOn(hours, closedDays(rules), day);
    for (const shift of shifts.filter(({ start }) => start < DAY_MINUTES)) {
      const closing = closingOf(shift, shifts);
      const [opens, closes] = [+atLocal(day, shift.start, zone), +atLocal(day, closing, zone)];
      const clocksChange = closes - opens !== (closing - shift.start) * MINUTE_MS;
      for (let minute = shift.start; minute < Math.min(shift.end, DAY_MINUTES); minute += service.step) {
        const at = clocksChange ? +atLocal(day, minute, zone) : opens + (minute - shift.start) * MINUTE_MS;
        const isSkipped = clocksChange && localTime(new Date(at), zone).minute !== minute;
        if (minute < 0 || isSkipped || at + service.duration * MINUTE_MS > closes) continue;
        const slot = slots.get(at);
        if (slot) slot.crews = slot.crews.concat(alike);
        else slots.set(at, { at, day, minute, crews: alike, window: windowAt(setting, service, alike[0] as Crew, at) });
      }
    }
  }
  return [...slots.values()].sort((a, b) => a.at - b.at);
}

/** Whether a closed day is near enough to a start to matter. */
export function mayBeClosed({ rules, zone }: Setting, start: number): boolean {
  const { day } = localTime(new Date(start), zone);
  return [-1, 0, 1].some((days) => closedDays(rules).has(addDays(day, days)));
}

/** Why a crew would not be at work for a span, whatever the step. */
export function offDuty(
  { rules, zone }: Setting,
  service: BookableService | undefined,
  crew: Crew,
  span: Span,
): 'closed' | 'hours' | undefined {
  const { day, minute } = localTime(new Date(span.start), zone);
  const holds = (closed: Set<Day>): boolean => {
    const shifts = shiftsOn(hoursOf(rules, crew, service), closed, day);
    const shift = shifts.find(({ start, end }) => start <= minute && minute < end);
    return !!shift && span.end <= +atLocal(day, closingOf(shift, shifts), zone);
  };
  if (holds(closedDays(rules))) return undefined;
  return closedDays(rules).has(day) || holds(new Set()) ? 'closed' : 'hours';
}
