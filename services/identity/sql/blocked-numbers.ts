import type { BlockedNumber } from '#libs/contracts/identity.ts';
import type { Sql } from '#libs/db/sql.ts';

export function blockedNumbersAfter(sql: Sql, site: string, after: string, limit: number): Promise<BlockedNumber[]> {
  return sql.rows`
    select phone, note, to_json(created_at) as created_at from blocked_numbers
    where site = ${site} and phone > ${after} order by phone limit ${limit}`;
}

export function findBlockedNumbers(sql: Sql, site: string, phones: string[]): Promise<BlockedNumber[]> {
  return sql.rows`
    select phone, note, to_json(created_at) as created_at from blocked_numbers
    where site = ${site} and phone = any(${phones})`;
}

export function saveBlockedNumber(sql: Sql, site: string, blocked: BlockedNumber): Promise<BlockedNumber> {
  return sql.one`
    insert into blocked_numbers (site, phone, note, created_at)
    values (${site}, ${blocked.phone}, ${blocked.note}, ${blocked.created_at})
    on conflict (site, phone) do update set note = coalesce(excluded.note, blocked_numbers.note)
    returning phone, note, to_json(created_at) as created_at`;
}

export function deleteBlockedNumbers(sql: Sql, site: string, phones: string[]): Promise<number> {
  return sql.run`delete from blocked_numbers where site = ${site} and phone = any(${phones})`;
}
