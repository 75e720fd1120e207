import type { Sql } from '#libs/db/sql.ts';
import type { Visit } from '../rules/visit.ts';
import { asUuid } from './ids.ts';

/** The call's row, made if this is the first we hear of it, and held until the commit. */
export function lockVisit(sql: Sql, site: string, callId: string, at: Date): Promise<Visit> {
  return sql.one<Visit>`
    insert into visits (site, call_id, at) values (${site}, ${callId}, ${at})
    on conflict (site, call_id) do update set ended = visits.ended returning *`;
}

export async function saveVisit(sql: Sql, site: string, visit: Visit): Promise<void> {
  await sql.run`
    update visits set (
      ended, greeting, visitor, host, note, concern, name_hashes, misses, missed_at, missed_calls, approval_id, asked_at,
      expires_at, outcome, decision, reason, pass_id, decided_by, acting_until, opener, opening, transferred,
      flagged, call, server, language, missed_kinds, asked_for_name, attempts, pass_label, customer_id
    ) = (select
      ended, greeting, visitor, host, note, concern, name_hashes, misses, missed_at, missed_calls, approval_id, asked_at,
      expires_at, outcome, decision, reason, pass_id, decided_by, acting_until, opener, opening, transferred,
      flagged, call, server, language, missed_kinds, asked_for_name, attempts, pass_label, customer_id
      from json_populate_record(null::visits, ${JSON.stringify(visit)}))
    where site = ${site} and call_id = ${visit.call_id}`;
}

/** Records what the opener and the transfer came to. Whoever ran no opener leaves its outcome as it is. */
export async function saveActions(
  sql: Sql,
  site: string,
  callId: string,
  { opener, opening, transferred }: Partial<Visit>,
): Promise<void> {
  await sql.run`
    update visits set acting_until = null, opener = coalesce(${opener}, opener), opening = coalesce(${opening}, opening),
                      transferred = transferred or ${transferred}
    where site = ${site} and call_id = ${callId}`;
}

/** The log keeps each call's count of misses. */
export async function forgetMisses(sql: Sql, site: string): Promise<void> {
  await sql.run`update visits set missed_kinds = '{}', missed_at = null where site = ${site} and missed_at is not null`;
}

export function findVisit(sql: Sql, site: string, callId: string): Promise<Visit | undefined> {
  return sql.first<Visit>`select * from visits where site = ${site} and call_id = ${callId}`;
}

export function findByApproval(sql: Sql, site: string, id: string): Promise<Visit | undefined> {
  return sql.first<Visit>`select * from visits where site = ${site} and approval_id = ${asUuid(id)}`;
}

export function findWaiting(sql: Sql, site: string, now: Date): Promise<Visit[]> {
  return sql.rows<Visit>`
    select * from visits where site = ${site} and approval_id is not null and outcome is null and expires_at > ${now}
    order by expires_at limit 100`;
}

export function visitsBefore(sql: Sql, site: string, before: number, limit: number): Promise<Visit[]> {
  return sql.rows<Visit>`
    select * from visits where site = ${site} and seq < ${before} order by seq desc limit ${limit}`;
}

export function findOfPerson(
  sql: Sql,
  site: string,
  callIds: string[],
  nameHash: string | undefined,
  customerIds: string[],
): Promise<Visit[]> {
  return sql.rows<Visit>`
    select * from visits where site = ${site} and call_id = any(${callIds})
    union all
    select * from visits where site = ${site} and customer_id = any(${customerIds}) and call_id <> all(${callIds})
    union all
    select * from visits
    where ${nameHash}::text is not null and site = ${site} and ${nameHash} = any(name_hashes) and call_id <> all(${callIds})`;
}

/** That the door opened stays on record; for whom does not. Gives how many visits still held something. */
export function anonymiseVisits(sql: Sql, site: string, callIds: string[]): Promise<number> {
  return sql.run`
    update visits set visitor = null, host = null, note = null, concern = null, name_hashes = '{}', pass_id = null,
                      pass_label = null, customer_id = null, attempts = '[]',
                      call = null, server = null, ended = true, acting_until = null,
                      outcome = case when approval_id is not null then coalesce(outcome, 'hung_up') end
    where site = ${site} and call_id = any(${callIds})
      and (not ended or name_hashes <> '{}' or num_nonnulls(visitor, host, note, concern, pass_id) > 0)`;
}

export async function countVisitsBefore(sql: Sql, site: string, before: Date): Promise<number> {
  return (await sql.one<{ count: number }>`select count(*) from visits where site = ${site} and at < ${before}`).count;
}

export function deleteVisitsBefore(sql: Sql, site: string, before: Date): Promise<number> {
  return sql.run`delete from visits where site = ${site} and at < ${before}`;
}

export async function endVisitsBefore(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`
    update visits set ended = true, call = null, server = null, attempts = '[]'
    where site = ${site} and call is not null and at < ${before}`;
}
