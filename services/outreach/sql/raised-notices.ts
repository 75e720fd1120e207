import type { Sql } from '#libs/db/sql.ts';

export function wasRaised(sql: Sql, site: string, key: string): Promise<boolean> {
  return sql.exists`select from raised_notices where site = ${site} and key = ${key}`;
}

/** False if it was raised before. */
export async function markRaised(sql: Sql, site: string, key: string, at: Date): Promise<boolean> {
  return (await sql.run`insert into raised_notices values (${site}, ${key}, ${at}) on conflict do nothing`) > 0;
}
