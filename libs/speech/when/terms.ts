import type { DaySpan } from '#libs/time/days.ts';
import type { Repeat } from '#libs/time/repeats.ts';
import type { Day, LocalTime } from '#libs/time/zone.ts';

/** What a phrase says about days. Each field narrows the others. */
export interface DayWords {
  span?: DaySpan;
  weekdays?: number[];
  /** "Tuesdays" and "weekends", as against the coming one. */
  every?: boolean;
  /** "Next Tuesday", which says nothing of a day named before it. */
  next?: boolean;
  dayOfMonth?: number;
  /** Of the months that have that day, the one that brings it nearest to this. */
  near?: Day;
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

/** It runs on into the next day. */
export const NIGHT: DayPart = [17 * 60, 29 * 60];

/** `so` ends what `not` began. `but` does too, and stands right before a day or a time, which it may else rule out. */
export type Link =
  'after' | 'from' | 'between' | 'before' | 'until' | 'done' | 'to' | 'and' | 'or' | 'not' | 'so' | 'but';

/** Which free times come first. `first_of_day` and `last_of_day` take one from each day, the soonest day first. */
export type Preference = 'spread' | 'earliest' | 'latest' | 'first_of_day' | 'last_of_day';

/** One thing that a caller said. */
export type Term =
  | { days: DayWords }
  | { clock: Clock }
  | { part: DayPart }
  | { link: Link }
  /** Makes a limit of what came just before: "three or later". */
  | { onward: 'from' | 'until' }
  /** "Mornings" and "Friday mornings" are not only the coming ones, nor the anchor's. */
  | { anyDay: true }
  | { prefer: Preference }
  | { repeat: Repeat };

export const span = (first: Day, last = first, more?: DayWords): Term => ({ days: { span: { first, last }, ...more } });

/** What the words are heard against. */
export interface Frame {
  now: LocalTime;
  country: string;
  /** The starts in the call's last offer, or else that of the visit being moved. */
  anchor: LocalTime[];
  visit?: LocalTime;
}

type Reader = (groups: (string | undefined)[], frame: Frame) => Term | Term[];

/** A pattern over tidied words, and what they mean. At each word the first that matches wins, so long ones go first. */
export type Phrase = [pattern: string, meaning: Reader | Term | Term[]];
