import type { TextConsent } from '#libs/contracts/compliance.ts';
import type { Sql } from '#libs/db/sql.ts';

export type TextConsentRow = TextConsent & { seq: number };

export async function insertTextConsent(sql: Sql, site: string, factUid: string, row: TextConsent): Promise<void> {
  await sql.run`
    insert into text_consents (site, fact_uid, phone, text_ok, source, call_id, changed_at)
    values (${site}, ${factUid}, ${row.phone}, ${row.text_ok}, ${row.source}, ${row.vapi_call_id}, ${row.changed_at})
    on conflict do nothing`;
}

export function textConsentsBefore(sql: Sql, site: string, seq: number, limit: number): Promise<TextConsentRow[]> {
  return sql.rows`
    select seq, phone, text_ok, source, call_id as vapi_call_id, changed_at
    from text_consents where site = ${site} and seq < ${seq} order by seq desc limit ${limit}`;
}

export function textConsentsOf(sql: Sql, site: string, phones: string[]): Promise<TextConsent[]> {
  return sql.rows`
    select phone, text_ok, source, call_id as vapi_call_id, changed_at
    from text_consents where site = ${site} and phone = any(${phones}) order by seq desc`;
}
