import type { actionFeed } from '#libs/contracts/console.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { type ActionRow, insertAction, selectActions } from './sql/actions.ts';

export function logAction({ sql }: Context, fact: FactOf<(typeof actionFeed.types)[number]>): Promise<void> {
  const { site, id, type, at, data } = fact;
  return insertAction(sql, site, id, new Date(at), { ...data, outcome: type.replace('action.', '') });
}

export function pageOfActivity({ sql, site, now }: Context, paging: Paging): Promise<Page<ActionRow>> {
  const overdue = new Date(now.getTime() - MINUTE_MS);
  return newestFirst('id', paging, (before, limit) => selectActions(sql, site.id, overdue, before, limit));
}
