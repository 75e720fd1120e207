import type { Sql } from '#libs/db/sql.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';
import type { Busy } from '../rules.ts';

type Span = [start: number, end: number];

const PERIOD_MS = 30 * MINUTE_MS;

/** Appointments with their buffers, and time off, that touch a range. Crews that are busy alike share a row. */
export function busyBetween(sql: Sql, site: string, from: Date, until: Date, exceptId = ''): Promise<Busy[]> {
  return sql.rows<Busy>`
    select json_agg(crew) as crews, date_part('epoch', start_time) * 1000 as start, date_part('epoch', free_at) * 1000 as end
    from appointments
    where same_site_by_hash(site, ${site})
      and status <> 'cancelled' and id <> ${exceptId}
      and tstzrange(start_time, free_at) && tstzrange(${from}, ${until})
    group by start_time, free_at
    union all
    select json_build_array(crew), date_part('epoch', start_time) * 1000, date_part('epoch', end_time) * 1000
    from time_off
    where site = ${site} and end_time > ${from} and start_time < ${until}`;
}

/** The numbers of the fixed periods that spans touch. Locks are always taken in this order, which rules out deadlock. */
function periodsOf(spans: Span[], length: number): number[] {
  const periods = new Set<number>();
  for (const [start, end] of spans) for (let at = Math.floor(start / length); at * length < end; at++) periods.add(at);
  return [...periods].sort((a, b) => a - b);
}

/**
 * Locks the site's crews for a span, until the transaction ends. Two jobs that overlap share a half hour, so they take
 * turns while other bookings go on.
 */
export async function lockSpan(sql: Sql, site: string, span: Span): Promise<void> {
  await sql.run`
    select pg_advisory_xact_lock_shared(hashtext(${`days ${site}`}), day)
    from unnest(${periodsOf([span], DAY_MS)}::int[]) as day
    union all
    select pg_advisory_xact_lock(hashtext(${`periods ${site}`}), period)
    from unnest(${periodsOf([span], PERIOD_MS)}::int[]) as period`;
}

/** The same by whole days, for more or longer spans than Postgres has locks for. */
export async function lockDays(sql: Sql, site: string, spans: Span[]): Promise<void> {
  await sql.run`
    select pg_advisory_xact_lock(hashtext(${`days ${site}`}), day) from unnest(${periodsOf(spans, DAY_MS)}::int[]) as day`;
}
