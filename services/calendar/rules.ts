import { memoize } from '#libs/cache/memoize.ts';
import { remembered } from '#libs/cache/remembered.ts';
import type { BookableService, Crew } from '#libs/config/sections/booking.ts';
import { latest } from '#libs/time/days.ts';
import { beginningOn, type End, nextDay, type Recurrence, type Repeat, recurringDays } from '#libs/time/repeats.ts';
import { addDays, atLocal, DAY_MINUTES, type Day, localTime, MINUTE_MS, weekdayOf } from '#libs/time/zone.ts';
import { mayBeClosed, offDuty, type Setting, type Slot, type Span, slotsOn } from './timetable.ts';

// Moments here are epoch milliseconds, and lengths are minutes.

/** The appointment that some work would replace. With `series_id`, the visits that follow it go too. */
export interface Moving {
  id: string;
  start: number;
  series_id?: string;
}

/** Something that needs a time. */
export interface Work {
  service: BookableService;
  /** Those that may do it, the preferred one first. */
  crews: Crew[];
  series?: End & { repeat: Repeat };
  moving?: Moving;
  /** What the owner sets aside: notice, horizon and hours, or time off as well. Other work is never set aside. */
  waives?: 'timetable' | 'time_off';
}

export interface Busy extends Span {
  /** Their ids. Null is every crew. */
  crews: (string | null)[];
  /** Other work has none. `unknown` is time that an outside calendar cannot vouch for. */
  kind?: 'time_off' | 'unknown' | null;
}

/** The times that a series holds, for as long as it lasts. */
export interface Standing extends Recurrence {
  crews: string[];
  minute: number;
  length: number;
}

/** All that decides whether work may start at a time. */
export interface Situation extends Setting {
  busy: Busy[];
  standing: Standing[];
}

export type Refusal = 'too_soon' | 'too_far' | 'closed' | 'hours' | 'not_a_slot' | 'time_off' | 'taken';
export type Verdict = { crews: [Crew, ...Crew[]] } | { refusal: Refusal };

// After its first visit, this many of a series' must be clear of other work. A holiday may take a few of them.
const LATER_VISITS_JUDGED = 5;
const MOST_SKIPPED = 2;
// Every four weeks drifts through a whole month in about a year, so patterns that ever meet do so within this.
const VISITS_COMPARED = 30;

/** The first and the last moment at which work may start. */
export function bookable({ rules, now }: Setting, { service }: Work): [first: number, last: number] {
  return [now + Math.max(rules.notice, service.notice ?? 0) * MINUTE_MS, now + rules.horizon * MINUTE_MS];
}

const knownSlots = memoize((_work: Work) => new Map<Day, Slot[]>());

export function slotsFor(setting: Setting, work: Work, day: Day): Slot[] {
  const known = knownSlots(work);
  if (!known.has(day)) known.set(day, slotsOn(setting, work.service, work.crews, day));
  return known.get(day) as Slot[];
}

/** The time that work takes up, with its buffer. */
export function spanOf({ service }: Work, start: number): Span {
  return { start, end: start + (service.duration + service.buffer) * MINUTE_MS };
}

const knownVisits = memoize((_work: Work) => new Map<number, number[]>());

/** The starts of the visits after the first by which a series is judged. */
export function laterVisits({ zone }: Setting, work: Work, start: number): number[] {
  if (!work.series) return [];
  const known = knownVisits(work);
  if (!known.has(start)) {
    const { day, minute } = localTime(new Date(start), zone);
    const days = recurringDays(beginningOn(day, work.series), { first: addDays(day, 1) }, LATER_VISITS_JUDGED);
    known.set(
      start,
      days.map((each) => +atLocal(each, minute, zone)),
    );
  }
  return known.get(start) as number[];
}

function occupied(busy: Busy[], { start, end }: Span, kind?: Busy['kind']): Set<string | null> {
  const crews = new Set<string | null>();
  for (const each of busy) {
    if (each.start < end && start < each.end && (each.kind ?? undefined) === kind)
      for (const crew of each.crews) crews.add(crew);
  }
  return crews;
}

const isIn = (ids: Set<string | null>, { id }: Crew): boolean => ids.has(id) || ids.has(null);

const isVisit = (series: Recurrence, day: Day): boolean => nextDay(series, day) === day;

