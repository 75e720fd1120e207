import type { BookingRules } from '#libs/config/sections/booking.ts';
import type { When, Wish } from '#libs/speech/when.ts';
import { common, type DaySpan, daysBetween, eachDay, earliest, latest } from '#libs/time/days.ts';
import { addDays, type Day, localTime, weekdayOf } from '#libs/time/zone.ts';
import { bookable, type Job, judge, type Situation, type Start, startsOn } from './rules.ts';

const MOST_OFFERS = 5;
// Alternatives are more use when they are not all on one day.
const MOST_ALTERNATIVES_A_DAY = 3;
// To a caller, three hours from the time asked for is about as bad as one day from it.
const MINUTES_LIKE_A_DAY = 180;

/** What a search works on. `load` reads the situation for starts between two moments. */
export interface Search {
  rules: BookingRules;
  zone: string;
  now: number;
  job: Job;
  load(first: number, last: number): Promise<Situation>;
}

export interface Offers {
  status: 'available' | 'alternatives' | 'none';
  starts: number[];
}

export interface Slot extends Start {
  day: Day;
}

export function bookableDays({ rules, zone, now }: Search): DaySpan {
  const [first, last] = bookable(rules, now);
  return { first: localTime(new Date(first), zone).day, last: localTime(new Date(last), zone).day };
}

/** The slots on some days that notice and horizon leave, free or not. */
export function slotsOn({ rules, zone, now, job }: Search, days: Day[]): Slot[] {
  const [first, last] = bookable(rules, now);
  return days.flatMap((day) =>
    startsOn(rules, zone, job, day)
      .filter(({ at }) => first <= at && at <= last)
      .map(({ at, minute }) => ({ at, minute, day })),
  );
}

/** A span in pieces that double, so that the usual search reads a few days and the longest takes few reads. */
export function* inPieces({ first, last }: DaySpan, length: number): Generator<DaySpan> {
  if (first > last) return;
  yield common({ first, last }, { first, last: addDays(first, length - 1) });
  yield* inPieces({ first: addDays(first, length), last }, length * 2);
}

function isOnDay({ first, last, weekdays }: Wish, day: Day): boolean {
  return first <= day && day <= (last ?? day) && (weekdays?.includes(weekdayOf(day)) ?? true);
}

function fits(wish: Wish, { day, minute }: Slot): boolean {
  return wish.from <= minute && minute < wish.until && isOnDay(wish, day);
}

function minutesOff({ from, until }: Wish, minute: number): number {
  return Math.max(from - minute, minute - until + 1, 0);
}

function distance(wish: Wish, { day, minute }: Slot): number {
  const daysOff = Math.max(
    daysBetween(day, wish.first),
    daysBetween(wish.last ?? day, day),
    isOnDay(wish, day) ? 0 : 1,
  );
  // An open wish is better met sooner.
  const wait = wish.last ? 0 : Math.abs(daysBetween(wish.first, day)) / 7;
  return daysOff + wait + minutesOff(wish, minute) / MINUTES_LIKE_A_DAY;
}

function byNearness(wishes: Wish[], slots: Slot[]): Slot[] {
  const scored = slots.map((slot) => ({ slot, score: Math.min(...wishes.map((wish) => distance(wish, slot))) }));
  return scored.sort((a, b) => a.score - b.score).map(({ slot }) => slot);
}

/** The first few that pass. The rest are never judged. */
function firstOf(slots: Slot[], passes: (slot: Slot, taken: Slot[]) => boolean, count = MOST_OFFERS): Slot[] {
  const taken: Slot[] = [];
  for (const slot of slots) if (taken.length < count && passes(slot, taken)) taken.push(slot);
  return taken;
}

/** The free slots nearest to evenly spaced places in the list. */
function spread(slots: Slot[], isFree: (slot: Slot) => boolean): Slot[] {
  const left = [...slots];
  const taken: Slot[] = [];
  while (taken.length < MOST_OFFERS && left.length > 0) {
    const [slot] = left.splice(Math.round(((left.length - 1) * taken.length) / (MOST_OFFERS - 1)), 1);
    if (slot && isFree(slot)) taken.push(slot);
  }
  return taken.sort((a, b) => a.at - b.at);
}

