import { doorOf } from '#libs/config/sites.ts';
import type { Block } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { type Page, seqBefore, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { blocksBefore, deleteBlock, insertBlock } from './sql/blocks.ts';

export async function block(context: Context, { name, note }: { name: string; note?: string }): Promise<Block> {
  const { site, now, actor } = context;
  doorOf(site);
  const entry = { name, note: note ?? null, created_at: now, created_by: actor ?? null };
  return context.transaction(({ sql }) => insertBlock(sql, site.id, entry));
}

export async function unblock(context: Context, id: string): Promise<Block> {
  const removed = await context.transaction(({ sql }) => deleteBlock(sql, context.site.id, id));
  if (!removed) throw new Failure('not_found', 'There is no such entry on the block list.');
  return removed;
}

export async function pageOfBlocks(
  { sql, site }: Context,
  { limit, after }: { limit: number; after?: string },
): Promise<Page<Block>> {
  return toPage(await blocksBefore(sql, site.id, seqBefore(after), limit + 1), limit, ({ seq }) => seq);
}
