import type { Sql } from '#libs/db/sql.ts';

/** False for a request that came before. Signatures lapse by the real clock, so old rows go by it too. */
export async function takeCommand(sql: Sql, site: string, signature: string): Promise<boolean> {
  const added = await sql.run`
    with pruned as (delete from taken_commands where site = ${site} and taken_at < now() - interval '1 hour')
    insert into taken_commands (site, signature) values (${site}, ${signature}) on conflict do nothing`;
  return added === 1;
}
