import type { Sql } from '#libs/db/sql.ts';

/** Merges may be heard of in any order, so `into` may itself have been merged away. */
export async function saveMerge(sql: Sql, site: string, duplicate: string, into: string): Promise<void> {
  await sql.lock(`merge ${site}`);
  const { merged_into: kept } = await sql.one<{ merged_into: string }>`
    insert into merges
    values (${site}, ${duplicate},
            coalesce((select merged_into from merges where site = ${site} and customer_id = ${into}), ${into}))
    on conflict (site, customer_id) do update set merged_into = excluded.merged_into
    returning merged_into`;
  await sql.run`update merges set merged_into = ${kept} where site = ${site} and merged_into = ${duplicate}`;
  await sql.run`update calls set customer_id = ${kept} where site = ${site} and customer_id = ${duplicate}`;
  await sql.run`update inbox set customer_id = ${kept} where site = ${site} and customer_id = ${duplicate}`;
  await sql.run`update callbacks set customer_id = ${kept} where site = ${site} and customer_id = ${duplicate}`;
}

export async function mergedInto(sql: Sql, site: string, ids: string[]): Promise<string[]> {
  const rows = await sql.rows<{ customer_id: string }>`
    select customer_id from merges where site = ${site} and merged_into = any(${ids})`;
  return rows.map(({ customer_id }) => customer_id);
}
