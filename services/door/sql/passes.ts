import type { Sql } from '#libs/db/sql.ts';
import type { Day } from '#libs/time/zone.ts';
import type { PassRow, PassTerms } from '../rules/pass.ts';
import { nextVersion } from './doors.ts';
import { asUuid } from './ids.ts';

export async function insertPasses(sql: Sql, site: string, passes: PassTerms[]): Promise<PassRow[]> {
  const version = await nextVersion(sql, site);
  return sql.rows<PassRow>`
    insert into passes (site, version, kind, value, label, host, valid_from, valid_until, schedule, uses, after_hours,
                        word_day, created_by)
    select ${site}, ${version}, kind, value, label, host, valid_from, valid_until, schedule, uses, after_hours,
           word_day, created_by
    from json_populate_recordset(null::passes, ${JSON.stringify(passes)})
    returning *`;
}

export function findPasses(sql: Sql, site: string, ids: string[]): Promise<PassRow[]> {
  return sql.rows<PassRow>`select * from passes where site = ${site} and id = any(${ids.map(asUuid)})`;
}

/** Those that are not revoked, held so that they cannot be until the commit. */
export function lockPasses(sql: Sql, site: string, ids: string[]): Promise<PassRow[]> {
  return sql.rows<PassRow>`
    select * from passes where site = ${site} and id = any(${ids}) and revoked_at is null order by id for update`;
}

export async function spendPass(sql: Sql, site: string, id: string): Promise<void> {
  await sql.run`update passes set used = used + 1 where site = ${site} and id = ${id}`;
}

export function revokePasses(sql: Sql, site: string, ids: string[], now: Date): Promise<PassRow[]> {
  return sql.rows<PassRow>`
    update passes set revoked_at = coalesce(revoked_at, ${now})
    where site = ${site} and id = any(${ids.map(asUuid)}) returning *`;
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
    order by seq desc limit ${limit}`;
}

export function findCurrentMatching(sql: Sql, site: string, match: string, now: Date): Promise<{ id: string }[]> {
  return sql.rows<{ id: string }>`
    select id from passes
    where site = ${site} and revoked_at is null and (valid_until is null or valid_until > ${now})
      and lower(${match}) in (id::text, lower(value), lower(label))`;
}

export function findByValues(sql: Sql, site: string, values: string[]): Promise<PassRow[]> {
  return sql.rows<PassRow>`
    select found.* from (select distinct lower(each) as wanted from unnest(${values}::text[]) as each) as given,
      lateral (select * from passes where site = ${site} and lower(value) = wanted offset 0) as found`;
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

export interface RosterRange {
  afterVersion: number;
  version: number;
  dayStart: Date;
  dayEnd: Date;
}

/**
 * The names that may be live on a day, and every word and PIN, as ended ones are still masked. A word of the day
 * is an everyday word again once Vapi, which keeps calls for two weeks, can report no call that used it.
 */
export function loadForRoster(
  sql: Sql,
  site: string,
  range: RosterRange,
): Promise<Pick<PassRow, 'id' | 'kind' | 'value'>[]> {
  return sql.rows`
    select id, kind, value from passes
    where site = ${site} and version > ${range.afterVersion} and version <= ${range.version} and case
      when kind = 'name' then valid_from < ${range.dayEnd} and (valid_until is null or valid_until > ${range.dayStart})
      else word_day is null or valid_until > ${range.dayStart}::timestamptz - interval '15 days' end`;
}

export async function findWord(sql: Sql, site: string, day: Day): Promise<PassRow | undefined> {
  return sql.first<PassRow>`select * from passes where site = ${site} and word_day = ${day} and revoked_at is null`;
}
