import type { Sql } from '#libs/db/sql.ts';
import { nameKey } from '#libs/speech/name.ts';
import type { Customer } from '../rules/customer.ts';

export interface DuplicateRow {
  seq: number;
  customer_id: string;
  other_id: string;
  reason: 'email' | 'phone' | 'name';
}

/** Notes whom a customer resembles. Holding one number is no sign, as families do; having spoken another's is. */
export async function noteDuplicates(sql: Sql, site: string, customer: Customer): Promise<void> {
  const { id, email, unverified_phones } = customer;
  await sql.run`
    with alike (id, reason, rank) as (
      (select id, 'email', 1 from customers where email = ${email} and site = ${site} limit 4)
      union all
      (select customer_id, 'phone', 2 from caller_ids where phone = any(${unverified_phones}) and site = ${site} limit 3)
      union all
      (select id, 'name', 3 from customers where name_key = ${nameKey(customer.name)} and site = ${site} limit 4)
    )
    insert into duplicates (site, customer_id, other_id, reason)
    select distinct on (id) ${site}, ${id}, id, reason from alike
    where id <> ${id} and (select seq from duplicates where customer_id = id and other_id = ${id}) is null
    order by id, rank
    on conflict do nothing`;
}

export function openDuplicates(sql: Sql, site: string, before: number, limit: number): Promise<DuplicateRow[]> {
  return sql.rows`
    select seq, customer_id, other_id, reason from duplicates
    where site = ${site} and seq < ${before} and not dismissed order by seq desc limit ${limit}`;
}

/** The row stays, so that the pair is not raised again. */
export function markDismissed(sql: Sql, site: string, seq: number): Promise<number> {
  return sql.run`update duplicates set dismissed = true where seq = ${seq} and site = ${site}`;
}

export async function insertDuplicates(sql: Sql, site: string, pairs: Omit<DuplicateRow, 'seq'>[]): Promise<void> {
  await sql.run`
    insert into duplicates (site, customer_id, other_id, reason)
    select ${site}, customer_id, other_id, reason from json_populate_recordset(null::duplicates, ${JSON.stringify(pairs)})`;
}
