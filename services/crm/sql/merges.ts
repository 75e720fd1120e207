import type { Sql } from '#libs/db/sql.ts';

export async function moveCustomer(sql: Sql, site: string, from: string, into: string): Promise<void> {
  await sql.run`update calls set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
  await sql.run`update inbox set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
  await sql.run`update callbacks set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
}
