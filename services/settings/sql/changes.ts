import type { Difference } from '#libs/contracts/settings.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { ItemChange } from '../rules/edits.ts';

export interface ChangeRow {
  id: number;
  at: Date;
  actor: string;
  undone: boolean;
  items: Difference[];
}

const CHANGES_KEPT = 500;

export async function insertChange(
  sql: Sql,
  site: string,
  { at, actor, items }: Pick<ChangeRow, 'at' | 'actor' | 'items'>,
  steps: ItemChange[],
): Promise<void> {
  await sql.run`
    with aged as (
      delete from changes where site = ${site}
      and id <= (select id from changes where site = ${site} order by id desc offset ${CHANGES_KEPT - 1} limit 1))
    insert into changes (site, at, actor, items, steps)
    values (${site}, ${at}, ${actor}, ${JSON.stringify(items)}, ${JSON.stringify(steps)})`;
}

export function selectChanges(sql: Sql, site: string, before: number, count: number): Promise<ChangeRow[]> {
  return sql.rows`
    select id, at, actor, undone, items from changes
    where site = ${site} and id < ${before} order by id desc limit ${count}`;
}

export function findChange(
  sql: Sql,
  site: string,
  id: number,
): Promise<{ undone: boolean; steps: ItemChange[] } | undefined> {
  return sql.first`select undone, steps from changes where site = ${site} and id = ${id}`;
}

export async function markUndone(sql: Sql, site: string, id: number): Promise<void> {
  await sql.run`update changes set undone = true where site = ${site} and id = ${id}`;
}
