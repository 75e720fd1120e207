// What other services ask of the calendar.
import type { z } from 'zod';
import type * as contract from '#libs/contracts/calendar.ts';
import type { Period } from '#libs/contracts/fields.ts';
import type { Context } from '#libs/service/context.ts';
import { comingAppointments, countMadeBetween, findAppointment, lastService } from './sql/appointments.ts';
import { type CallChange, callChanges } from './sql/call-changes.ts';
import { type SpokenAppointment, speakAppointment } from './tools/speak.ts';

export async function history(
  { sql, site, now }: Context,
  { customer_id }: { customer_id: string },
): Promise<{ last_service: string | null; upcoming: SpokenAppointment[] }> {
  const [last_service, coming] = await Promise.all([
    lastService(sql, site.id, customer_id, now),
    comingAppointments(sql, site.id, customer_id, now),
  ]);
  return { last_service, upcoming: coming.map((each) => speakAppointment(each, site.timezone)) };
}

export async function changesOnCall(
  { sql, site }: Context,
  { call_id }: { call_id: string },
): Promise<{ changes: CallChange[] }> {
  return { changes: await callChanges(sql, site.id, call_id) };
}

export async function appointmentState(
  { sql, site }: Context,
  { id }: { id: string },
): Promise<z.input<typeof contract.appointmentState.reply>> {
  const found = await findAppointment(sql, site.id, id);
  if (!found) return { appointment: null };
  const { customer_id, service, start_time, status, revision } = found;
  return { appointment: { customer_id, service, start_time, status, revision } };
}

export async function countBookings({ sql, site }: Context, { from, until }: Period): Promise<{ bookings: number }> {
  return { bookings: await countMadeBetween(sql, site.id, from, until) };
}
