import type { Site } from '#libs/config/site.ts';
import type { Findings, Person, Sought } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { Changes } from './changes.ts';
import { isComing } from './ledger.ts';
import { type Appointment, appointmentsOf, findAppointments } from './sql/appointments.ts';
import { forgetCalls } from './sql/call-memory.ts';
import { eraseHistory, forgetNotes, historyOf } from './sql/history.ts';
import { lockDiary } from './sql/locks.ts';
import { appointmentsNaming, blankSeries, blankTitles, withSameWords } from './sql/person.ts';
import { deleteSeries, saveSeries, seriesOf } from './sql/series.ts';

function listedServices({ reception }: Site): string[] {
  return reception?.services.map(({ id }) => id) ?? [];
}

export async function previewErasure({ sql, site, now }: Context, { person, clues }: Sought): Promise<Findings> {
  const { customer_id } = person;
  const all = await appointmentsOf(sql, site.id, customer_id ? [customer_id] : []);
  const theirs = all.filter((each) => each.customer_id === customer_id);
  const naming = clues.name ? await appointmentsNaming(sql, site.id, clues.name, listedServices(site)) : [];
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
        parts: each.parts,
        about: `The ${each.parts.join(' and ')} of another customer's ${each.series_id ? 'series' : 'appointment'}, "${each.service}"`,
      })),
  };
}

/** Another customer's appointment loses only the words that name the person. */
async function clearWords(changes: Changes, { named_in = [] }: Person): Promise<void> {
  const { sql } = changes;
  const site = changes.context.site.id;
  const visitsWith = (part: 'title' | 'notes'): Promise<Appointment[]> => {
    const ids = named_in.filter(({ parts }) => parts.includes(part)).map(({ id }) => id);
    return withSameWords(sql, site, ids, part);
  };
  const titled = (await visitsWith('title')).map(({ id }) => id);
  const noted = (await visitsWith('notes')).map(({ id }) => id);
  await blankSeries(sql, site, titled, noted);
  await blankTitles(sql, site, { customerIds: [], ids: titled, listed: [] });
  await forgetNotes(sql, site, noted);
  // Each is written, so that Google's copy follows.
  const visits = await findAppointments(sql, site, [...new Set([...titled, ...noted])]);
  changes.write(visits.map((was) => ({ was, row: noted.includes(was.id) ? { ...was, notes: null } : was })));
}

export function erasePerson(context: Context, person: Person): Promise<Record<string, number>> {
  const site = context.site.id;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    await lockDiary(sql, site);
    await eraseWork(sql, site, person);
    const ids = person.customer_id ? [person.customer_id] : [];
    await blankTitles(sql, site, { customerIds: ids, ids: [], listed: listedServices(context.site) });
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
    await clearWords(changes, person);
    const callIds = [...person.call_ids, ...forOthers.flatMap(({ call_id }) => call_id ?? [])];
    await eraseHistory(sql, site, {
      appointmentIds: appointments.map(({ id }) => id),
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
