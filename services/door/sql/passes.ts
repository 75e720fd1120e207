import type { Sql } from '#libs/db/sql.ts';
import type { Day } from '#libs/time/zone.ts';
import { keyOf, type PassRow, type PassTerms } from '../rules/pass.ts';
import { nextVersion } from './doors.ts';
import { asUuid } from './ids.ts';

export async function insertPasses(sql: Sql, site: string, passes: PassTerms[]): Promise<PassRow[]> {
  const version = await nextVersion(sql, site);
  return sql.rows<PassRow>`
    insert into passes (site, version, kind, value, label, host, valid_from, valid_until, schedule, uses, after_hours,
                        lapses, word_day, appointment_id, customer_id, created_by, key)
    select ${site}, ${version}, kind, value, label, host, valid_from, valid_until, schedule, uses, after_hours,
           lapses, word_day, appointment_id, customer_id, created_by, key
    from json_populate_recordset(null::passes, ${JSON.stringify(passes.map((pass) => ({ ...pass, key: keyOf(pass) })))})
    returning *`;
}

/** Gives a pass new terms and a fresh start. The new version has each roster read it again. */
export async function renewPass(sql: Sql, site: string, id: string, terms: PassTerms): Promise<PassRow> {
  const version = await nextVersion(sql, site);
  return sql.one<PassRow>`
    update passes set version = ${version}, used = 0, label = coalesce(new.label, passes.label),
      host = coalesce(new.host, passes.host), valid_from = new.valid_from, valid_until = new.valid_until,
      schedule = new.schedule, uses = new.uses, after_hours = new.after_hours, lapses = new.lapses
    from json_populate_record(null::passes, ${JSON.stringify(terms)}) as new
    where passes.site = ${site} and passes.id = ${id} returning passes.*`;
}

/** The passes that somebody added with this value, and that can still be used. */
export function findSameValue(sql: Sql, site: string, terms: PassTerms): Promise<PassRow[]> {
  return sql.rows<PassRow>`
    select * from passes
    where site = ${site} and key = ${keyOf(terms)} and kind = ${terms.kind} and revoked_at is null
      and (uses is null or used < uses) and word_day is null and appointment_id is null`;
}

export function findPasses(sql: Sql, site: string, ids: string[]): Promise<PassRow[]> {
  return sql.rows<PassRow>`select * from passes where site = ${site} and id = any(${ids.map(asUuid)})`;
}

/** Those that are not revoked, held so that they cannot be until the commit. */
export function lockPasses(sql: Sql, site: string, ids: string[]): Promise<PassRow[]> {
  return sql.rows<PassRow>`
    select * from passes where site = ${site} and id = any(${ids}::uuid[]) and revoked_at is null order by id for update`;
}

export async function spendPass(sql: Sql, site: string, id: string, lapsesAt: Date): Promise<void> {
  await sql.run`
    update passes set used = used + 1,
                      valid_until = case when lapses then least(valid_until, ${lapsesAt}) else valid_until end
    where site = ${site} and id = ${id}`;
}

/** Format 1 allowed two passes that are alike, and both must go. The passes that were named come first. */
export async function revokePasses(sql: Sql, site: string, ids: string[], now: Date): Promise<PassRow[]> {
  await nextVersion(sql, site);
  const named = ids.map(asUuid);
  return sql.rows<PassRow>`
    with revoked as (
      update passes set revoked_at = coalesce(passes.revoked_at, ${now})
      from passes as named
      where passes.site = ${site} and named.site = ${site} and named.id = any(${named}) and passes.key = named.key
        and (passes.id = named.id or (
          named.revoked_at is null and passes.revoked_at is null and named.appointment_id is null
          and (passes.kind, passes.valid_from, passes.valid_until, passes.schedule::text, passes.appointment_id)
            is not distinct from (named.kind, named.valid_from, named.valid_until, named.schedule::text, null)))
      returning passes.*)
    select * from revoked order by id <> all(${named})`;
}

export async function restorePass(sql: Sql, site: string, id: string): Promise<PassRow> {
  await nextVersion(sql, site);
  return sql.one<PassRow>`update passes set revoked_at = null where site = ${site} and id = ${id} returning *`;
}

export async function deletePasses(sql: Sql, site: string, ids: string[]): Promise<number> {
  return sql.run`delete from passes where site = ${site} and id = any(${ids})`;
}

