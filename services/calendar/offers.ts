import { remembered } from '#libs/cache/remembered.ts';
import type { Crew } from '#libs/config/sections/booking.ts';
import { isOnDay, type When, type Wish } from '#libs/speech/when.ts';
import { common, type DaySpan, daysBetween, eachDay, earliest, latest } from '#libs/time/days.ts';
import { addDays, DAY_MINUTES, type Day, localTime, MINUTE_MS } from '#libs/time/zone.ts';
import { bookable, judge, type Situation, slotsFor, type Work } from './rules.ts';
import type { Setting, Slot } from './timetable.ts';

const MOST_OFFERS = 3;
// Alternatives are more use when they are not all on one day.
const MOST_ALTERNATIVES_A_DAY = 2;
// To a caller, three hours from the time asked for is about as bad as one day from it.
const MINUTES_LIKE_A_DAY = 180;

/** What a search works on. `load` reads the situation for some work's starts. */
export interface Search extends Setting {
  work: Work;
  load(work: Work, starts: number[]): Promise<Situation>;
}

/** A slot with the crews that are free for it. */
export type Offer = Slot & { crews: [Crew, ...Crew[]] };

export interface Offers {
  status: 'available' | 'alternatives' | 'none';
  offers: Offer[];
}

export function bookableDays(search: Search): DaySpan {
  const [first, last] = bookable(search, search.work);
  return { first: localTime(new Date(first), search.zone).day, last: localTime(new Date(last), search.zone).day };
}

/** The slots on some days that notice and horizon leave, free or not. */
export function bookableSlots(search: Search, days: Day[]): Slot[] {
  const [first, last] = bookable(search, search.work);
  return days.flatMap((day) => slotsFor(search, search.work, day).filter(({ at }) => first <= at && at <= last));
}

/** A span in pieces that double, so that the usual search looks at a few days and the longest takes few steps. */
export function* inPieces({ first, last }: DaySpan, length: number): Generator<DaySpan> {
  if (first > last) return;
  yield common({ first, last }, { first, last: addDays(first, length - 1) });
  yield* inPieces({ first: addDays(first, length), last }, length * 2);
}

/** What the caller hears of a slot. The slots of one window are all the same to them. */
export const promisedStart = ({ at, window }: Slot): number => window?.start ?? at;

type Judging = (slot: Slot) => Offer | false;

// A trip to Postgres takes as long as reading about this many appointments, and each crew may have one at each slot.
const ROWS_A_TRIP = 200;
const MOST_SLOTS_AT_FIRST = 24;
// A batch of slots with more rows than this is worth a trip that thins it out.
const MANY_ROWS = 1000;

/**
 * Picks free slots. It reads the diary only around the slots that it comes to, as a large one is slow to read whole, and
 * in batches that grow, so that a full one takes few trips.
 */
export class Picker {
  readonly picked: Offer[] = [];
  readonly #search: Search;
  /** The slots that have been read. Each is judged only when the search comes to it. */
  readonly #read = new Map<Slot, Judging>();
  #batch: number;

  constructor(search: Search) {
    this.#search = search;
    this.#batch = Math.min(Math.floor(ROWS_A_TRIP / search.rules.crews.length), MOST_SLOTS_AT_FIRST);
  }

