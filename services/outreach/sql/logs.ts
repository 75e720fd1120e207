import type { Sql } from '#libs/db/sql.ts';

export async function deleteLogsBefore(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`
    with old_texts as (delete from texts where site = ${site} and tried_at < ${before}),
         old_emails as (delete from emails where site = ${site} and tried_at < ${before}),
         old_replies as (delete from replies where site = ${site} and read_at < ${before}),
         old_pages as (delete from pages where site = ${site} and raised_at < ${before}),
         -- Kept long enough to outlast a clock that is years out.
         old_reminders as (
           delete from late_reminders where site = ${site} and start_time < ${before}::timestamptz - interval '20 years'),
         old_notices as (delete from raised_notices where site = ${site} and raised_at < ${before})
    delete from deliveries where site = ${site} and created_at < ${before} and status <> 'pending'`;
}
