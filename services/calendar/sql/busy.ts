import type { Sql } from '#libs/db/sql.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import type { Busy } from '../rules.ts';

/** Appointments with their buffers, and time off, that touch a range. */
export function busyBetween(sql: Sql, site: string, from: Date, until: Date, exceptId = ''): Promise<Busy[]> {
  return sql.rows<Busy>`
    select crew, date_part('epoch', start_time) * 1000 as start, date_part('epoch', free_at) * 1000 as end
    from appointments
    where site = ${site} and status <> 'cancelled' and id <> ${exceptId}
      and tstzrange(start_time, free_at) && tstzrange(${from}, ${until})
    union all
    select crew, date_part('epoch', start_time) * 1000, date_part('epoch', end_time) * 1000
    from time_off
    where site = ${site} and end_time > ${from} and start_time < ${until}`;
}

/**
 * Locks the site's crews for each day that the spans touch, until the transaction ends. Two jobs that overlap share a
 * day, so they take turns, while bookings for other days go on. Taking the days in order rules out deadlock.
 */
export async function lockDays(sql: Sql, site: string, spans: [start: number, end: number][]): Promise<void> {
  const days = new Set<number>();
  for (const [start, end] of spans) for (let day = Math.floor(start / DAY_MS); day * DAY_MS < end; day++) days.add(day);
  await sql.run`
    select pg_advisory_xact_lock(hashtext(current_schema() || ${site}), day)
    from unnest(${[...days].sort((a, b) => a - b)}::int[]) as day`;
}
