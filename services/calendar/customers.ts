import { rememberAddress } from '#libs/contracts/identity.ts';
import type { Person } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { Changes, isComing } from './changes.ts';
import { comingAppointments, lastService, lockAppointmentsOf } from './sql/appointments.ts';
import { deleteCallChanges } from './sql/call-changes.ts';
import { deleteMergesInto, recordMerge, survivorOf } from './sql/merges.ts';
import { type SpokenAppointment, speakAppointment } from './tools/speak.ts';

export async function historyOf(
  { sql, site, now }: Context,
  customerId: string,
): Promise<{ last_service: string | null; upcoming: SpokenAppointment[] }> {
  const [last_service, coming] = await Promise.all([
    lastService(sql, site.id, customerId, now),
    comingAppointments(sql, site.id, customerId, now),
  ]);
  return { last_service, upcoming: coming.map((each) => speakAppointment(each, site.timezone)) };
}

/** The booking is made and holds the address, so a failure here must neither undo it nor hold up the reply. */
export async function keepAddress(context: Context, customer_id: string, address: string): Promise<void> {
  await context
    .within(500)
    .ask(rememberAddress, { customer_id, address })
    .catch((err) => context.log.warn({ err }, 'A new address was not put on file'));
}

export function followMerge(context: Context, customerId: string, into: string): Promise<void> {
  const site = context.site.id;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    await sql.lock(`merges ${site}`);
    await recordMerge(sql, site, customerId, into);
    const customer_id = await survivorOf(sql, site, into);
    const changes = new Changes(context, transaction, 'owner');
    for (const each of await lockAppointmentsOf(sql, site, [customerId])) await changes.amend(each, { customer_id });
  });
}

export function erase(context: Context, person: Person): Promise<Record<string, number>> {
  const site = context.site.id;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    await eraseWork(sql, site, person);
    const ids = person.customer_id
      ? [person.customer_id, ...(await deleteMergesInto(sql, site, person.customer_id))]
      : [];
    const appointments = await lockAppointmentsOf(sql, site, ids);
    await deleteCallChanges(sql, site, [...person.call_ids, ...appointments.flatMap(({ call_id }) => call_id ?? [])]);
    const changes = new Changes(context, transaction, 'erasure');
    for (const each of appointments) await changes.erase(each);
    const cancelled = appointments.filter((each) => isComing(each, context.now));
    return { appointments: appointments.length, appointments_cancelled: cancelled.length };
  });
}

export async function exportAll({ sql, site }: Context, { customer_id }: Person): Promise<Record<string, unknown[]>> {
  const rows = await lockAppointmentsOf(sql, site.id, customer_id ? [customer_id] : []);
  return { appointments: rows.map(({ site: _site, import_key: _key, ...held }) => held) };
}
