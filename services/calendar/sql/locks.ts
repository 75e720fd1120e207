// A transaction takes the diary's lock before any other of these, and before it locks a row. That rules out deadlock.
import type { Sql } from '#libs/db/sql.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';
import type { Span } from '../timetable.ts';

const PERIOD_MS = 30 * MINUTE_MS;

/** Has the site's whole diary alone, as a series must: it has more visits than Postgres has locks. */
export async function lockDiary(sql: Sql, site: string): Promise<void> {
  await sql.run`select pg_advisory_xact_lock(hashtext(${`diary ${site}`}), 0)`;
}

/** Waits for whoever has the whole diary, and keeps the next one waiting. */
export async function shareDiary(sql: Sql, site: string): Promise<void> {
  await sql.run`select pg_advisory_xact_lock_shared(hashtext(${`diary ${site}`}), 0)`;
}

/** The numbers of the fixed periods that spans touch, in the order in which they are locked. */
function periodsOf(spans: Span[], length: number): number[] {
  const periods = new Set<number>();
  for (const { start, end } of spans) {
    for (let at = Math.floor(start / length); at * length < end; at++) periods.add(at);
  }
  return [...periods].sort((a, b) => a - b);
}

/**
 * Locks the site's crews for a span, until the transaction ends. Two jobs that overlap share a half hour, so they take
 * turns while other bookings go on.
 */
export async function lockSpan(sql: Sql, site: string, span: Span): Promise<void> {
  await sql.run`
    select pg_advisory_xact_lock_shared(hashtext(${`diary ${site}`}), 0)
    union all
    select pg_advisory_xact_lock_shared(hashtext(${`days ${site}`}), day)
    from unnest(${periodsOf([span], DAY_MS)}::int[]) as day
    union all
    select pg_advisory_xact_lock(hashtext(${`periods ${site}`}), period)
    from unnest(${periodsOf([span], PERIOD_MS)}::int[]) as period`;
}

/** The same by whole days, for more or longer spans. */
export async function lockDays(sql: Sql, site: string, spans: Span[]): Promise<void> {
  await sql.run`
    select pg_advisory_xact_lock_shared(hashtext(${`diary ${site}`}), 0)
    union all
    select pg_advisory_xact_lock(hashtext(${`days ${site}`}), day) from unnest(${periodsOf(spans, DAY_MS)}::int[]) as day`;
}

/** Makes a caller's changes take turns, so that they can be counted. It comes before any lock on a time or a row. */
export async function lockCallers(sql: Sql, site: string, names: string[]): Promise<void> {
  await sql.run`
    select pg_advisory_xact_lock_shared(hashtext(${`diary ${site}`}), 0)
    union all
    select pg_advisory_xact_lock(hashtext(${`callers ${site}`}), hashtext(name)) from unnest(${names}::text[]) as name`;
}
