import type { Sql } from '#libs/db/sql.ts';
import type { PassRow } from '../rules/pass.ts';

export interface Appointment {
  id: string;
  customer_id: string;
  revision: number;
  start_time: Date;
  end_time: Date;
  cancelled: boolean;
}

/** A fact that comes late changes nothing. */
export async function saveAppointments(sql: Sql, site: string, appointments: Appointment[]): Promise<void> {
  await sql.run`
    insert into appointments (site, id, customer_id, revision, start_time, end_time, cancelled)
    select ${site}, id, customer_id, revision, start_time, end_time, cancelled
    from json_populate_recordset(null::appointments, ${JSON.stringify(appointments)}) order by id
    on conflict (site, id) do update
    set (customer_id, revision, start_time, end_time, cancelled)
      = (excluded.customer_id, excluded.revision, excluded.start_time, excluded.end_time, excluded.cancelled)
    where appointments.revision < excluded.revision`;
}

/** One appointment, or all that start before a moment. */
export function findAppointments(
  sql: Sql,
  site: string,
  which: { id?: string; before?: Date },
): Promise<Appointment[]> {
  if (which.id) return sql.rows`select * from appointments where site = ${site} and id = ${which.id}`;
  return sql.rows`select * from appointments where site = ${site} and start_time < ${which.before}`;
}

export function findTheirPasses(sql: Sql, site: string, ids: string[]): Promise<PassRow[]> {
  return sql.rows`select * from passes where site = ${site} and appointment_id = any(${ids})`;
}

export async function appointmentIdsOf(sql: Sql, site: string, customerIds: string[]): Promise<string[]> {
  const rows = await sql.rows<{
    id: string;
  }>`select id from appointments where site = ${site} and customer_id = any(${customerIds})`;
  return rows.map(({ id }) => id);
}

export async function moveCustomer(sql: Sql, site: string, from: string, into: string): Promise<void> {
  await sql.run`
    with their_passes as (update passes set customer_id = ${into} where site = ${site} and customer_id = ${from}),
         their_visits as (update visits set customer_id = ${into} where site = ${site} and customer_id = ${from})
    update appointments set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
}

/** Those of some customers, and those behind some passes. A blank row stays, or the calendar would bring them back. */
export async function blankAppointmentsOf(
  sql: Sql,
  site: string,
  customerIds: string[],
  passIds: string[],
): Promise<void> {
  await sql.run`
    update appointments set cancelled = true, customer_id = '' where site = ${site}
      and (customer_id = any(${customerIds}) or id in (select appointment_id from passes where id = any(${passIds})))`;
}

/** Their passes go too: the log keeps who came. */
export async function deleteEndedAppointments(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`
    with ended as (delete from appointments where site = ${site} and end_time < ${before} returning id)
    delete from passes where site = ${site} and appointment_id in (select id from ended)`;
}
