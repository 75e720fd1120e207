import type { AppointmentStatus } from '#libs/contracts/calendar.ts';
import type { Sql } from '#libs/db/sql.ts';

// `same_site_by_hash` and `site collate "C"` each reach one index on the site. The first migration says why.

export type Source = 'call' | 'owner' | 'google' | 'import';

export interface Appointment {
  site: string;
  id: string;
  status: AppointmentStatus;
  customer_id: string | null;
  service: string;
  crew: string;
  start_time: Date;
  end_time: Date;
  free_at: Date;
  clashes: boolean;
  address: string | null;
  address_flag: string | null;
  notes: string | null;
  answers: { question: string; answer: string }[];
  source: Source;
  call_id: string | null;
  import_key: string | null;
  revision: number;
  created_at: Date;
  updated_at: Date;
}

export async function insertAppointments(sql: Sql, rows: Appointment[]): Promise<void> {
  await sql.run`insert into appointments select * from json_populate_recordset(null::appointments, ${JSON.stringify(rows)})`;
}

/** Writes back a row that was read with a lock. */
export async function saveAppointment(sql: Sql, row: Appointment): Promise<void> {
  await sql.run`
    update appointments set
      status = ${row.status}, customer_id = ${row.customer_id}, crew = ${row.crew}, start_time = ${row.start_time},
      end_time = ${row.end_time}, free_at = ${row.free_at}, clashes = ${row.clashes}, address = ${row.address},
      address_flag = ${row.address_flag}, notes = ${row.notes}, answers = ${JSON.stringify(row.answers)},
      call_id = ${row.call_id}, import_key = ${row.import_key}, revision = ${row.revision}, updated_at = ${row.updated_at}
    where site = ${row.site} and id = ${row.id}`;
}

export function findAppointment(sql: Sql, site: string, id: string): Promise<Appointment | undefined> {
  return sql.first`select * from appointments where site = ${site} and id = ${id}`;
}

export function lockAppointment(sql: Sql, site: string, id: string): Promise<Appointment | undefined> {
  return sql.first`select * from appointments where site = ${site} and id = ${id} for update`;
}

/** A live booking that a call has already made for this customer, service and time. */
export function lockTwin(
  sql: Sql,
  site: string,
  twin: { call_id: string; customer_id: string; service: string; start: Date },
): Promise<Appointment | undefined> {
  return sql.first`
    select * from appointments
    where site = ${site} and customer_id = ${twin.customer_id} and start_time = ${twin.start}
      and call_id = ${twin.call_id} and service = ${twin.service} and status = 'booked'
    for update`;
}

// More than this is no use on the phone.
const MOST_READ_OUT = 20;

export function comingAppointments(sql: Sql, site: string, customerId: string, now: Date): Promise<Appointment[]> {
  return sql.rows`
    select * from appointments
    where site = ${site} and customer_id = ${customerId} and status = 'booked' and end_time > ${now}
    order by start_time limit ${MOST_READ_OUT}`;
}

export async function lastService(sql: Sql, site: string, customerId: string, now: Date): Promise<string | null> {
  const row = await sql.first<{ service: string }>`
    select service from appointments
    where site = ${site} and customer_id = ${customerId} and start_time <= ${now}
      and (status = 'done' or (status = 'booked' and end_time <= ${now}))
    order by start_time desc limit 1`;
  return row?.service ?? null;
}

export function lockAppointmentsOf(sql: Sql, site: string, customerIds: string[]): Promise<Appointment[]> {
  return sql.rows`
    select * from appointments where site = ${site} and customer_id = any(${customerIds})
    order by start_time, id for update`;
}

