import type { About } from '#libs/contracts/facts.ts';
import type { Person } from '#libs/contracts/person.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Posted } from '../slack/workspace.ts';

export function findMessage(sql: Sql, site: string, key: string): Promise<Posted | undefined> {
  return sql.first<Posted>`select channel, ts from messages where site = ${site} and key = ${key}`;
}

export async function addMessage(
  sql: Sql,
  site: string,
  key: string,
  message: Posted & About,
  at: Date,
): Promise<void> {
  await sql.run`
    insert into messages (site, key, channel, ts, call_id, customer_id, posted_at)
    values (${site}, ${key}, ${message.channel}, ${message.ts}, ${message.call_id}, ${message.customer_id}, ${at})
    on conflict do nothing`;
}

export function messagesAbout(sql: Sql, site: string, person: Person): Promise<Posted[]> {
  return sql.rows<Posted>`
    select channel, ts, call_id, posted_at from messages
    where site = ${site} and (call_id = any(${person.call_ids}) or customer_id = ${person.customer_id})
    order by posted_at`;
}

export function deleteMessagesAbout(sql: Sql, site: string, person: Person): Promise<Posted[]> {
  return sql.rows<Posted>`
    delete from messages
    where site = ${site} and (call_id = any(${person.call_ids}) or customer_id = ${person.customer_id})
    returning channel, ts`;
}

export async function moveMessages(sql: Sql, site: string, from: string, into: string): Promise<void> {
  await sql.run`update messages set customer_id = ${into} where site = ${site} and customer_id = ${from}`;
}
