import type { Consent } from '#libs/contracts/compliance.ts';
import type { Sql } from '#libs/db/sql.ts';

export type ConsentRow = Consent & { seq: number };

export function isLogged(sql: Sql, site: string, callId: string): Promise<boolean> {
  return sql.exists`select from consents where site = ${site} and call_id = ${callId}`;
}

export type NewConsent = Omit<Consent, 'recording_declined_at'>;

/** The first row for a call stands. Says for each, in order, whether its caller objected to being recorded. */
export function insertConsents(sql: Sql, site: string, rows: NewConsent[]): Promise<{ objected: boolean }[]> {
  const given = rows.map((row) => ({ ...row, call_id: row.vapi_call_id }));
  return sql.rows`
    with given as (
      select * from json_populate_recordset(null::consents, ${JSON.stringify(given)}) with ordinality
    ), logged as (
      insert into consents
        (site, call_id, line, phone, disclosure, disclosure_text, disclosure_source, started_at, ended_at, logged_at)
      select ${site}, call_id, line, phone, disclosure, disclosure_text, disclosure_source, started_at, ended_at, logged_at
      from given order by ordinality
      on conflict do nothing)
    select (select true from objections where site = ${site} and call_id = given.call_id) is true as objected
    from given order by ordinality`;
}

/** False if the caller has objected before. */
export async function insertObjection(sql: Sql, site: string, callId: string, at: Date): Promise<boolean> {
  return (await sql.run`insert into objections values (${site}, ${callId}, ${at}) on conflict do nothing`) > 0;
}

export function consentsBefore(sql: Sql, site: string, seq: number, limit: number): Promise<ConsentRow[]> {
  return sql.rows`
    select consents.*, call_id as vapi_call_id, objected_at as recording_declined_at
    from consents left join objections using (site, call_id)
    where site = ${site} and seq < ${seq} order by seq desc limit ${limit}`;
}

export function consentsOfCalls(sql: Sql, site: string, callIds: string[]): Promise<ConsentRow[]> {
  return sql.rows`
    select consents.*, call_id as vapi_call_id, objected_at as recording_declined_at
    from consents left join objections using (site, call_id)
    where site = ${site} and call_id = any(${callIds}) order by seq desc`;
}