/** Those that are not cancelled and whose work, buffer aside, touches a range. */
export function appointmentsDuring(
  sql: Sql,
  site: string,
  { from, until, crew, limit }: { from: Date; until: Date; crew: string | null; limit: number },
): Promise<Appointment[]> {
  return sql.rows`
    select * from appointments
    where same_site_by_hash(site, ${site})
      and status <> 'cancelled' and end_time > ${from}
      and tstzrange(start_time, free_at) && tstzrange(${from}, ${until}) and crew = coalesce(${crew}, crew)
    order by start_time, id limit ${limit}`;
}

/** For each span, the crews that have another appointment then. */
export async function crewsAtWork(
  sql: Sql,
  site: string,
  spans: Pick<Appointment, 'id' | 'start_time' | 'free_at'>[],
): Promise<string[][]> {
  const wanted = JSON.stringify(spans.map(({ id, start_time, free_at }) => ({ id, start_time, free_at })));
  const rows = await sql.rows<{ crews: string[] }>`
    select array(
      select crew from appointments
      where same_site_by_hash(site, ${site})
        and status <> 'cancelled' and id <> span.id
        and tstzrange(start_time, free_at) && tstzrange(span.start_time, span.free_at)
    ) as crews
    from json_populate_recordset(null::appointments, ${wanted}) with ordinality as span
    order by ordinality`;
  return rows.map(({ crews }) => crews);
}

export async function countMadeBetween(sql: Sql, site: string, from: Date, until: Date): Promise<number> {
  const { count } = await sql.one<{ count: number }>`
    select count(*) from appointments
    where site = ${site} and created_at >= ${from} and created_at < ${until} and source in ('call', 'owner')`;
  return count;
}

export interface Listing {
  from: Date;
  until: Date;
  /** The start and id that the page begins after. */
  after: [Date, string];
  customerId?: string;
  statuses: AppointmentStatus[];
  order: 'asc' | 'desc';
  limit: number;
}

/** One statement for each way through an index, since a prepared statement has one plan. */
export function appointmentsAfter(sql: Sql, site: string, listing: Listing): Promise<Appointment[]> {
  const { from, until, customerId, statuses, order, limit } = listing;
  const [time, id] = listing.after;
  if (customerId) {
    const sign = order === 'asc' ? 1 : -1;
    return sql.rows`
      with theirs as materialized (select * from appointments where site = ${site} and customer_id = ${customerId})
      select * from theirs
      where status = any(${statuses}) and start_time >= ${from} and start_time < ${until}
        and case when ${sign} > 0 then (start_time, id) > (${time}, ${id}) else (start_time, id) < (${time}, ${id}) end
      order by case when ${sign} > 0 then (start_time, id) end, start_time desc, id desc limit ${limit}`;
  }
  if (order === 'asc') {
    return sql.rows`
      select * from appointments
      where site collate "C" = ${site} and (start_time, id) > (${time}, ${id}) and start_time >= ${time} and start_time < ${until}
        and status = any(${statuses})
      order by start_time, id limit ${limit}`;
  }
  return sql.rows`
    select * from appointments
    where site collate "C" = ${site} and (start_time, id) < (${time}, ${id}) and start_time <= ${time} and start_time >= ${from}
      and status = any(${statuses})
    order by start_time desc, id desc limit ${limit}`;
}

/** Which of these jobs are here already: imported before, wherever they are now, or booked some other way. */
export async function alreadyKnown(
  sql: Sql,
  site: string,
  jobs: Pick<Appointment, 'import_key' | 'customer_id' | 'service' | 'start_time' | 'address'>[],
): Promise<Set<string>> {
  const rows = await sql.rows<{ import_key: string }>`
    select import_key from json_populate_recordset(null::appointments, ${JSON.stringify(jobs)}) as job
    where (select true from appointments where site = ${site} and import_key = job.import_key)
      or (
        select true from appointments
        where site = ${site} and customer_id = job.customer_id and start_time = job.start_time and service = job.service
          and status <> 'cancelled' and coalesce(address = job.address, true)
        limit 1
      )`;
  return new Set(rows.map(({ import_key }) => import_key));
}
