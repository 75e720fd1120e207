import type { Sql } from '#libs/db/sql.ts';
import { DAY_MS } from '#libs/time/zone.ts';

const MAX_MISSES = 3;

/**
 * The customer whom an email and the last four digits of a number verify. The guess is judged and counted in one
 * update, so guesses sent at once get no more tries than guesses sent in turn. An email that a caller gave for
 * someone whom they added to a household verifies nobody: a forger could plant one there, and read what is booked later.
 */
export async function checkEmail(
  sql: Sql,
  site: string,
  email: string,
  lastFour: string,
  now: Date,
): Promise<{ id: string; name: string } | undefined> {
  const dayAgo = new Date(now.getTime() - DAY_MS);
  return sql.first`
    with checked as (
      update email_checks
      set missed_at = ${now}, misses = case
        when ${lastFour} in (select right(unnest(phones), 4)) then 0
        when missed_at <= ${dayAgo} then 1
        else misses + 1 end
      from customers
      where email_checks.email = ${email} and email_checks.site = ${site} and id = customer_id
        and not (email_spoken and exists(select from caller_ids where caller_ids.customer_id = id and added))
        and (misses < ${MAX_MISSES} or missed_at <= ${dayAgo})
      returning id, name, misses
    )
    select id, name from checked where misses = 0`;
}

export async function forgiveMisses(sql: Sql, site: string, customerId: string): Promise<void> {
  await sql.run`update email_checks set misses = 0 where customer_id = ${customerId} and site = ${site}`;
}

export async function ownerOfEmail(sql: Sql, site: string, email: string): Promise<string[]> {
  const rows = await sql.rows<{ customer_id: string }>`
    select customer_id from email_checks where email = ${email} and site = ${site}`;
  return rows.map(({ customer_id }) => customer_id);
}
