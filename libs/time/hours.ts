import { DAY_MINUTES, localTime } from './zone.ts';

/** Minutes since the midnight that begins its day; `end` is not included. A night's shift ends past 1440. */
export interface Shift {
  start: number;
  end: number;
}

/** Seven lists of shifts in order, Monday's first. */
export type WeeklyHours = Shift[][];

/** The shifts of a weekday and of the days beside it, all counted from that weekday's midnight. */
export function shiftsAround(hours: WeeklyHours, weekday: number): Shift[] {
  return [-1, 0, 1].flatMap((days) =>
    (hours[(weekday + days + 7) % 7] ?? []).map(({ start, end }) => ({
      start: start + days * DAY_MINUTES,
      end: end + days * DAY_MINUTES,
    })),
  );
}

export function isWithinHours(hours: WeeklyHours, moment: Date, zone: string): boolean {
  const { weekday, minute } = localTime(moment, zone);
  return shiftsAround(hours, weekday).some(({ start, end }) => start <= minute && minute < end);
}

const lasts = ({ start, end }: Shift): boolean => start < end;

/** The part of some hours that is also within others. */
export function hoursWithin(hours: WeeklyHours, others: WeeklyHours): WeeklyHours {
  return hours.map((shifts, weekday) =>
    shifts.flatMap((ours) =>
      shiftsAround(others, weekday)
        .map(({ start, end }) => ({ start: Math.max(start, ours.start), end: Math.min(end, ours.end) }))
        .filter(lasts),
    ),
  );
}

/** What is left of some hours once others are taken out. */
export function hoursWithout(hours: WeeklyHours, others: WeeklyHours): WeeklyHours {
  const cut = (shifts: Shift[], gap: Shift): Shift[] =>
    shifts
      .flatMap(({ start, end }) => [
        { start, end: Math.min(end, gap.start) },
        { start: Math.max(start, gap.end), end },
      ])
      .filter(lasts);
  return hours.map((shifts, weekday) => shiftsAround(others, weekday).reduce(cut, shifts));
}
