// A caller's moves, changes of address and cancellations.
import { z } from 'zod';
import { wordsIn } from '#libs/config/fields.ts';
import { receptionOf } from '#libs/config/sites.ts';
import { type deleteEvent, scope, type updateEvent } from '#libs/contracts/calendar.ts';
import { type AppointmentChange, raiseRequest } from '#libs/contracts/change-requests.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import type { Acting } from '#libs/contracts/identity.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { actingFor, contactOf } from '#libs/service/people.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { REPEATS } from '#libs/time/repeats.ts';
import { writtenTime } from '#libs/time/written.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { crewOf, movingWork } from '../bookable-services.ts';
import { Changes } from '../changes.ts';
import { atAddress, movedTo, onlyFor } from '../crews.ts';
import { fileNewPlace, newPlace, relocate } from '../job-address.ts';
import { isComing } from '../ledger.ts';
import type { Work } from '../rules.ts';
import { withFollowing } from '../series.ts';
import { slotIdsOf } from '../slot-ids.ts';
import { type Appointment, findAppointment, lockAppointment } from '../sql/appointments.ts';
import { type CallMemory, type Place, place, recall, remember } from '../sql/call-memory.ts';
import { lockDiary } from '../sql/locks.ts';
import { notFound, ownedBy } from './caller.ts';
import { countedAs, hasChangedEnough } from './ceilings.ts';
import { outOfArea, sentences, spokenAppointment, taken, visitOf } from './say.ts';

/** What a caller chose. It is also what a held request keeps. */
const moveChosen = z.object({
  scope,
  start: z.number(),
  crew_id: z.string().optional(),
  repeat: z.enum(REPEATS).optional(),
  place: place.optional(),
});
const placeChosen = z.object({ scope, place });
const cancelChosen = z.object({ scope, terms: z.string().optional() });
type Move = z.output<typeof moveChosen>;
type Relocation = z.output<typeof placeChosen>;
type Cancel = z.output<typeof cancelChosen>;
type Chosen = Move | Relocation | Cancel;
type Args = z.output<typeof updateEvent.args>;
type Result = z.input<typeof updateEvent.reply>;
type Own = { visit: Appointment; other?: string };

const HELD = { status: 'held' } as const;

function workOfMove({ site }: Context, sql: Sql, visit: Appointment, move: Move): Work | Promise<Work> {
  const rules = receptionOf(site);
  const staff = rules.crews.find(({ id }) => id === move.crew_id);
  const work = onlyFor(movedTo(site, movingWork(rules, visit), visit, move.place), staff);
  return move.scope === 'following' ? withFollowing(sql, site.timezone, visit, work, move.repeat) : work;
}

function makeCancel(
  changes: Changes,
  visit: Appointment,
  { scope, terms }: Cancel,
): Appointment | Promise<Appointment> {
  const details = { terms: terms ? [...visit.terms, terms] : visit.terms };
  return scope === 'following' ? changes.cancelFollowing(visit, details) : changes.cancel(visit, details);
}

/** The caller's appointment, with the name of the one whom it is for, unless that is the caller. */
async function findOwn(context: ToolContext, acting: Acting, found: Appointment | undefined): Promise<Own | undefined> {
  const visit = ownedBy(acting, found);
  if (!visit || visit.customer_id === acting.caller_id) return visit && { visit };
  return { visit, other: (await contactOf(context, visit.customer_id))?.name };
}

/** Takes the locks in their order, and gives the appointment as it now stands. */
async function lockOwn(
  context: ToolContext,
  sql: Sql,
  acting: Acting,
  { id }: Appointment,
  chosen: Chosen,
): Promise<{ visit?: Appointment; isHeld: boolean }> {
  const [, isHeld, locked] = await Promise.all([
    chosen.scope === 'following' && lockDiary(sql, context.site.id),
    hasChangedEnough(context, sql, acting),
    lockAppointment(sql, context.site.id, id),
  ]);
  return { visit: ownedBy(acting, locked), isHeld };
}

function hold(
  context: ToolContext,
  acting: Acting,
  visit: Appointment,
  chosen: Chosen,
): Promise<z.output<typeof raiseRequest.reply>> {
  const { call, language, site } = context;
  const what = `${visit.service} on ${writtenTime(visit.start_time, site)}${chosen.scope === 'following' ? ', and all that follow' : ''}`;
  const to = [
    'start' in chosen && writtenTime(new Date(chosen.start), site),
    'place' in chosen && chosen.place?.address,
  ].filter(Boolean);
  const change =
    to.length > 0
      ? { kind: 'move' as const, summary: `Move ${what} to ${to.join(', at ')}` }
      : { kind: 'cancel' as const, summary: `Cancel ${what}` };
  const held = { ...change, appointment_id: visit.id, detail: chosen };
  return context.ask(raiseRequest, { call, language, customer_id: acting.caller_id, change: held });
}

