import { doorOf } from '#libs/config/sites.ts';
import type { Block } from '#libs/contracts/door.ts';
import { existing } from '#libs/contracts/failure.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { requireOneName } from './rules/new-pass.ts';
import { blocksBefore, deleteBlock, insertBlock } from './sql/blocks.ts';

export async function block(context: Context, { name, note }: { name: string; note?: string }): Promise<Block> {
  const { site, now, actor } = context;
  doorOf(site);
  requireOneName(name);
  const entry = { name, note: note ?? null, created_at: now, created_by: actor ?? null };
  return context.transaction(({ sql }) => insertBlock(sql, site.id, entry));
}

export async function unblock(context: Context, id: string): Promise<Block> {
  return existing(
    await context.transaction(({ sql }) => deleteBlock(sql, context.site.id, id)),
    'entry on the block list',
  );
}

export function pageOfBlocks({ sql, site }: Context, paging: Paging): Promise<Page<Block>> {
  return newestFirst('seq', paging, (before, limit) => blocksBefore(sql, site.id, before, limit));
}
