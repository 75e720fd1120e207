import type { Sql } from '#libs/db/sql.ts';

export async function findPollCursor(sql: Sql, site: string): Promise<Date | undefined> {
  const row = await sql.first<{ settled_until: Date }>`select settled_until from poll_cursors where site = ${site}`;
  return row?.settled_until;
}

export async function savePollCursor(sql: Sql, site: string, settledUntil: Date): Promise<void> {
  await sql.run`
    insert into poll_cursors values (${site}, ${settledUntil})
    on conflict (site) do update set settled_until = excluded.settled_until`;
}
