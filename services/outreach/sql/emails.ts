import type { About } from '#libs/contracts/facts.ts';
import type { SentEmail } from '#libs/contracts/outreach.ts';
import type { Sql } from '#libs/db/sql.ts';

/** What is kept of an email. Its text is not. */
export interface LoggedEmail extends About, Pick<SentEmail, 'kind' | 'address' | 'subject'> {
  /** Names the occasion. There is at most one email for each. */
  key: string;
  appointment_id?: string;
  /** What it tells of that appointment. */
  news?: string;
}

export function findEmail(sql: Sql, site: string, key: string): Promise<SentEmail | undefined> {
  return sql.first`select * from emails where site = ${site} and key = ${key}`;
}

export async function saveEmail(
  sql: Sql,
  site: string,
  email: LoggedEmail,
  { status, error, tried_at }: Pick<SentEmail, 'status' | 'tried_at'> & { error?: string },
): Promise<void> {
  const { key, kind, address, subject, appointment_id, news, call_id, customer_id } = email;
  await sql.run`
    insert into emails (site, key, kind, address, subject, status, error, tried_at, appointment_id, news, call_id, customer_id)
    values (${site}, ${key}, ${kind}, ${address}, ${subject}, ${status}, ${error}, ${tried_at}, ${appointment_id}, ${news},
            ${call_id}, ${customer_id})
    on conflict (site, key) do update set status = excluded.status, error = excluded.error, tried_at = excluded.tried_at`;
}

export function lastEmailAbout(
  sql: Sql,
  site: string,
  appointmentId: string,
  but: string,
): Promise<{ news: string } | undefined> {
  return sql.first`
    select news from emails
    where site = ${site} and appointment_id = ${appointmentId} and key <> ${but} and status in ('sending', 'sent')
    order by id desc limit 1`;
}

export function countSignIns(sql: Sql, site: string, address: string, since: Date): Promise<{ count: number }> {
  return sql.one`
    select count(*) from emails where site = ${site} and kind = 'sign_in' and address = ${address} and tried_at > ${since}`;
}

export function emailsBefore(sql: Sql, site: string, id: number, limit: number): Promise<SentEmail[]> {
  return sql.rows`select * from emails where site = ${site} and id < ${id} order by id desc limit ${limit}`;
}

interface EmailChoice {
  token: string;
  wanted: boolean | null;
  /** The key of the first email that was meant for the address. */
  only_email: string;
  language: string;
}

/** An address's choice, which is made blank if it has none. */
export function choiceOf(
  sql: Sql,
  site: string,
  { address, key, customer_id }: LoggedEmail,
  language: string,
): Promise<EmailChoice> {
  return sql.one`
    insert into email_choices (site, address_hash, only_email, language, customer_id)
    values (${site}, hash_address(${address.toLowerCase()}), ${key}, ${language}, ${customer_id})
    on conflict (site, address_hash) do update set language = excluded.language, customer_id = excluded.customer_id
    returning *`;
}

/** With no `wanted`, it only reads. */
export function choose(sql: Sql, site: string, token: string, wanted?: boolean): Promise<EmailChoice | undefined> {
  return sql.first`
    update email_choices set wanted = coalesce(${wanted}, wanted) where site = ${site} and token = ${token} returning *`;
}
