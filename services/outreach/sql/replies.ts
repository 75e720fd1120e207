import type { TextReply } from '#libs/contracts/outreach.ts';
import type { Sql } from '#libs/db/sql.ts';

type StoredReply = TextReply & { seq: number };

/** False if Twilio has sent it before. */
export function addReply(sql: Sql, site: string, reply: TextReply): Promise<boolean> {
  const { id, phone, body, meaning, customer_id, received_at, read_at } = reply;
  return sql.exists`
    insert into replies (site, id, phone, body, meaning, customer_id, received_at, read_at)
    values (${site}, ${id}, ${phone}, ${body}, ${meaning}, ${customer_id}, ${received_at}, ${read_at})
    on conflict do nothing`;
}

export function markRead(sql: Sql, site: string, id: string, at: Date): Promise<TextReply | undefined> {
  return sql.first`update replies set read_at = coalesce(read_at, ${at}) where site = ${site} and id = ${id} returning *`;
}

export async function markAllRead(sql: Sql, site: string, phone: string, at: Date): Promise<void> {
  await sql.run`update replies set read_at = ${at} where site = ${site} and phone = ${phone} and read_at is null`;
}

export function isHeld(sql: Sql, site: string, phone: string): Promise<boolean> {
  return sql.exists`
    select from replies where site = ${site} and phone = ${phone} and meaning = 'doubtful' and read_at is null`;
}

export function repliesBefore(
  sql: Sql,
  site: string,
  { seq, limit, unread, phone }: { seq?: number; limit: number; unread?: boolean; phone?: string },
): Promise<StoredReply[]> {
  const before = seq ?? Number.MAX_SAFE_INTEGER;
  if (phone) {
    return sql.rows`
      select * from replies where site = ${site} and phone = ${phone} and seq < ${before} and (read_at is null or ${!unread})
      order by seq desc limit ${limit}`;
  }
  return unread
    ? sql.rows`select * from replies where site = ${site} and seq < ${before} and read_at is null order by seq desc limit ${limit}`
    : sql.rows`select * from replies where site = ${site} and seq < ${before} order by seq desc limit ${limit}`;
}
