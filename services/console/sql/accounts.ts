import type { Account, AccountKind } from '#libs/contracts/console.ts';
import type { Sql } from '#libs/db/sql.ts';

export interface AccountRow extends Account {
  id: string;
  created_at: Date;
  last_seen_at: Date | null;
  linked_by_owner: boolean;
}

export function findAccount(sql: Sql, kind: AccountKind, name: string): Promise<AccountRow | undefined> {
  return sql.first`select * from accounts where kind = ${kind} and lower(name) = lower(${name})`;
}

export function selectAccounts(sql: Sql, kind: AccountKind): Promise<AccountRow[]> {
  return sql.rows`select * from accounts where kind = ${kind} order by lower(name)`;
}

export function saveAccount(sql: Sql, { kind, name, role, sites }: Account, now: Date): Promise<AccountRow> {
  return sql.one`
    insert into accounts (kind, name, role, sites, created_at)
    values (${kind}, ${name}, ${role}, ${JSON.stringify(sites)}, ${now})
    on conflict (kind, lower(name)) do update set role = excluded.role, sites = excluded.sites
    returning *`;
}

export function deleteAccount(sql: Sql, kind: AccountKind, name: string): Promise<AccountRow | undefined> {
  return sql.first`delete from accounts where kind = ${kind} and lower(name) = lower(${name}) returning *`;
}

export async function markLinkedByOwner(sql: Sql, id: string): Promise<void> {
  await sql.run`update accounts set linked_by_owner = true where id = ${id}`;
}
