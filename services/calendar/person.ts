import type { Findings, Person, Sought } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { Changes } from './changes.ts';
import { isComing } from './ledger.ts';
import { appointmentsOf, findAppointments } from './sql/appointments.ts';
import { forgetCalls } from './sql/call-memory.ts';
import { eraseHistory, historyOf } from './sql/history.ts';
import { lockDiary } from './sql/locks.ts';
import { appointmentsNaming, blankTitles } from './sql/person.ts';
import { deleteSeries, saveSeries, seriesOf } from './sql/series.ts';

export async function previewErasure({ sql, site, now }: Context, { person, clues }: Sought): Promise<Findings> {
  const { customer_id } = person;
  const all = await appointmentsOf(sql, site.id, customer_id ? [customer_id] : []);
  const theirs = all.filter((each) => each.customer_id === customer_id);
  const naming = clues.name ? await appointmentsNaming(sql, site.id, clues.name) : [];
  return {
    goes: { appointments: theirs.length },
    cancelled: theirs
      .filter((each) => isComing(each, now))
      .map(({ id, service, start_time }) => ({ id, service, start_time })),
    maybe: naming
      .filter((each) => each.customer_id !== customer_id)
      .map((each) => ({
        kind: 'appointment',
        id: each.id,
        link: 'named',
        at: each.start_time,
        about: `The title and notes of another customer's appointment, "${each.service}"`,
      })),
  };
}

export function erasePerson(context: Context, person: Person): Promise<Record<string, number>> {
  const site = context.site.id;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    await lockDiary(sql, site);
    await eraseWork(sql, site, person);
    const ids = person.customer_id ? [person.customer_id] : [];
    const { appointment_ids: included = [] } = person;
    const listed = context.site.reception?.services.map(({ id }) => id) ?? [];
    await blankTitles(sql, site, { customerIds: ids, ids: included, listed });
    const isTheirs = ({ customer_id }: { customer_id: string | null }): boolean => ids.includes(customer_id ?? '');
    const [all, series] = await Promise.all([appointmentsOf(sql, site, ids), seriesOf(sql, site, ids)]);
    const appointments = all.filter(isTheirs);
    const changes = new Changes(context, transaction, 'erasure');
    changes.erase(appointments);
    await deleteSeries(
      sql,
      site,
      series.filter(isTheirs).map(({ id }) => id),
    );
    // What they booked for others stays, without them.
    const forOthers = all.filter((each) => !isTheirs(each));
    changes.write(forOthers.map((was) => ({ was, row: { ...was, booked_by: null, call_id: null } })));
    for (const each of series) if (!isTheirs(each)) await saveSeries(sql, { ...each, booked_by: null });
    // Another customer's appointment that names them loses only its words.
    const naming = await findAppointments(sql, site, included);
    changes.write(naming.map((was) => ({ was, row: { ...was, notes: null } })));
    const callIds = [...person.call_ids, ...forOthers.flatMap(({ call_id }) => call_id ?? [])];
    await eraseHistory(sql, site, {
      appointmentIds: [...appointments.map(({ id }) => id), ...included],
      callIds,
      phones: [...person.phones, ...ids],
    });
    await forgetCalls(sql, site, [...callIds, ...appointments.flatMap(({ call_id }) => call_id ?? [])]);
    const cancelled = appointments.filter((each) => isComing(each, context.now));
    return { appointments: appointments.length, appointments_cancelled: cancelled.length };
  });
}

export async function exportPerson(
  { sql, site }: Context,
  { customer_id }: Person,
): Promise<Record<string, unknown[]>> {
  const ids = customer_id ? [customer_id] : [];
  const isTheirs = (row: { customer_id: string | null }): boolean => row.customer_id === customer_id;
  const rows = (await appointmentsOf(sql, site.id, ids)).filter(isTheirs);
  const series = (await seriesOf(sql, site.id, ids)).filter(isTheirs);
  return {
    appointments: rows.map(({ site: _site, import_key: _key, booked_by: _other, ...held }) => held),
    series: series.map(({ site: _site, booked_by: _other, ...held }) => held),
    appointment_history: await historyOf(
      sql,
      site.id,
      rows.map(({ id }) => id),
    ),
  };
}
