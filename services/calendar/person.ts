import type { Person } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { Changes, isComing } from './changes.ts';
import { lockAppointmentsOf } from './sql/appointments.ts';
import { deleteCallChanges } from './sql/call-changes.ts';
import { deleteMergesInto } from './sql/merges.ts';

export function erasePerson(context: Context, person: Person): Promise<Record<string, number>> {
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
    for (const each of appointments) changes.erase(each);
    const cancelled = appointments.filter((each) => isComing(each, context.now));
    return { appointments: appointments.length, appointments_cancelled: cancelled.length };
  });
}

export async function exportPerson(
  { sql, site }: Context,
  { customer_id }: Person,
): Promise<Record<string, unknown[]>> {
  const rows = await lockAppointmentsOf(sql, site.id, customer_id ? [customer_id] : []);
  return { appointments: rows.map(({ site: _site, import_key: _key, ...held }) => held) };
}
