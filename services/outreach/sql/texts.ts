import type { About } from '#libs/contracts/facts.ts';
import type { SentText } from '#libs/contracts/outreach.ts';
import type { Sql } from '#libs/db/sql.ts';

export interface NewText extends About, Pick<SentText, 'kind' | 'phone' | 'body'> {
  /** Names the occasion. There is at most one text for each. */
  key: string;
}

export interface TextOutcome {
  status: SentText['status'];
  sid?: string;
  error?: string;
}

export function findText(sql: Sql, site: string, key: string): Promise<SentText | undefined> {
  return sql.first<SentText>`select * from texts where site = ${site} and key = ${key}`;
}

export async function markSending(sql: Sql, site: string, text: NewText, at: Date): Promise<void> {
  const { key, kind, phone, body, call_id, customer_id } = text;
  await sql.run`
    insert into texts (site, key, kind, phone, body, status, tried_at, call_id, customer_id)
    values (${site}, ${key}, ${kind}, ${phone}, ${body}, 'sending', ${at}, ${call_id}, ${customer_id})
    on conflict (site, key) do update
    set phone = excluded.phone, body = excluded.body, status = 'sending', tried_at = excluded.tried_at`;
}

export async function saveOutcome(sql: Sql, site: string, key: string, outcome: TextOutcome): Promise<void> {
  await sql.run`
    update texts set status = ${outcome.status}, twilio_sid = ${outcome.sid}, error = ${outcome.error}
    where site = ${site} and key = ${key}`;
}

/** Gives whether this was news. */
export async function saveReceipt(sql: Sql, site: string, { sid, status, error }: TextOutcome): Promise<boolean> {
  const changed = await sql.run`
    update texts set status = ${status}, error = ${error}
    where site = ${site} and twilio_sid = ${sid} and status = 'sent'`;
  return changed > 0;
}

export function textsBefore(sql: Sql, site: string, id: number, limit: number): Promise<SentText[]> {
  return sql.rows<SentText>`
    select id, kind, phone, body, status, error, tried_at, call_id, customer_id from texts
    where site = ${site} and id < ${id} order by id desc limit ${limit}`;
}
