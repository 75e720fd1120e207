import type { actionTaken } from '#libs/contracts/console.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { type ActionRow, insertAction, selectActions } from './sql/actions.ts';

export function logAction({ sql }: Context, { site, uid, at, data }: FactOf<typeof actionTaken>): Promise<void> {
  return insertAction(sql, site, uid, new Date(at), data);
}

export function pageOfActivity({ sql, site }: Context, paging: Paging): Promise<Page<ActionRow>> {
  return newestFirst('id', paging, (before, limit) => selectActions(sql, site.id, before, limit));
}
