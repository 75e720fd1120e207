import type { z } from 'zod';
import type { CallbackItem, listCallbacks } from '#libs/contracts/crm.ts';
import { callbackClosed, inboxOpened } from '#libs/contracts/events/crm.ts';
import { existing } from '#libs/contracts/failure.ts';
import { newestFirst, type Page, timeAndSeq, timeCursor, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { customerNames } from '../lookups.ts';
import {
  addNote,
  type Callback,
  type Closing,
  markClosed,
  markOpen,
  newestCallbacks,
  openCallbacks,
} from '../sql/callbacks.ts';
import { about, escalationJob, outboundCallJob } from './jobs.ts';
import { callbackUnheard, callNotPlaced } from './problems.ts';

function statusOf({ closed_at, due_at }: Callback, now: Date): CallbackItem['status'] {
  if (closed_at) return 'closed';
  return due_at <= now ? 'overdue' : 'open';
}

async function toItems(context: Context, callbacks: Callback[]): Promise<CallbackItem[]> {
  const nameless = callbacks.filter(({ name }) => !name);
  const names = await customerNames(context, nameless);
  return callbacks.map((callback) => ({
    ...callback,
    vapi_call_id: callback.call_id,
    name: callback.name ?? names.get(callback.customer_id) ?? null,
    status: statusOf(callback, context.now),
  }));
}

export async function pageOfCallbacks(
  context: Context,
  { status, customer_id: customerId, limit, after }: z.output<typeof listCallbacks.request>,
): Promise<Page<CallbackItem>> {
  const { sql, site, now } = context;
  let page: Page<Callback>;
  if (status === 'open' || status === 'overdue') {
    const dueBy = status === 'overdue' ? now : undefined;
    const rows = await openCallbacks(sql, site.id, { customerId, limit: limit + 1, dueBy, after: timeAndSeq(after) });
    page = toPage(rows, limit, ({ due_at, seq }) => timeCursor(due_at, seq));
  } else {
    page = await newestFirst('seq', { limit, after }, (before, limit) =>
      newestCallbacks(sql, site.id, { customerId, limit, onlyClosed: !!status, before }),
    );
  }
  return { items: await toItems(context, page.items), next: page.next };
}

/** Closes a callback and calls off its escalation and outbound call. Gives nothing if it was not open. */
export async function markDone(
  { site, now }: Context,
  transaction: Transaction,
  id: string,
  closing: Omit<Closing, 'at'>,
): Promise<Callback | undefined> {
  const closed = await markClosed(transaction.sql, site.id, id, { ...closing, at: now });
  if (!closed) return undefined;
  await Promise.all([transaction.cancel(escalationJob, id), transaction.cancel(outboundCallJob, id)]);
  const { team, urgent, due_at } = closed;
  transaction.emit(callbackClosed, id, { team, urgent, due_at }, about(closed));
  for (const kind of [callbackUnheard, callNotPlaced]) transaction.resolve(kind, id);
  return closed;
}

/** A callback that a colleague has closed meanwhile still takes the note. */
export async function closeWithNote(
  context: Context,
  transaction: Transaction,
  id: string,
  note: string | undefined,
): Promise<Callback | undefined> {
  const closed = await markDone(context, transaction, id, { by: context.actor, note });
  return closed ?? addNote(transaction.sql, context.site.id, id, note);
}

/** It is escalated if it falls due, unless it has been already. Foyer does not ring its caller again. */
export async function reopen({ site }: Context, transaction: Transaction, id: string): Promise<Callback | undefined> {
  const callback = await markOpen(transaction.sql, site.id, id);
  if (!callback) return undefined;
  transaction.schedule(escalationJob, id, { id }, { at: callback.due_at, ...about(callback) });
  transaction.emit(inboxOpened, id, { kind: 'callback' }, about(callback));
  return callback;
}

export async function closeCallback(
  context: Context,
  { id, note }: { id: string; note?: string },
): Promise<CallbackItem> {
  const closed = await context.transaction((transaction) => closeWithNote(context, transaction, id, note));
  return (await toItems(context, [existing(closed, 'callback')]))[0] as CallbackItem;
}
