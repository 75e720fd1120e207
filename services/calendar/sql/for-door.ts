import type { Sql } from '#libs/db/sql.ts';
import type { Appointment } from './appointments.ts';

export function bookedDuring(
  sql: Sql,
  site: string,
  from: Date,
  until: Date,
): Promise<(Pick<Appointment, 'id' | 'revision' | 'start_time' | 'end_time'> & { customer_id: string })[]> {
  return sql.rows`
    select id, customer_id, revision, start_time, end_time from appointments
    where same_site_by_hash(site, ${site}) and status = 'booked' and customer_id is not null
      and tstzrange(start_time, free_at) && tstzrange(${from}, ${until})`;
}
