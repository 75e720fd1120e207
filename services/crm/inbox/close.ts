import { type ChangeRequest, declineRequest, reopenRequest } from '#libs/contracts/change-requests.ts';
import type { InboxItem } from '#libs/contracts/crm.ts';
import { inboxClosed, inboxOpened } from '#libs/contracts/events/crm.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Context } from '#libs/service/context.ts';
import { about } from '../callbacks/jobs.ts';
import { closeWithNote, reopen } from '../callbacks/queue.ts';
import { closeEntry, reopenEntry } from '../sql/inbox.ts';
import { callbackItem, entryItem, filledIn, requestItem } from './items.ts';

async function shown(context: Context, item: InboxItem): Promise<InboxItem> {
  return (await filledIn(context, [item]))[0] as InboxItem;
}

/** An id that is none of crm's own may be that of a request, which identity keeps. */
function asRequest(asking: Promise<ChangeRequest>): Promise<InboxItem> {
  return asking.then(requestItem, (error) => {
    const isUnknown = error instanceof Failure && error.code === 'not_found';
    throw isUnknown ? new Failure('not_found', 'There is no such item.') : error;
  });
}

export async function closeItem(context: Context, { id, note }: { id: string; note?: string }): Promise<InboxItem> {
  const { site, now, actor } = context;
  const item = await context.transaction(async (transaction) => {
    const entry = await closeEntry(transaction.sql, site.id, id, { at: now, by: actor, note });
    if (entry) {
      transaction.emit(inboxClosed, id, { kind: entry.kind }, about(entry));
      return entryItem(entry);
    }
    const callback = await closeWithNote(context, transaction, id, note);
    return callback && callbackItem(callback, now);
  });
  return shown(context, item ?? (await asRequest(context.ask(declineRequest, { id }))));
}

export async function reopenItem(context: Context, { id }: { id: string }): Promise<InboxItem> {
  const item = await context.transaction(async (transaction) => {
    const entry = await reopenEntry(transaction.sql, context.site.id, id);
    if (entry) {
      transaction.emit(inboxOpened, id, { kind: entry.kind }, about(entry));
      return entryItem(entry);
    }
    const callback = await reopen(context, transaction, id);
    return callback && callbackItem(callback, context.now);
  });
  return shown(context, item ?? (await asRequest(context.ask(reopenRequest, { id }))));
}
