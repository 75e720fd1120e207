import { daysBetween } from '#libs/time/days.ts';
import type { WeeklyHours } from '#libs/time/hours.ts';
import type { End, Repeat } from '#libs/time/repeats.ts';
import { addDays, DAY_MINUTES, type Day, type LocalTime, localTime, weekdayOf } from '#libs/time/zone.ts';
import {
  type Choice,
  choicesIn,
  type Preference,
  SPEAKS_OF_REPEAT,
  takePreference,
  takeRepeat,
} from './when/choices.ts';
import { type Days, readDays } from './when/days.ts';
import { takeEnd } from './when/end.ts';
import { notPlain, passed } from './when/problems.ts';
import { writeOut } from './when/relative.ts';
import { tidy } from './when/tidy.ts';
import { type Minutes, takeMinutes } from './when/times.ts';
import { Words } from './when/words.ts';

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
  /** What they say of its end, which may be that it has none. */
  end?: End;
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
  /** The repeat that was asked for apart from the words. */
  repeat?: Repeat;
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

/** One day has one last slot, so those before it are offered too. Days without end have no latest. */
function fitted(prefer: Preference, wishes: Wish[]): Preference {
  if (wishes.every(({ first, last }) => first === last && first === wishes[0]?.first))
    return prefer === 'first_of_day' ? 'earliest' : prefer === 'last_of_day' ? 'latest' : prefer;
  return prefer === 'latest' && wishes.some(({ last }) => !last) ? 'last_of_day' : prefer;
}

function readStart(text: string, { zone, country, hours, duration = 0, ...setting }: Setting): When {
  const now = localTime(setting.now, zone);
  const visit = setting.visit && localTime(setting.visit, zone);
  const offered = setting.offered?.map((start) => localTime(start, zone)) ?? [];
  const anchor = offered.length === 0 && visit ? [visit] : offered;
  const words = new Words(tidy(text, zone, setting.now));
  if (!words.left) throw notPlain();
  const repeat = takeRepeat(words, now.day);
  writeOut(words, now, anchor, visit);
  const { prefer, isOpen } = takePreference(words);
  const { wanted, ruledOut } = choicesIn(words.left, (choice) => takeMinutes(choice, hours, duration));

  const isAhead = ({ last, until }: Wish): boolean =>
    !last || last > now.day || (last === now.day && until > now.minute);
  const wishesOf = ({ days, minutes }: Choice, near: LocalTime[] = []): Wish[] =>
    splitAtMidnight({ ...readDays(days, { today: now.day, country, anchor: near.map(({ day }) => day) }), ...minutes });
  const wishes = wanted.flatMap((choice) => {
    const looksPast = !choice.days && (isOpen || (choice.isImplied && ruledOut.some(({ days }) => days)));
    // "Monday" is the coming one when the anchor's Monday has gone.
    const near = wishesOf(choice, looksPast ? [] : anchor).filter(isAhead);
    return near.length > 0 ? near : wishesOf(choice).filter(isAhead);
  });
  const [first, ...others] = wishes;
  if (!first) throw passed(now.day);
  if (wishes.some((wish) => wish.last && wish.last < wish.first)) throw notPlain();
  return {
    wishes: [first, ...others],
    ruledOut: ruledOut.flatMap((choice) => wishesOf(choice)),
    prefer: fitted(prefer, wishes),
    repeat,
  };
}

/**
 * Reads a wish in plain English, or ISO 8601. Every word must be understood: what is not plain, is impossible or has
 * passed throws what the model should do instead.
 *
 * chrono-node does none of this, because it picks dates out of prose and passes over the rest: in 2.10, "not Tuesday"
 * and "the Tuesday after next" are the coming Tuesday, and "Friday at one" is noon.
 */
export function readWhen(text: string, setting: Setting): When {
  const { now, zone, country } = setting;
  const frame = { today: localTime(now, zone).day, country, anchor: [] };
  const mayRepeat = setting.repeat || SPEAKS_OF_REPEAT.test(text.toLowerCase());
  const ending = mayRepeat && takeEnd(text, (words) => readDays(tidy(words, zone, now), frame).last);
  if (!ending) return readStart(text, setting);
  const when = readStart(/\w/.test(ending.rest) ? ending.rest : 'any day', setting);
  const repeat = setting.repeat ?? when.repeat;
  const end = repeat && ending.read(repeat);
  // "March 2 to March 5" has no room for a second visit, so it is for the first.
  const isEnd = end && (!end.last_day || daysBetween(when.wishes[0].first, end.last_day) >= 7);
  return isEnd ? { ...when, end } : readStart(text, setting);
}