/** The crews whose series would ever meet this one. */
function everMet(standing: Standing[], ours: Omit<Standing, 'crews'>): string[] {
  const daysFrom = remembered((first: Day) => recurringDays(ours, { first }, VISITS_COMPARED));
  const meets = (theirs: Standing, daysLater: number): boolean => {
    const minute = theirs.minute + daysLater * DAY_MINUTES;
    if (minute >= ours.minute + ours.length || ours.minute >= minute + theirs.length) return false;
    if (weekdayOf(addDays(ours.first_day, daysLater)) !== weekdayOf(theirs.first_day)) return false;
    const from = addDays(theirs.first_day, -daysLater);
    return daysFrom(latest(from, ours.first_day)).some((day) => isVisit(theirs, addDays(day, daysLater)));
  };
  return standing
    .filter((theirs) => [0, -1, 1, -2, 2].some((days) => meets(theirs, days)))
    .flatMap(({ crews }) => crews);
}

/** Those who have other work then, or for a series at any time that it needs. */
function atWork(situation: Situation, work: Work, start: number): Set<string | null> {
  const { busy, standing, zone } = situation;
  const crews = occupied(busy, spanOf(work, start));
  if (work.waives !== 'time_off') for (const crew of occupied(busy, spanOf(work, start), 'unknown')) crews.add(crew);
  if (!work.series) return crews;
  for (const at of laterVisits(situation, work, start))
    for (const crew of occupied(busy, spanOf(work, at))) crews.add(crew);
  const { day, minute } = localTime(new Date(start), zone);
  const length = work.service.duration + work.service.buffer;
  for (const crew of everMet(standing, { ...beginningOn(day, work.series), minute, length })) crews.add(crew);
  return crews;
}

/** How many of a series' first visits each crew would have to skip. */
function skipsOf(situation: Situation, work: Work, start: number): (crew: Crew) => number {
  const visits = laterVisits(situation, work, start).map((at) => ({
    span: { start: at, end: at + work.service.duration * MINUTE_MS },
    away: occupied(situation.busy, spanOf(work, at), 'time_off'),
    isInDoubt: mayBeClosed(situation, at),
  }));
  return remembered(
    (crew: Crew) =>
      visits.filter(
        ({ span, away, isInDoubt }) =>
          isIn(away, crew) || (isInDoubt && offDuty(situation, work.service, crew, span) === 'closed'),
      ).length,
  );
}

function noSlot(setting: Setting, { service, crews }: Work, start: number): Refusal {
  const span = { start, end: start + service.duration * MINUTE_MS };
  const reasons = crews.map((crew) => offDuty(setting, service, crew, span));
  return reasons.includes(undefined) ? 'not_a_slot' : (reasons[0] ?? 'hours');
}

/** The booking rules. Whatever is offered, booked or moved, by phone or by the owner, passes through here. */
export function judge(situation: Situation, work: Work, start: number): Verdict {
  const [first, last] = bookable(situation, work);
  if (!work.waives && start < first) return { refusal: 'too_soon' };
  if (!work.waives && start > last) return { refusal: 'too_far' };
  const { day } = localTime(new Date(start), situation.zone);
  const onDuty = new Set(slotsFor(situation, work, day).find(({ at }) => at === start)?.crews);
  if (!work.waives && onDuty.size === 0) return { refusal: noSlot(situation, work, start) };

  const working = atWork(situation, work, start);
  const free = work.crews.filter((crew) => (work.waives || onDuty.has(crew)) && !isIn(working, crew));
  // The jobs of a crew that was dropped must still be done, so each takes up one of the others.
  for (const { id } of situation.rules.crews) working.delete(id);
  if (!work.waives) free.splice(0, working.size);
  if (free.length === 0) return { refusal: 'taken' };

  const away = occupied(situation.busy, spanOf(work, start), 'time_off');
  const skips = skipsOf(situation, work, start);
  const isAway = (crew: Crew): boolean => isIn(away, crew) || skips(crew) > MOST_SKIPPED;
  const misfit = (crew: Crew): number => Number(isAway(crew)) * 100 + Number(!onDuty.has(crew)) * 10 + skips(crew);
  const able = free.filter((crew) => work.waives === 'time_off' || !isAway(crew));
  // Only those that fit best are given, so that a preference never costs a visit or a day off.
  const best = Math.min(...able.map(misfit));
  const [crew, ...others] = able.filter((each) => misfit(each) === best);
  return crew ? { crews: [crew, ...others] } : { refusal: 'time_off' };
}
