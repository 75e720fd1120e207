import type { Block } from '#libs/contracts/door.ts';
import type { Sql } from '#libs/db/sql.ts';
import { nextVersion } from './doors.ts';
import { asUuid } from './ids.ts';

export type BlockRow = Block & { seq: number };

export async function insertBlock(sql: Sql, site: string, block: Omit<Block, 'id'>): Promise<BlockRow> {
  await nextVersion(sql, site);
  return sql.one<BlockRow>`
    insert into blocks (site, name, note, created_at, created_by)
    values (${site}, ${block.name}, ${block.note}, ${block.created_at}, ${block.created_by}) returning *`;
}

export async function deleteBlock(sql: Sql, site: string, id: string): Promise<BlockRow | undefined> {
  await nextVersion(sql, site);
  return sql.first<BlockRow>`delete from blocks where site = ${site} and id = ${asUuid(id)} returning *`;
}

export function blocksBefore(sql: Sql, site: string, before: number, limit: number): Promise<BlockRow[]> {
  return sql.rows<BlockRow>`select * from blocks where site = ${site} and seq < ${before} order by seq desc limit ${limit}`;
}

export function allBlocks(sql: Sql, site: string): Promise<BlockRow[]> {
  return sql.rows<BlockRow>`select * from blocks where site = ${site}`;
}
