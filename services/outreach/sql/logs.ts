import type { Sql } from '#libs/db/sql.ts';

export async function deleteLogsBefore(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`
    with old_texts as (delete from texts where site = ${site} and tried_at < ${before}),
         old_notices as (delete from raised_notices where site = ${site} and raised_at < ${before})
    delete from deliveries where site = ${site} and created_at < ${before} and status <> 'pending'`;
}
