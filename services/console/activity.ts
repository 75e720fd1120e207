import type { actionTaken } from '#libs/contracts/console.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { type Page, seqBefore, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { type ActionRow, insertAction, selectActions } from './sql/actions.ts';

export function logAction({ sql }: Context, { site, uid, at, data }: FactOf<typeof actionTaken>): Promise<void> {
  return insertAction(sql, site, uid, new Date(at), data);
}

export async function pageOfActivity(
  { sql, site }: Context,
  { limit, after }: { limit: number; after?: string },
): Promise<Page<ActionRow>> {
  return toPage(await selectActions(sql, site.id, seqBefore(after), limit + 1), limit, ({ id }) => id);
}
