import type { About } from '#libs/contracts/facts.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Consent } from '../texts/rules.ts';

export interface StoredConsent extends Consent {
  replied: boolean;
  customer_id: string | null;
}

export function findConsent(sql: Sql, site: string, phone: string): Promise<StoredConsent | undefined> {
  return sql.first`select * from consents where site = ${site} and phone = ${phone}`;
}

export async function saveConsent(sql: Sql, site: string, consent: Consent, about: About): Promise<void> {
  const { phone, text_ok, source, changed_at } = consent;
  await sql.run`
    insert into consents (site, phone, text_ok, source, changed_at, call_id, customer_id)
    values (${site}, ${phone}, ${text_ok}, ${source}, ${changed_at}, ${about.call_id}, ${about.customer_id})
    on conflict (site, phone) do update
    set text_ok = excluded.text_ok, source = excluded.source, changed_at = excluded.changed_at,
        call_id = excluded.call_id, customer_id = coalesce(excluded.customer_id, consents.customer_id)`;
}

/** The latest yes from any of a customer's numbers, or from the number that made a call. */
export function latestYes(
  sql: Sql,
  site: string,
  phones: string[],
  callId?: string,
): Promise<StoredConsent | undefined> {
  return sql.first`
    select * from consents where site = ${site} and text_ok and (phone = any(${phones}) or call_id = ${callId})
    order by source = 'spoken', changed_at desc limit 1`;
}

/** False if the number's one text was another. */
export function claimOnlyText(sql: Sql, site: string, phone: string, key: string): Promise<boolean> {
  return sql.exists`
    update consents set only_text = ${key}
    where site = ${site} and phone = ${phone} and coalesce(only_text, ${key}) = ${key}`;
}

export async function markReplied(sql: Sql, site: string, phone: string): Promise<void> {
  await sql.run`update consents set replied = true where site = ${site} and phone = ${phone}`;
}