async function readMove(
  context: ToolContext,
  visit: Appointment,
  args: Args & { slot_id: string },
  { offer }: CallMemory,
  place?: Place,
): Promise<Move> {
  const rules = receptionOf(context.site);
  const ids = await slotIdsOf(context);
  const { service } = movingWork(rules, visit);
  const offered = ids.read(args.slot_id, service, visit.id) ?? ids.read(args.slot_id, service);
  if (!offered || (offered.repeat && !visit.series_id)) {
    throw new Failure(
      'invalid',
      'That slot_id is not for this appointment. Use check_availability with its appointment_id, and copy one exactly.',
    );
  }
  const own = crewOf(rules, visit);
  const wanted = args.scope ?? (offered.repeat ? 'following' : 'one');
  return {
    scope: visit.series_id ? wanted : 'one',
    start: offered.start,
    // Whoever was named, in the offer or else at the booking, is not swapped.
    crew_id: (offered.crew ?? (own?.by_name ? own : undefined))?.id,
    repeat: offered.repeat,
    place: args.address ? place : offer?.moving === visit.id ? offer.place : undefined,
  };
}

/** A series has one address, so a correction is to all of it unless they say otherwise. */
async function changeAddress(
  context: ToolContext,
  acting: Acting,
  own: Own,
  args: Args,
  place?: Place,
): Promise<Result> {
  const { site, now } = context;
  const { booking } = context.phrases;
  if (!args.address || !(place || own.visit.address))
    throw new Failure(
      'invalid',
      'Nothing was changed. Send a slot_id from check_availability. A note is for take_message.',
    );
  const updated = (row: Appointment, said: string): Result => ({
    status: 'updated',
    ...spokenAppointment(context, row, own.other ?? acting.person.name),
    say: sentences(said, booking.anythingElse),
    instruction: 'Its time has not changed.',
  });
  if (!place) return (await context.storedResult<Result>()) ?? updated(own.visit, booking.isThere);
  const { crews } = atAddress(site, movingWork(receptionOf(site), own.visit), place.address);
  const crew = crewOf(receptionOf(site), own.visit);
  if (crew && !crews.includes(crew)) {
    throw new Failure(
      'invalid',
      'Nothing was changed, as another crew goes there. Send check_availability the appointment_id, that address and their time.',
    );
  }
  const chosen: Relocation = { scope: own.visit.series_id ? (args.scope ?? 'following') : 'one', place };
  const said = args.address;
  const result = await context.once(async (transaction) => {
    const { visit, isHeld } = await lockOwn(context, transaction.sql, acting, own.visit, chosen);
    if (!visit || !isComing(visit, now)) return notFound(context);
    if (isHeld) return HELD;
    const row = await relocate(new Changes(context, transaction, 'call', countedAs(context, acting)), visit, chosen);
    return updated(row, booking.nowAt(visitOf(context, row, chosen.scope === 'following', own.other), said));
  });
  if (result.status === 'updated') await fileNewPlace(context, acting, own.visit, place);
  return result.status === 'held' ? hold(context, acting, own.visit, chosen) : result;
}

export async function move(context: ToolContext, args: Args): Promise<Result> {
  const { sql, site, call, now, phrases } = context;
  const [acting, found, memory] = await Promise.all([
    actingFor(context, 'manage'),
    findAppointment(sql, site.id, args.appointment_id),
    recall(sql, site.id, call.id),
  ]);
  if ('status' in acting) return acting;
  const own = await findOwn(context, acting, found);
  if (!own) return notFound(context);
  const place = args.address ? await newPlace(context, own.visit, acting, args.address) : undefined;
  if (place === 'out_of_area') return { ...outOfArea(context), instruction: 'Their appointment stays as it was.' };
  if (!args.slot_id) return changeAddress(context, acting, own, args, place);
  const chosen = await readMove(context, own.visit, { ...args, slot_id: args.slot_id }, memory, place);
  const result = await context.once(async (transaction) => {
    const { visit, isHeld } = await lockOwn(context, transaction.sql, acting, own.visit, chosen);
    if (!visit || !isComing(visit, now)) return notFound(context);
    if (isHeld) return HELD;
    const changes = new Changes(context, transaction, 'call', countedAs(context, acting));
    const work = await workOfMove(context, transaction.sql, visit, chosen);
    const moved = await changes.move(visit, work, chosen.start, chosen.place);
    if (typeof moved === 'string') return { status: 'taken' };
    // "An hour later" now counts from the visit's new time.
    if (memory.offer) transaction.include(remember(transaction.sql, site.id, call.id, { offer: null }, now));
    const said = phrases.booking.moved(visitOf(context, moved, chosen.scope === 'following', own.other));
    const say = sentences(said, chosen.place && phrases.booking.addressChanged, phrases.booking.anythingElse);
    return {
      status: 'rescheduled',
      ...spokenAppointment(context, moved, own.other ?? acting.person.name),
      say,
      instruction: '',
    };
  });
  if (result.status === 'held') return hold(context, acting, own.visit, chosen);
  if (result.status === 'rescheduled' && chosen.place) await fileNewPlace(context, acting, own.visit, chosen.place);
  if (result.status !== 'taken') return result;
  return taken(context, await workOfMove(context, sql, own.visit, chosen), {
    start: chosen.start,
    asked: !!chosen.crew_id,
    place: chosen.place,
  });
}