  async #load(work: Work, slots: Slot[]): Promise<Judging> {
    const starts = slots.map(({ at }) => at);
    const situation = await this.#search.load(work, starts);
    return remembered((slot) => {
      const verdict = judge(situation, work, slot.at);
      return 'crews' in verdict && { ...slot, crews: verdict.crews };
    });
  }

  /** Reads the next batch, which is shared among some orders of slots. */
  async #readAhead(orders: Slot[][], least: number): Promise<void> {
    const { work, rules } = this.#search;
    const batch = Math.max(this.#batch, least, MOST_OFFERS);
    this.#batch = batch * 3;
    const next = (order: Slot[]): Slot[] =>
      order.filter((slot) => !this.#read.has(slot)).slice(0, batch / orders.length);
    let slots = [...new Set(orders.flatMap(next))];
    for (const slot of slots) this.#read.set(slot, () => false);
    // A series needs its later visits read too, but only where its first is free.
    if (work.series && slots.length * rules.crews.length > MANY_ROWS)
      slots = slots.filter(await this.#load({ ...work, series: undefined }, slots));
    if (slots.length === 0) return;
    const judging = await this.#load(work, slots);
    for (const slot of slots) this.#read.set(slot, judging);
  }

  /** Whether the first free slot of an order is known. */
  #isSettled(order: Slot[]): boolean {
    const first = order.find((slot) => !this.#read.has(slot) || this.#read.get(slot)?.(slot));
    return !first || this.#read.has(first);
  }

  /** Adds the first slots that are free and wanted, until there are `count` in all. */
  async pick(slots: Slot[], count: number, isWanted = this.#isNew): Promise<Offer[]> {
    for (const [at, slot] of slots.entries()) {
      if (this.picked.length >= count) break;
      if (!isWanted(slot)) continue;
      if (!this.#read.has(slot)) await this.#readAhead([slots.slice(at).filter(isWanted)], count - this.picked.length);
      const offer = this.#read.get(slot)?.(slot);
      if (offer) this.picked.push(offer);
    }
    return this.picked;
  }

  /** As `pick`, with no more than so many on one day. */
  pickAcrossDays(slots: Slot[], mostADay: number): Promise<Offer[]> {
    const hasRoom = ({ day }: Slot): boolean => this.picked.filter((each) => each.day === day).length < mostADay;
    return this.pick(slots, MOST_OFFERS, (slot) => this.#isNew(slot) && hasRoom(slot));
  }

  /** The first free slot, one near the middle and the last. */
  async spread(slots: Slot[]): Promise<Offer[]> {
    const middle = Math.floor((slots.length - 1) / 2);
    const orders = [slots, [...slots.slice(middle), ...slots.slice(0, middle).reverse()], slots.toReversed()];
    const unsettled = (): Slot[][] => orders.filter((order) => !this.#isSettled(order));
    for (let left = unsettled(); left.length > 0; left = unsettled()) await this.#readAhead(left, left.length);
    for (const order of orders) await this.pick(order, this.picked.length + 1);
    return this.picked.sort((a, b) => a.at - b.at);
  }

  readonly #isNew = (slot: Slot): boolean => !this.picked.some((each) => promisedStart(each) === promisedStart(slot));
}

/** The first and the last minute of its day at which the crew may come. */
function arrival({ at, minute, window }: Slot): [number, number] {
  if (!window) return [minute, minute];
  return [minute - (at - window.start) / MINUTE_MS, minute + (window.end - at) / MINUTE_MS - 1];
}

function minutesOff({ from, until }: Wish, slot: Slot): number {
  const [first, last] = arrival(slot);
  return Math.max(from - last, first - until + 1, 0);
}

/** Whether the crew might come at a time that was wished for. */
export const touches = (wish: Wish, slot: Slot): boolean => minutesOff(wish, slot) === 0 && isOnDay(wish, slot.day);

/** A window holds any one time within it. It suits a range only if it opens within it, and is mostly over by its end. */
function fits(wish: Wish, slot: Slot): boolean {
  if (!touches(wish, slot)) return false;
  if (wish.exact || !slot.window) return true;
  const [first, last] = arrival(slot);
  const opens = Math.max(first, 0);
  return wish.from <= opens && (opens + Math.min(last, DAY_MINUTES - 1)) / 2 + 1 < wish.until;
}

function distance(wish: Wish, slot: Slot): number {
  const { day } = slot;
  const daysOff = Math.max(
    daysBetween(day, wish.first),
    daysBetween(wish.last ?? day, day),
    isOnDay(wish, day) ? 0 : 1,
  );
  // An open wish is better met sooner.
  const wait = wish.last ? 0 : Math.abs(daysBetween(wish.first, day)) / 7;
  return daysOff + wait + minutesOff(wish, slot) / MINUTES_LIKE_A_DAY;
}

function byNearness(wishes: Wish[], slots: Slot[]): Slot[] {
  const scored = slots.map((slot) => ({ slot, score: Math.min(...wishes.map((wish) => distance(wish, slot))) }));
  return scored.sort((a, b) => a.score - b.score).map(({ slot }) => slot);
}

/** The slots that the caller has not ruled out. Whoever moves an appointment has ruled out its time, unless they name it. */
function acceptable(search: Search, { wishes, ruledOut }: When, days: Day[]): Slot[] {
  const old = search.work.moving?.start ?? Number.NaN;
  const isOld = ({ at, window }: Slot): boolean => at === old || (!!window && window.start <= old && old < window.end);
  // A series that is moved takes its end with it if need be, but a new one must begin before its own.
  const lastDay = !search.work.moving && search.work.series?.last_day;
  return bookableSlots(search, lastDay ? days.filter((day) => day <= lastDay) : days).filter(
    (slot) =>
      !ruledOut.some((wish) => fits(wish, slot)) &&
      (!isOld(slot) || wishes.some((wish) => wish.exact && fits(wish, slot))),
  );
}

function asWished(picker: Picker, { wishes, prefer }: When, slots: Slot[]): Promise<Offer[]> {
  if (wishes.every(({ exact }) => exact) || prefer === 'earliest') return picker.pick(slots, MOST_OFFERS);
  if (prefer === 'latest') return picker.pick(slots.toReversed(), MOST_OFFERS);
  if (prefer === 'spread') return picker.spread(slots);
  const lastFirst = (a: Slot, b: Slot): number => (a.day === b.day ? b.at - a.at : a.at - b.at);
  return picker.pickAcrossDays(prefer === 'last_of_day' ? slots.toSorted(lastFirst) : slots, 1);
}

/** Free times that the caller asked for, or else the nearest to them. */
export async function findOffers(search: Search, when: When): Promise<Offers> {
  const picker = new Picker(search);
  const open = bookableDays(search);
  const { wishes, prefer } = when;
  const first = earliest(...wishes.map((wish) => wish.first));
  const asked = common(open, { first, last: latest(...wishes.map(({ last }) => last ?? open.last)) });
  const isOpenEnded = wishes.some(({ last }) => !last);

  for (const span of isOpenEnded ? inPieces(asked, prefer === 'earliest' ? 3 : 7) : [asked]) {
    const days = eachDay(span).filter((day) => wishes.some((wish) => isOnDay(wish, day)));
    const wanted = acceptable(search, when, days).filter((slot) => wishes.some((wish) => fits(wish, slot)));
    const offers = await asWished(picker, when, wanted);
    if (offers.length > 0) return { status: 'available', offers };
  }
  const from = earliest(asked.first, open.last);
  const until = isOpenEnded ? from : latest(asked.last, from);
  for (let reach = 3; ; reach *= 4) {
    const span = common(open, { first: addDays(from, -reach), last: addDays(until, reach) });
    const nearest = byNearness(wishes, acceptable(search, when, eachDay(span)));
    const offers = await picker.pickAcrossDays(nearest, MOST_ALTERNATIVES_A_DAY);
    if (offers.length > 0) return { status: 'alternatives', offers };
    if (span.first === open.first && span.last === open.last) return { status: 'none', offers: [] };
  }
}

/** The wish of someone who was refused this start: anything near it. */
export function insteadOf(start: number, zone: string): When {
  const { day, minute } = localTime(new Date(start), zone);
  const wish = { first: day, last: day, from: minute, until: minute + 1, exact: true };
  return { wishes: [wish], ruledOut: [], prefer: 'spread' };
}
