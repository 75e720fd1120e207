import type { Sql } from '#libs/db/sql.ts';
import type { Span } from '../google/events.ts';

export interface Mirror {
  id: string;
  synced_at: Date | null;
  listed_at: Date;
  clashes: string[];
  problem: string | null;
}

export interface Listed {
  busy: Span[];
  covers_until: Date;
  synced_at: Date;
  listed_at: Date;
  clashes: string[];
}

interface BusyRow {
  id: string;
  synced_at: Date | null;
  covers_until: Date;
  /** Pairs of epoch milliseconds. */
  busy: [number, number][];
}

export function readBusy(sql: Sql, site: string, from: Date, until: Date): Promise<BusyRow[]> {
  return sql.rows`
    select id, synced_at, covers_until, array(
      select array[date_part('epoch', lower(span)) * 1000, date_part('epoch', upper(span)) * 1000]
      from unnest(busy) span where span && tstzrange(${from}, ${until})) as busy
    from google_calendars where site = ${site}`;
}

export function listMirrors(sql: Sql, site: string): Promise<Mirror[]> {
  return sql.rows`select id, synced_at, listed_at, clashes, problem from google_calendars where site = ${site}`;
}

export async function saveMirror(sql: Sql, site: string, id: string, listed: Listed): Promise<void> {
  const busy = listed.busy.map(({ start, end }) => `[${start.toISOString()},${end.toISOString()})`);
  await sql.run`
    insert into google_calendars (site, id, busy, covers_until, synced_at, listed_at, clashes)
    values (${site}, ${id}, ${busy}, ${listed.covers_until}, ${listed.synced_at}, ${listed.listed_at}, ${listed.clashes})
    on conflict (site, id) do update
    set busy = excluded.busy, covers_until = excluded.covers_until, synced_at = excluded.synced_at,
        listed_at = excluded.listed_at, clashes = excluded.clashes, problem = null, alerted = null`;
}

export async function saveProblem(
  sql: Sql,
  site: string,
  id: string,
  problem: string,
): Promise<Pick<Mirror, 'synced_at'>> {
  return sql.one`
    insert into google_calendars (site, id, problem) values (${site}, ${id}, ${problem})
    on conflict (site, id) do update set problem = excluded.problem returning synced_at`;
}

/** True for the one refresh, on any replica, that should tell the owner of this kind of problem. */
export async function claimAlert(sql: Sql, site: string, ids: string[], kind: string): Promise<boolean> {
  const claimed = await sql.run`
    update google_calendars set alerted = ${kind}
    where site = ${site} and id = any(${ids}) and alerted is distinct from ${kind}`;
  return claimed > 0;
}