function lateTerms({ site, now, language }: ToolContext, visit: Appointment): string | undefined {
  const { cancellation } = receptionOf(site);
  const ahead = +(visit.window_start ?? visit.start_time) - +now;
  const isLate = cancellation && visit.status === 'booked' && ahead < cancellation.within * MINUTE_MS;
  return isLate ? wordsIn(cancellation.terms, language) : undefined;
}

export async function cancel(
  context: ToolContext,
  args: z.output<typeof deleteEvent.args>,
): Promise<z.input<typeof deleteEvent.reply>> {
  const { sql, site, call, now, phrases } = context;
  const [acting, found] = await Promise.all([
    actingFor(context, 'manage'),
    findAppointment(sql, site.id, args.appointment_id),
  ]);
  if ('status' in acting) return acting;
  const own = await findOwn(context, acting, found);
  if (!own) return notFound(context);
  const late = lateTerms(context, own.visit);
  const { fees } = late ? await recall(sql, site.id, call.id) : {};
  const chosen: Cancel = { scope: (own.visit.series_id && args.scope) || 'one', terms: fees?.[own.visit.id] };

  const result = await context.once(async (transaction) => {
    const { visit, isHeld } = await lockOwn(context, transaction.sql, acting, own.visit, chosen);
    // One that the owner has cancelled already is what the caller wants.
    if (!visit || !(visit.status === 'cancelled' || isComing(visit, now))) return notFound(context);
    if (late && !chosen.terms) {
      transaction.include(remember(transaction.sql, site.id, call.id, { fees: { ...fees, [visit.id]: late } }, now));
      const instruction = 'Nothing has changed yet. If they still want to cancel, use delete_event again.';
      return { status: 'terms', say: sentences(late, phrases.booking.stillCancel), instruction };
    }
    const isAll = chosen.scope === 'following';
    if (isHeld && (visit.status === 'booked' || isAll)) return HELD;
    await makeCancel(new Changes(context, transaction, 'call', countedAs(context, acting)), visit, chosen);
    const said = phrases.booking.cancelled(visitOf(context, visit, isAll, own.other));
    const say = sentences(said, visit.series_id && !isAll && phrases.booking.othersStand, phrases.booking.anythingElse);
    return { status: 'cancelled', for: own.other ?? acting.person.name, say, instruction: '' };
  });
  return result.status === 'held' ? hold(context, acting, own.visit, chosen) : result;
}

/** Makes a change that was held, now that the caller has given a code or the owner has agreed. */
export function makeHeldChange(context: Context, { kind, appointment_id, detail }: AppointmentChange): Promise<void> {
  const { site, now, callId } = context;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    await lockDiary(sql, site.id);
    const visit = existing(await lockAppointment(sql, site.id, appointment_id), 'appointment');
    const changes = new Changes(context, transaction, callId ? 'call' : 'owner');
    if (kind === 'cancel' && (visit.status === 'cancelled' || visit.status === 'booked')) {
      await makeCancel(changes, visit, cancelChosen.parse(detail));
      return;
    }
    if (!isComing(visit, now)) throw new Failure('conflict', 'That appointment is over, or was cancelled.');
    if (!('start' in detail)) {
      await relocate(changes, visit, placeChosen.parse(detail));
      return;
    }
    const chosen = moveChosen.parse(detail);
    const moved = await changes.move(visit, await workOfMove(context, sql, visit, chosen), chosen.start, chosen.place);
    if (typeof moved === 'string') throw new Failure('conflict', 'The time that was asked for is no longer free.');
  });
}
