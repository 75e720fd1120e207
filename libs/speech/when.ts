import type { WeeklyHours } from '#libs/time/hours.ts';
import type { Repeat } from '#libs/time/repeats.ts';
import { addDays, DAY_MINUTES, type Day, type LocalTime, localTime, weekdayOf } from '#libs/time/zone.ts';
import { anchored } from './when/anchor.ts';
import { type Clause, toClauses } from './when/clauses.ts';
import { type Days, daysOf } from './when/days.ts';
import { type Minutes, minutesOf } from './when/minutes.ts';
import { notPlain, passed, unknownRepeat } from './when/problems.ts';
import { readTerms } from './when/read-terms.ts';
import type { Preference, Term } from './when/terms.ts';
import { tidy } from './when/tidy.ts';

/** Some calendar days, and when a slot may start on each of them, on the site's clock. */
export type Wish = Days & Minutes;

/** When a caller would like an appointment. */
export interface When {
  /** Any of these will do. With a `repeat`, they are for the first visit. */
  wishes: [Wish, ...Wish[]];
  ruledOut: Wish[];
  prefer: Preference;
  /** The words ask for a series, so one visit will not do. */
  repeat?: Repeat;
}

export interface Setting {
  now: Date;
  zone: string;
  /** Decides whether 1/2 is in January. */
  country: string;
  /** Decides whether "seven" is in the morning. */
  hours: WeeklyHours;
  /** Minutes from a slot's start until the work is done, for "done by ten". */
  duration?: number;
  /** The starts in the call's last offer, the best first. "Thursday" and "later" are counted from these. */
  offered?: Date[];
  /** The start of the visit being moved, from which they are counted before any offer. */
  visit?: Date;
}

export function isOnDay({ first, last, weekdays }: Wish, day: Day): boolean {
  return first <= day && day <= (last ?? day) && (weekdays?.includes(weekdayOf(day)) ?? true);
}

export function fits(wish: Wish, { day, minute }: Pick<LocalTime, 'day' | 'minute'>): boolean {
  return wish.from <= minute && minute < wish.until && isOnDay(wish, day);
}

/** The small hours of Tuesday night are on Wednesday. */
function splitAtMidnight(wish: Wish): Wish[] {
  const nextDay = {
    first: addDays(wish.first, 1),
    last: wish.last && addDays(wish.last, 1),
    weekdays: wish.weekdays?.map((weekday) => (weekday + 1) % 7),
    from: Math.max(wish.from - DAY_MINUTES, 0),
    until: wish.until - DAY_MINUTES,
    exact: wish.exact,
  };
  return [{ ...wish, until: Math.min(wish.until, DAY_MINUTES) }, nextDay].filter(({ from, until }) => from < until);
}

function preferenceIn(terms: Term[], wishes: Wish[]): Preference {
  const said = terms.flatMap((term) => ('prefer' in term && term.prefer !== 'spread' ? [term.prefer] : []));
  const prefer = said.find((each) => each.endsWith('day')) ?? said[0] ?? 'spread';
  // One day has one last slot, so those before it are offered too. Days without end have no latest.
  if (wishes.every(({ first, last }) => first === last && first === wishes[0]?.first))
    return prefer === 'first_of_day' ? 'earliest' : prefer === 'last_of_day' ? 'latest' : prefer;
  return prefer === 'latest' && wishes.some(({ last }) => !last) ? 'last_of_day' : prefer;
}

/** A series has one weekday, and its end is the owner's to set. A second day, a date in each month or an end must not be dropped. */
function repeatIn(terms: Term[], clauses: Clause[]): Repeat | undefined {
  const [repeat, another] = new Set(terms.flatMap((term) => ('repeat' in term ? [term.repeat] : [])));
  if (!repeat) return undefined;
  const isChoice = terms.some((term) => 'link' in term && term.link === 'or');
  const isSeveral = !isChoice && clauses.filter(({ negated }) => !negated).length > 1;
  const isByDate = clauses.some(({ days }) => days.on?.dayOfMonth && !days.on.span && !days.on.weekdays);
  if (another || (repeat === 'monthly' && isByDate) || isSeveral || clauses.some(({ days }) => days.until))
    throw unknownRepeat();
  return repeat;
}

/**
 * Reads a wish in plain English, or ISO 8601. Every word must be understood: what is not plain, is impossible or has
 * passed throws what the model should do instead.
 *
 * chrono-node does none of this, because it picks dates out of prose and passes over the rest: in 2.10, "not Tuesday"
 * and "the Tuesday after next" are the coming Tuesday, and "Friday at one" is noon.
 */
export function readWhen(words: string, { zone, country, hours, duration = 0, ...setting }: Setting): When {
  const now = localTime(setting.now, zone);
  const visit = setting.visit && localTime(setting.visit, zone);
  const offered = setting.offered?.map((start) => localTime(start, zone)) ?? [];
  const anchor = offered.length === 0 && visit ? [visit] : offered;
  const terms = readTerms(tidy(words, zone, setting.now), { now, country, anchor, visit });
  const clauses = toClauses(terms);

  const isAhead = ({ last, until }: Wish): boolean =>
    !last || last > now.day || (last === now.day && until > now.minute);
  const toWishes = (clause: Clause): Wish[] =>
    splitAtMidnight({ ...daysOf(clause, now.day), ...minutesOf(clause, hours, duration) });
  const wishes = clauses
    .filter(({ negated }) => !negated)
    .flatMap((clause) => {
      // "Monday" is the coming one when the anchor's Monday has gone.
      const near = toWishes(anchored(clause, anchor)).filter(isAhead);
      return near.length > 0 ? near : toWishes(clause).filter(isAhead);
    });
  const [first, ...others] = wishes;
  if (!first) throw passed(now.day);
  if (wishes.some((wish) => wish.last && wish.last < wish.first)) throw notPlain();
  return {
    wishes: [first, ...others],
    ruledOut: clauses.filter(({ negated }) => negated).flatMap(toWishes),
    prefer: preferenceIn(terms, wishes),
    repeat: repeatIn(terms, clauses),
  };
}
