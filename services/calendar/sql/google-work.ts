import type { Sql } from '#libs/db/sql.ts';
import type { Span } from '../google/events.ts';
import type { Appointment } from './appointments.ts';

export type Coming = Span & Pick<Appointment, 'id' | 'status' | 'crew_id' | 'customer_id' | 'revision'>;

/** Some crews' appointments that are not over, cancelled ones too. */
export function comingForCrews(sql: Sql, site: string, crewIds: string[], now: Date): Promise<Coming[]> {
  return sql.rows`
    select id, status, crew_id, customer_id, revision, start_time as start, end_time as end from appointments
    where site collate "C" = ${site} and start_time > ${now}::timestamptz - interval '2 days' and end_time > ${now} and crew_id = any(${crewIds})`;
}

export function whoIsBooked(
  sql: Sql,
  site: string,
  { start, end }: Span,
): Promise<Pick<Coming, 'crew_id' | 'customer_id'>[]> {
  return sql.rows`
    select crew_id, customer_id from appointments
    where same_site_by_hash(site, ${site})
      and status <> 'cancelled' and tstzrange(start_time, free_at) && tstzrange(${start}, ${end})
      and end_time > ${start}`;
}
