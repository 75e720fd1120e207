import type { DaySpan } from '#libs/time/days.ts';
import type { LocalTime } from '#libs/time/zone.ts';

export const NOON = 12 * 60;

/** What a phrase says about days. Each field narrows the others. */
export interface DayWords {
  span?: DaySpan;
  weekdays?: number[];
  /** "Tuesdays" and "weekends", as against the coming one. */
  every?: boolean;
  /** "Next Tuesday", which says nothing of a day named before it. */
  next?: boolean;
  dayOfMonth?: number;
  /** "The second Tuesday" or "the second week" of the span; -1 is the last. */
  nth?: number;
  portion?: 'early' | 'middle' | 'late';
  /** "A week from" and "the day after". */
  daysLater?: number;
  /** "The week of". */
  wholeWeek?: boolean;
  /** "In two weeks" is one day, but lets a weekday pick another day of that week. */
  loose?: boolean;
}

/** Minutes since midnight. Unless it is `certain`, it may also mean twelve hours later. */
export interface Clock {
  minute: number;
  certain: boolean;
}

/** Such as the morning, in minutes since midnight. */
export type DayPart = [from: number, until: number];

/** `so` ends what `not` began. `but` does too, and stands right before a day or a time, which it may else rule out. */
export type Link = 'after' | 'from' | 'between' | 'before' | 'until' | 'to' | 'and' | 'or' | 'not' | 'so' | 'but';

/** One thing that a caller said. */
export type Term =
  | { days: DayWords }
  | { clock: Clock }
  | { part: DayPart }
  | { link: Link }
  /** Makes a limit of what came just before: "three or later". */
  | { onward: 'from' | 'until' }
  | { prefer: 'earliest' | 'latest' | 'spread' };

/** What the words are heard against. */
export interface Frame {
  now: LocalTime;
  country: string;
  services: { name: string }[];
  /** The appointment being moved, which "the same time" refers to. */
  current?: LocalTime;
}

type Reader = (groups: (string | undefined)[], frame: Frame) => Term | Term[];

/** A pattern over tidied words, and what they mean. At each word the first that matches wins, so long ones go first. */
export type Phrase = [pattern: string, meaning: Reader | Term | Term[]];
