import type { About } from '#libs/contracts/facts.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Consent } from '../texts/rules.ts';

export function findConsent(sql: Sql, site: string, phone: string): Promise<Consent | undefined> {
  return sql.first<Consent>`
    select phone, text_ok, source, changed_at from consents where site = ${site} and phone = ${phone}`;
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
