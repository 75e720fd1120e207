import type { WeeklyHours } from '#libs/time/hours.ts';
import { localTime } from '#libs/time/zone.ts';
import { type Clause, toClauses } from './when/clauses.ts';
import { type Days, daysOf } from './when/days.ts';
import { type Minutes, minutesOf } from './when/minutes.ts';
import { otherZone, passed, unclear } from './when/problems.ts';
import { readTerms } from './when/read-terms.ts';
import { tidy } from './when/tidy.ts';

/** Some days, and the times on each of them, on the site's clock. */
export type Wish = Days & Minutes;

/** When a caller would like an appointment. */
export interface When {
  /** Any of these will do. */
  wishes: [Wish, ...Wish[]];
  ruledOut: Wish[];
  prefer: 'earliest' | 'latest' | 'spread';
}

export interface Setting {
  now: Date;
  zone: string;
  /** Decides whether 1/2 is in January. */
  country: string;
  /** Decides whether "seven" is in the morning. */
  hours: WeeklyHours;
  /** Their names may stand beside a time. */
  services?: { name: string }[];
  /** The start of the appointment being moved. */
  current?: Date;
}

const ANY_TIME: Clause = { negated: false, days: {}, clocks: {} };

const SPOKEN_ZONES = Object.entries({
  'America/New_York': /\b(?:eastern|e[sd]?t)\b/i,
  'America/Chicago': /\b(?:central|c[sd]?t)\b/i,
  'America/Denver': /\b(?:mountain|m[sd]?t)\b/i,
  'America/Los_Angeles': /\b(?:pacific|p[sd]?t)\b/i,
});

/**
 * Reads a caller's words, or ISO 8601. What is unclear, impossible or past throws the question to ask instead.
 *
 * chrono-node does none of this, because it picks dates out of prose and passes over the rest: in 2.10, "not Tuesday"
 * and "the Tuesday after next" are the coming Tuesday, and "Friday at one" is noon. It could be trusted only with
 * dates written out in full, which take a few lines here.
 */
export function readWhen(words: string, { zone, country, hours, services = [], ...setting }: Setting): When {
  const now = localTime(setting.now, zone);
  // Times are read back with no zone, so the caller would not hear the difference.
  if (SPOKEN_ZONES.some(([named, name]) => name.test(words) && localTime(setting.now, named).minute !== now.minute))
    throw otherZone();
  const current = setting.current && localTime(setting.current, zone);
  const terms = readTerms(tidy(words, zone), { now, current, country, services });
  const clauses = toClauses(terms);
  const preferences = terms.flatMap((term) => ('prefer' in term ? [term.prefer] : []));
  if (clauses.length === 0 && preferences.length === 0) throw unclear();

  const toWish = (clause: Clause): Wish => ({ ...daysOf(clause, now.day), ...minutesOf(clause, hours) });
  const wanted = clauses.filter(({ negated }) => !negated);
  const wishes = (wanted.length > 0 ? wanted : [ANY_TIME]).map(toWish);
  const [first, ...others] = wishes.filter(
    ({ last, until }) => !last || last > now.day || (last === now.day && until > now.minute),
  );
  if (!first) throw passed(now.day);
  if (first.last && first.last < first.first) throw unclear();
  return {
    wishes: [first, ...others],
    ruledOut: clauses.filter(({ negated }) => negated).map(toWish),
    prefer: preferences.find((each) => each !== 'spread') ?? 'spread',
  };
}
