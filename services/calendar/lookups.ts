// What other services ask of the calendar.
import type { z } from 'zod';
import type * as contract from '#libs/contracts/calendar.ts';
import { MOST_NOTES } from '#libs/contracts/calendar.ts';
import type { Period } from '#libs/contracts/fields.ts';
import { languageAt, PHRASES } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import { contactsOf } from '#libs/service/people.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { crewOf } from './bookable-services.ts';
import { isComing, Ledger, windowOf } from './ledger.ts';
import { annotateSeries } from './series.ts';
import {
  comingAppointments,
  countMadeBetween,
  findAppointment,
  lastVisit,
  lockAppointment,
  visitsFrom,
} from './sql/appointments.ts';
import { type CallChange, callChanges } from './sql/history.ts';
import { lockDiary } from './sql/locks.ts';
import { ownedBy } from './tools/caller.ts';
import { spokenAppointment, visitOf } from './tools/say.ts';

const MOST_IN_NOTES = 20;

export async function history(
  context: Context,
  { customer_id }: { customer_id: string },
): Promise<z.input<typeof contract.customerHistory.reply>> {
  const { sql, site, now } = context;
  const [last, all] = await Promise.all([
    lastVisit(sql, site.id, customer_id, now),
    comingAppointments(sql, site.id, [customer_id], now, 'next'),
  ]);
  const coming = all.slice(0, MOST_IN_NOTES);
  const others = await contactsOf(
    context,
    coming.filter((each) => each.customer_id !== customer_id),
  );
  const voice = { site, now, phrases: PHRASES[languageAt(site)] };
  const before = last && visitOf(voice, last, false);
  return {
    last_service: before?.service ?? null,
    last_staff: before?.staff,
    upcoming: coming.map((each) => spokenAppointment(voice, each, others.get(each.customer_id)?.name)),
  };
}

export function changesOnCall(
  { sql, site }: Context,
  calls: { call_id: string }[],
): Promise<{ changes: CallChange[] }[]> {
  const ids = calls.map(({ call_id }) => call_id);
  return callChanges(sql, site.id, ids);
}

export async function appointmentState(
  { sql, site }: Context,
  { id }: { id: string },
): Promise<z.input<typeof contract.appointmentState.reply>> {
  const found = await findAppointment(sql, site.id, id);
  if (!found) return { appointment: null };
  const { customer_id, service, start_time, end_time, status, revision, address, notes } = found;
  const promised = {
    window: windowOf(found),
    staff: (site.reception && crewOf(site.reception, found))?.by_name ? found.crew : undefined,
  };
  return {
    appointment: { customer_id, service, start_time, end_time, status, revision, address, notes, ...promised },
  };
}

export async function laterVisits(
  { sql, site }: Context,
  { id }: { id: string },
): Promise<z.input<typeof contract.laterVisits.reply>> {
  const first = await findAppointment(sql, site.id, id);
  const rows = first?.series_id ? await visitsFrom(sql, site.id, first.series_id, first.start_time) : [];
  const visits = rows
    .filter((row) => row.id !== id)
    .map((row) => {
      const { start, end } = windowOf(row) ?? { start: row.start_time, end: row.end_time };
      return { id: row.id, start, end, status: row.status, revision: row.revision, address: row.address };
    });
  return { visits };
}

export async function countBookings({ sql, site }: Context, { from, until }: Period): Promise<{ bookings: number }> {
  return { bookings: await countMadeBetween(sql, site.id, from, until) };
}

/** The appointment that a message is about, when it names none: the only one, or the only one within a day. */
async function meantByMessage({ sql, site, now }: Context, customerIds: string[]): Promise<string | undefined> {
  const coming = await comingAppointments(sql, site.id, customerIds, now, 'next');
  const likely = coming.length > 1 ? coming.filter(({ start_time }) => +start_time - +now < DAY_MS) : coming;
  return likely.length === 1 ? likely[0]?.id : undefined;
}

export async function attachMessage(
  context: Context,
  { appointment_id, customer_ids, message, scope }: z.output<typeof contract.attachMessage.request>,
): Promise<{ appointment_id: string | null }> {
  const id = appointment_id ?? (await meantByMessage(context, customer_ids));
  if (!id) return { appointment_id: null };
  return context.transaction(async (transaction) => {
    if (scope === 'following') transaction.include(lockDiary(transaction.sql, context.site.id));
    const visit = ownedBy({ customer_ids }, await lockAppointment(transaction.sql, context.site.id, id));
    if (!visit || !isComing(visit, context.now)) return { appointment_id: null };
    const noted = (notes: string | null): string | null => {
      const longer = [notes, message].filter(Boolean).join('\n');
      return notes?.includes(message) || longer.length > MOST_NOTES ? notes : longer;
    };
    const notes = noted(visit.notes);
    if (!notes?.includes(message)) return { appointment_id: null };
    // It stays out of the history, so that a change made on the same call can still be undone.
    const ledger = new Ledger(context, transaction, 'call');
    if (scope === 'following' && visit.series_id) await annotateSeries(ledger, visit, noted);
    else if (notes !== visit.notes) ledger.save(visit, { notes }, { routine: true });
    return { appointment_id: id };
  });
}
