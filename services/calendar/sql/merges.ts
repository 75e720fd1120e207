import type { Sql } from '#libs/db/sql.ts';

export async function recordMerge(sql: Sql, site: string, customerId: string, into: string): Promise<void> {
  await sql.run`insert into merges values (${site}, ${customerId}, ${into}) on conflict do nothing`;
}

/** The customer that another has become, through any number of merges. */
export async function survivorOf(sql: Sql, site: string, customerId: string): Promise<string> {
  const row = await sql.first<{ id: string }>`
    with recursive chain (id) as (
      select ${customerId}::text
      union
      select merged_into from merges join chain on customer_id = id where site = ${site}
    )
    select id from chain where not exists (select from merges where site = ${site} and customer_id = id)`;
  return row?.id ?? customerId;
}

/** Forgets who was merged into a customer, and gives their ids. */
export async function deleteMergesInto(sql: Sql, site: string, customerId: string): Promise<string[]> {
  const rows = await sql.rows<{ customer_id: string }>`
    with recursive chain (id) as (
      select ${customerId}::text
      union
      select customer_id from merges join chain on merged_into = id where site = ${site}
    )
    delete from merges where site = ${site} and merged_into in (select id from chain) returning customer_id`;
  return rows.map(({ customer_id }) => customer_id);
}