/** Reads the days that the slots are on, and gives a test for them. */
async function freeTest({ job, load }: Search, slots: Slot[]): Promise<(slot: Slot) => boolean> {
  const [first, last] = [slots[0], slots.at(-1)];
  if (!first || !last) return () => false;
  const situation = await load(first.at, last.at);
  return ({ at }) => 'crews' in judge(situation, job, at);
}

/** The slots that the caller has not ruled out. Whoever moves an appointment has ruled out its time, unless they name it. */
function acceptable(search: Search, { wishes, ruledOut }: When, days: Day[]): Slot[] {
  return slotsOn(search, days).filter(
    (slot) =>
      !ruledOut.some((wish) => fits(wish, slot)) &&
      (slot.at !== search.job.moving?.start || wishes.some((wish) => wish.exact && fits(wish, slot))),
  );
}

async function asWished(search: Search, when: When, span: DaySpan): Promise<Slot[]> {
  const { wishes, prefer } = when;
  const days = eachDay(span).filter((day) => wishes.some((wish) => isOnDay(wish, day)));
  const slots = acceptable(search, when, days);
  const wanted = slots.filter((slot) => wishes.some((wish) => fits(wish, slot)));
  if (wanted.length === 0) return [];
  const isFree = await freeTest(search, slots);
  if (wishes.every(({ exact }) => exact)) {
    const exact = firstOf(wanted, isFree);
    const nearby = slots.filter((slot) => slot.day === exact[0]?.day && !wanted.includes(slot));
    return [...exact, ...firstOf(byNearness(wishes, nearby), isFree, MOST_OFFERS - exact.length)];
  }
  return prefer === 'spread'
    ? spread(wanted, isFree)
    : firstOf(prefer === 'latest' ? wanted.reverse() : wanted, isFree);
}

async function nearest(search: Search, when: When, span: DaySpan): Promise<Slot[]> {
  const slots = acceptable(search, when, eachDay(span));
  const isFree = await freeTest(search, slots);
  return firstOf(
    byNearness(when.wishes, slots),
    (slot, taken) => taken.filter(({ day }) => day === slot.day).length < MOST_ALTERNATIVES_A_DAY && isFree(slot),
  );
}

/** Free times that the caller asked for, or else the nearest to them. */
export async function findOffers(search: Search, when: When): Promise<Offers> {
  const open = bookableDays(search);
  const { wishes, prefer } = when;
  const first = earliest(...wishes.map((wish) => wish.first));
  const asked = common(open, { first, last: latest(...wishes.map(({ last }) => last ?? open.last)) });
  const isOpenEnded = wishes.some(({ last }) => !last);

  for (const span of isOpenEnded ? inPieces(asked, prefer === 'earliest' ? 3 : 7) : [asked]) {
    const slots = await asWished(search, when, span);
    if (slots.length > 0) return { status: 'available', starts: slots.map(({ at }) => at) };
  }
  const from = earliest(asked.first, open.last);
  const until = isOpenEnded ? from : latest(asked.last, from);
  for (let reach = 3; ; reach *= 4) {
    const span = common(open, { first: addDays(from, -reach), last: addDays(until, reach) });
    const slots = await nearest(search, when, span);
    if (slots.length > 0) return { status: 'alternatives', starts: slots.map(({ at }) => at) };
    if (span.first === open.first && span.last === open.last) return { status: 'none', starts: [] };
  }
}

/** The wish of someone who was refused this start: anything near it. */
export function insteadOf(start: number, zone: string): When {
  const { day, minute } = localTime(new Date(start), zone);
  const wish = { first: day, last: day, from: minute, until: minute + 1, exact: true };
  return { wishes: [wish], ruledOut: [wish], prefer: 'spread' };
}