export async function deleteEndedNames(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`
    delete from passes where site = ${site} and kind = 'name' and least(valid_until, revoked_at) < ${before}`;
}

export function passesBefore(sql: Sql, site: string, before: number, limit: number): Promise<PassRow[]> {
  return sql.rows<PassRow>`select * from passes where site = ${site} and seq < ${before} order by seq desc limit ${limit}`;
}

/** An appointment's pass is listed only shortly before, or standing visits would bury the rest. */
export function currentPassesBefore(
  sql: Sql,
  site: string,
  now: Date,
  before: number,
  limit: number,
): Promise<PassRow[]> {
  return sql.rows<PassRow>`
    select * from passes
    where site = ${site} and seq < ${before} and revoked_at is null and (valid_until is null or valid_until > ${now})
      and (uses is null or used < uses)
      and (appointment_id is null or valid_from < ${now}::timestamptz + interval '2 days')
    order by seq desc limit ${limit}`;
}

export function findCurrentMatching(sql: Sql, site: string, match: string, now: Date): Promise<{ id: string }[]> {
  return sql.rows<{ id: string }>`
    select id from passes
    where site = ${site} and revoked_at is null and (valid_until is null or valid_until > ${now})
      and lower(${match}) in (id::text, lower(value), lower(label))`;
}

/** The name passes that somebody added for these visitors, and that had not ended by a moment. */
export function findByKeys(
  sql: Sql,
  site: string,
  keys: string[],
  since: Date,
): Promise<(PassRow & { key: string })[]> {
  return sql.rows`
    select found.* from unnest(${keys}::text[]) as wanted,
      lateral (select * from passes where site = ${site} and key = wanted and kind = 'name' and appointment_id is null
                 and (valid_until is null or valid_until > ${since}) offset 0) as found`;
}

export function findHolders(sql: Sql, site: string): Promise<{ id: string; holder: string }[]> {
  return sql.rows<{ id: string; holder: string }>`
    select id, case when kind = 'name' then value else label end as holder from passes
    where site = ${site} and (kind = 'name' or label is not null)`;
}

export interface OpenPasses {
  schedule: PassRow['schedule'];
  count: number;
}

/** The passes that are live unless their schedule says otherwise, counted by schedule. */
export function countOpenPasses(sql: Sql, site: string, now: Date): Promise<OpenPasses[]> {
  return sql.rows<OpenPasses>`
    select schedule::jsonb, count(*) from passes
    where site = ${site} and revoked_at is null and (uses is null or used < uses)
      and valid_from <= ${now} and (valid_until is null or valid_until > ${now})
    group by 1`;
}

export function countOpenAfterHours(sql: Sql, site: string, now: Date): Promise<OpenPasses[]> {
  return sql.rows<OpenPasses>`
    select schedule::jsonb, count(*) from passes
    where site = ${site} and after_hours and revoked_at is null and (uses is null or used < uses)
      and valid_from <= ${now} and (valid_until is null or valid_until > ${now})
    group by 1`;
}

interface RosterRange {
  afterVersion: number;
  version: number;
  dayStart: Date;
  dayEnd: Date;
  wordsSince: Date;
}

/** The names that may be live on a day, every PIN, and the words that a call in Vapi's keeping may have used. */
export function loadForRoster(
  sql: Sql,
  site: string,
  range: RosterRange,
): Promise<Pick<PassRow, 'id' | 'kind' | 'value'>[]> {
  return sql.rows`
    select id, kind, value from passes
    where site = ${site} and version > ${range.afterVersion} and version <= ${range.version} and case
      when kind = 'name' then valid_from < ${range.dayEnd} and (valid_until is null or valid_until > ${range.dayStart})
      else kind = 'pin' or valid_until is null or valid_until > ${range.wordsSince} end`;
}

/** Each word that ended after a moment or has yet to, and when. */
export function findWordEnds(sql: Sql, site: string, after: Date): Promise<{ value: string; ends: Date | null }[]> {
  return sql.rows`
    select value, least(valid_until, revoked_at) as ends from passes
    where site = ${site} and kind = 'word' and coalesce(least(valid_until, revoked_at) > ${after}, true)
    order by 2 nulls last`;
}

export async function findWord(sql: Sql, site: string, day: Day): Promise<PassRow | undefined> {
  return sql.first<PassRow>`select * from passes where site = ${site} and word_day = ${day} and revoked_at is null`;
}
