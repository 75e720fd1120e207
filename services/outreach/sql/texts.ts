import type { About } from '#libs/contracts/facts.ts';
import type { SentText } from '#libs/contracts/outreach.ts';
import type { Sql } from '#libs/db/sql.ts';

export interface NewText extends About, Pick<SentText, 'kind' | 'phone' | 'body'> {
  /** Names the occasion. There is at most one text for each. */
  key: string;
  appointment_id?: string;
  /** What it tells of that appointment. */
  news?: string;
}

interface TextOutcome {
  status: SentText['status'];
  sid?: string;
  error?: string;
}

export function findText(sql: Sql, site: string, key: string): Promise<SentText | undefined> {
  return sql.first<SentText>`select * from texts where site = ${site} and key = ${key}`;
}

export function saveText(
  sql: Sql,
  site: string,
  text: NewText,
  status: 'sending' | 'waiting',
  at: Date,
): Promise<SentText> {
  const { key, kind, phone, body, appointment_id, news, call_id, customer_id } = text;
  return sql.one`
    insert into texts (site, key, kind, phone, body, status, tried_at, appointment_id, news, call_id, customer_id)
    values (${site}, ${key}, ${kind}, ${phone}, ${body}, ${status}, ${at}, ${appointment_id}, ${news}, ${call_id}, ${customer_id})
    on conflict (site, key) do update
    set phone = excluded.phone, body = excluded.body, status = excluded.status, tried_at = excluded.tried_at
    returning *`;
}

/** The last text that told of a change to an appointment, leaving out the one whose key is `but`. */
export function lastTextAbout(
  sql: Sql,
  site: string,
  appointmentId: string,
  but: string,
): Promise<{ news: string; tried_at: Date } | undefined> {
  return sql.first`
    select news, tried_at from texts
    where site = ${site} and appointment_id = ${appointmentId} and key <> ${but} and status not in ('waiting', 'failed')
    order by id desc limit 1`;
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

export function textsBefore(sql: Sql, site: string, id: number, limit: number, phone?: string): Promise<SentText[]> {
  return phone
    ? sql.rows`select * from texts where site = ${site} and phone = ${phone} and id < ${id} order by id desc limit ${limit}`
    : sql.rows`select * from texts where site = ${site} and id < ${id} order by id desc limit ${limit}`;
}
