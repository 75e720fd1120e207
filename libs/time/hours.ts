import { localTime } from './zone.ts';

/** Minutes since local midnight; `end` is not included. */
export interface Shift {
  start: number;
  end: number;
}

/** Seven lists of shifts in order, Monday's first. */
export type WeeklyHours = Shift[][];

export function isWithinHours(hours: WeeklyHours, moment: Date, zone: string): boolean {
  const { weekday, minute } = localTime(moment, zone);
  return hours[weekday]?.some(({ start, end }) => start <= minute && minute < end) ?? false;
}
