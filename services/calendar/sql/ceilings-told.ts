import type { Sql } from '#libs/db/sql.ts';

/** True for the one refusal, on any replica, that should tell the owner. */
export function claimTelling(sql: Sql, site: string, key: string, now: Date, until: Date): Promise<boolean> {
  return sql.exists`
    insert into ceilings_told values (${site}, ${key}, ${until})
    on conflict (key, site) do update set until = excluded.until where ceilings_told.until <= ${now}`;
}

export async function forgetTellings(sql: Sql, site: string, now: Date): Promise<void> {
  await sql.run`delete from ceilings_told where site = ${site} and until <= ${now}`;
}
