import type { AppointmentStatus, SkipReason } from '#libs/contracts/calendar.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Repeat } from '#libs/time/repeats.ts';
import type { Span } from '../timetable.ts';
import { asRanges } from './busy.ts';
import { shareDiary } from './locks.ts';

// `same_site_by_hash` and `site collate "C"` each reach one index on the site. The first migration says why.

export type Source = 'call' | 'owner' | 'google' | 'import';

/** A rule that an appointment breaks. */
export type Breach = 'crew_gone' | 'service_gone' | 'wrong_crew' | 'hours' | SkipReason;

export interface Appointment {
  site: string;
  id: string;
  status: AppointmentStatus;
  customer_id: string | null;
  booked_by: string | null;
  service_id: string;
  service: string;
  crew_id: string;
  crew: string;
  start_time: Date;
  end_time: Date;
  free_at: Date;
  window_start: Date | null;
  window_end: Date | null;
  clashes: boolean;
  accepted: Breach[];
  series_id: string | null;
  repeat: Repeat | null;
  on_pattern: boolean;
  skipped: SkipReason | null;
  address: string | null;
  address_flag: string | null;
  notes: string | null;
  answers: { question: string; answer: string }[];
  terms: string[];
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

/** Writes back rows that were read with a lock. */
export async function saveAppointments(sql: Sql, site: string, rows: Appointment[]): Promise<void> {
  await sql.run`
    update appointments set
      (status, customer_id, booked_by, crew_id, crew, start_time, end_time, free_at, window_start, window_end, clashes,
        accepted, repeat, on_pattern, skipped, address, address_flag, notes, answers, terms, call_id, import_key, revision,
        updated_at) = (
      select status, customer_id, booked_by, crew_id, crew, start_time, end_time, free_at, window_start, window_end, clashes,
        accepted, repeat, on_pattern, skipped, address, address_flag, notes, answers, terms, call_id, import_key, revision,
        updated_at
      from jsonb_populate_record(
        null::appointments, ${JSON.stringify(Object.fromEntries(rows.map((row) => [row.id, row])))}::jsonb -> appointments.id))
    where site = ${site} and id = any(${rows.map(({ id }) => id)})`;
}

export function findAppointment(sql: Sql, site: string, id: string): Promise<Appointment | undefined> {
  return sql.first`select * from appointments where site = ${site} and id = ${id}`;
}

export function findAppointments(sql: Sql, site: string, ids: string[]): Promise<Appointment[]> {
  return sql.rows`select * from appointments where site = ${site} and id = any(${ids}) order by start_time, id`;
}

export function lockAppointment(sql: Sql, site: string, id: string): Promise<Appointment | undefined> {
  return readUnderLock(
    shareDiary(sql, site),
    () => sql.first`select * from appointments where site = ${site} and id = ${id} for update`,
  );
}

/** The live bookings that a call has already made for this customer and service, at a start or in its window. */
export function lockTwins(
  sql: Sql,
  site: string,
  twin: { call_id: string; customer_id: string; service_id: string; start: Date },
): Promise<Appointment[]> {
  return sql.rows`
    select * from appointments
    where site = ${site} and customer_id = ${twin.customer_id} and call_id = ${twin.call_id}
      and service_id = ${twin.service_id} and status = 'booked'
      and (start_time = ${twin.start} or (window_start <= ${twin.start} and ${twin.start} < window_end))
    for update`;
}

// More than this is no use on the phone.
const MOST_COMING = 500;

/** Some customers' coming appointments, and those that they booked for others. Of a series, only the next will often do. */
export function comingAppointments(
  sql: Sql,
  site: string,
  customerIds: string[],
  now: Date,
  visits: 'next' | 'all',
): Promise<Appointment[]> {
  return sql.rows`
    select (job).* from (
      select appointments as job, start_time, series_id, row_number() over (partition by series_id order by start_time) as turn
      from appointments
      where site = ${site} and (customer_id = any(${customerIds}) or booked_by = any(${customerIds}))
        and status = 'booked' and greatest(end_time, window_end) > ${now}
    ) as coming
    where ${visits === 'all'} or series_id is null or turn = 1
    order by start_time limit ${MOST_COMING}`;
}

/** The crew of a customer's last visit, or of their next if they have had none. */
export async function lastCrew(sql: Sql, site: string, customerId: string, now: Date): Promise<string | undefined> {
  const row = await sql.first<{ crew_id: string }>`
    select crew_id from appointments
    where site = ${site} and customer_id = ${customerId} and status in ('booked', 'done')
    order by start_time > ${now}, greatest(start_time - ${now}, ${now} - start_time) limit 1`;
  return row?.crew_id;
}

// Enough to find a neighbour, however many crews there are.
const MOST_ADDRESSES = 100;

/** Where some crews work in a range, the jobs nearest to a moment first. */
export function addressesOfCrews(
  sql: Sql,
  site: string,
  crewIds: string[],
  { from, until, near }: { from: Date; until: Date; near: Date },
): Promise<{ crew_id: string; address: string }[]> {
  return sql.rows`
    select crew_id, address from appointments
    where same_site_by_hash(site, ${site}) and status <> 'cancelled'
      and tstzrange(start_time, free_at) && tstzrange(${from}, ${until}) and array_position(${crewIds}::text[], crew_id) > 0
      and address is not null
    order by greatest(start_time - ${near}, ${near} - start_time) limit ${MOST_ADDRESSES}`;
}

export function visitsFrom(sql: Sql, site: string, seriesId: string, from: Date): Promise<Appointment[]> {
  return sql.rows`
    select * from appointments where site = ${site} and series_id = ${seriesId} and start_time >= ${from}
    order by start_time, id`;
}

/** Marks a series' visits as not where its pattern puts them, before the pattern changes. */
export async function leavePattern(sql: Sql, site: string, seriesId: string): Promise<void> {
  await sql.run`update appointments set on_pattern = false where site = ${site} and series_id = ${seriesId} and on_pattern`;
}

/** The ids of the visits of any series that touch some spans. */
export async function visitsDuring(sql: Sql, site: string, spans: Span[], crewId?: string | null): Promise<string[]> {
  const rows = await sql.rows<{ id: string }>`
    select distinct id from unnest(${asRanges(spans)}::tstzrange[]) as span, lateral (
      select id from appointments
      where same_site_by_hash(site, ${site}) and status <> 'cancelled' and tstzrange(start_time, free_at) && span
        and on_pattern and crew_id = coalesce(${crewId}, crew_id)
      offset 0
    ) as visits`;
  return rows.map(({ id }) => id);
}

export async function skippedVisits(sql: Sql, site: string, reason: SkipReason, after: Date): Promise<string[]> {
  const rows = await sql.rows<{ id: string }>`
    select id from appointments where site = ${site} and skipped = ${reason} and start_time > ${after}`;
  return rows.map(({ id }) => id);
}

export function lastVisit(sql: Sql, site: string, customerId: string, now: Date): Promise<Appointment | undefined> {
  return sql.first`
    select * from appointments
    where site = ${site} and customer_id = ${customerId} and start_time <= ${now}
      and (status = 'done' or (status = 'booked' and end_time <= ${now}))
    order by start_time desc limit 1`;
}

/** What decides whether an appointment is in conflict with the rules. */
export type Standpoint = Pick<
  Appointment,
  'id' | 'status' | 'skipped' | 'accepted' | 'service_id' | 'service' | 'crew_id' | 'crew' | 'start_time' | 'end_time'
>;

/** Appointments that differ in nothing of that but their crews, whose ids are given. */
export type Alike = Omit<Standpoint, 'id' | 'crew_id' | 'crew'> & { crews: string[] };

/** All that are booked or skipped in a range. Of the visits that keep to their pattern, only those in some spans. */
export function alikeDuring(sql: Sql, site: string, from: Date, until: Date, spans: Span[]): Promise<Alike[]> {
  return sql.rows`
    select start_time, end_time, status, skipped, accepted, service_id, service, json_agg(crew_id) as crews from (
      select * from appointments
      where same_site_by_hash(site, ${site}) and status <> 'cancelled' and not on_pattern
        and tstzrange(start_time, free_at) && tstzrange(${from}, null) and status = 'booked'
      union all
      select visits.* from unnest(${asRanges(spans)}::tstzrange[]) as span, lateral (
        select * from appointments
        where same_site_by_hash(site, ${site}) and status <> 'cancelled' and on_pattern
          and tstzrange(start_time, free_at) && span and status = 'booked'
        offset 0
      ) as visits
      union all
      select * from appointments
      where site = ${site} and skipped is not null and start_time > ${from}::timestamptz - interval '1 day'
    ) as jobs
    where end_time > ${from} and start_time < ${until}
    group by start_time, end_time, status, skipped, accepted, service_id, service`;
}

export function standpointsAt(
  sql: Sql,
  site: string,
  starts: Date[],
  [time, id]: [Date, string],
): Promise<Standpoint[]> {
  return sql.rows`
    select found.* from unnest(${starts}::timestamptz[]) as start, lateral (
      select id, status, skipped, accepted, service_id, service, crew_id, crew, start_time, end_time from appointments
      where site collate "C" = ${site} and start_time = start
      offset 0
    ) as found
    where (start_time, id) > (${time}, ${id}) order by start_time, id`;
}

/** Some customers' appointments, and those that they booked for others. */
export function appointmentsOf(sql: Sql, site: string, customerIds: string[]): Promise<Appointment[]> {
  return sql.rows`
    select * from appointments where site = ${site} and (customer_id = any(${customerIds}) or booked_by = any(${customerIds}))
    order by start_time, id`;
}

/** Those that are not cancelled and whose work, buffer aside, touches a range. */
export function appointmentsDuring(
  sql: Sql,
  site: string,
  { from, until, crewId, limit }: { from: Date; until: Date; crewId: string | null; limit: number },
): Promise<Appointment[]> {
  return sql.rows`
    select * from appointments
    where same_site_by_hash(site, ${site})
      and status <> 'cancelled' and end_time > ${from}
      and tstzrange(start_time, free_at) && tstzrange(${from}, ${until}) and crew_id = coalesce(${crewId}, crew_id)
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
      select distinct crew_id from appointments
      where same_site_by_hash(site, ${site}) and status <> 'cancelled' and id <> span.id
        and tstzrange(start_time, free_at) && tstzrange(span.start_time, span.free_at)
    ) as crews
    from json_populate_recordset(null::appointments, ${wanted}) with ordinality as span
    order by ordinality`;
  return rows.map(({ crews }) => crews);
}

/** The ids of the visits whose crew has other work then. Appointments that are `leaving` do not count. */
export async function takenVisits(
  sql: Sql,
  site: string,
  visits: Appointment[],
  leaving: string[],
): Promise<Set<string>> {
  const wanted = JSON.stringify(
    visits.map(({ id, crew_id, start_time, free_at }) => ({ id, crew_id, start_time, free_at })),
  );
  const rows = await sql.rows<{ id: string }>`
    select id from json_to_recordset(${wanted}) as visit (id text, crew_id text, start_time timestamptz, free_at timestamptz)
    where (
      select true from appointments
      where same_site_by_hash(site, ${site}) and status <> 'cancelled' and crew_id = visit.crew_id
        and tstzrange(start_time, free_at) && tstzrange(visit.start_time, visit.free_at)
        and id <> visit.id and id <> all(${leaving})
      limit 1
    )`;
  return new Set(rows.map(({ id }) => id));
}

export async function countMadeBetween(sql: Sql, site: string, from: Date, until: Date): Promise<number> {
  const { count } = await sql.one<{ count: number }>`
    select count(distinct coalesce(series_id, id)) from appointments
    where site = ${site} and created_at >= ${from} and created_at < ${until} and source in ('call', 'owner')`;
  return count;
}

export interface Listing {
  from: Date;
  until: Date;
  /** The start and id that the page begins after. */
  after: [Date, string];
  customerId?: string;
  seriesId?: string;
  statuses: AppointmentStatus[];
  order: 'asc' | 'desc';
  limit: number;
}

/** One statement for each way through an index, since a prepared statement has one plan. */
export function appointmentsAfter(sql: Sql, site: string, listing: Listing): Promise<Appointment[]> {
  const { from, until, customerId, seriesId, statuses, order, limit } = listing;
  const [time, id] = listing.after;
  if (customerId || seriesId) {
    const sign = order === 'asc' ? 1 : -1;
    return sql.rows`
      with theirs as materialized (
        select * from appointments where site = ${site} and (customer_id = ${customerId} or series_id = ${seriesId})
      )
      select * from theirs
      where status = any(${statuses}) and start_time >= ${from} and start_time < ${until}
        and (customer_id <> ${customerId} or coalesce(series_id, '') <> ${seriesId}) is not true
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

/** Those of these keys whose rows were imported before, wherever their appointments are now. */
export async function importedKeys(sql: Sql, site: string, keys: string[]): Promise<string[]> {
  const rows = await sql.rows<{ key: string }>`
    select key from unnest(${keys}::text[]) as key
    where (select true from appointments where site = ${site} and import_key = key)`;
  return rows.map(({ key }) => key);
}

/** The appointments that these customers have at these times. */
export function startingWith(
  sql: Sql,
  site: string,
  sought: Pick<Appointment, 'customer_id' | 'start_time'>[],
): Promise<Appointment[]> {
  return sql.rows`
    select found.* from json_to_recordset(${JSON.stringify(sought)}) as job (customer_id text, start_time timestamptz), lateral (
      select * from appointments
      where site = ${site} and customer_id = job.customer_id and start_time = job.start_time
      offset 0) as found
    where status <> 'cancelled'`;
}

/** Of the columns by which an import finds work, as the rest take long. */
export async function refreshStatistics(sql: Sql): Promise<void> {
  await sql.run`analyze (skip_locked) appointments (site, customer_id, start_time, status), series (site, customer_id)`;
}
