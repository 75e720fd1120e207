import { hash } from 'node:crypto';
import type { Sql } from '#libs/db/sql.ts';

function hashOf(phone: string): string {
  return hash('sha256', phone);
}

export async function replaceBlocklist(sql: Sql, site: string, phones: string[]): Promise<void> {
  await sql.run`
    with listed as (select unnest(${phones.map(hashOf)}::text[]) as phone_hash),
         lifted as (delete from blocklist where site = ${site} and phone_hash not in (select * from listed))
    insert into blocklist select ${site}, phone_hash from listed on conflict do nothing`;
}

export function isOnBlocklist(sql: Sql, site: string, phone: string): Promise<boolean> {
  return sql.exists`select from blocklist where site = ${site} and phone_hash = ${hashOf(phone)}`;
}
