import type { z } from 'zod';
import { requestsBefore } from '#libs/contracts/change-requests.ts';
import type { InboxItem, listInbox } from '#libs/contracts/crm.ts';
import { type Page, timeAndId, timeAndSeq, timeCursor, toPage } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { withoutFailing } from '../lookups.ts';
import { closedCallbacks, openCallbacks } from '../sql/callbacks.ts';
import { type Listing, newestEntries, OWN_KINDS } from '../sql/inbox.ts';
import { callbackItem, entryItem, filledIn, requestItem } from './items.ts';

type Query = z.output<typeof listInbox.request>;

/** An item, and the cursor of a page that ends with it. */
interface Placed {
  item: InboxItem;
  cursor: string;
}

// Marks a cursor that is still among the open callbacks.
const AMONG_PROMISES = 'due_';

/** Open callbacks are promises, so they come before all else, soonest due first. */
async function promises({ sql, site, now }: Context, query: Query, limit: number): Promise<Placed[]> {
  const { status, kind = 'callback', customer_id: customerId, after } = query;
  if (status === 'done' || kind !== 'callback' || (after && !after.startsWith(AMONG_PROMISES))) return [];
  const dueBy = status === 'overdue' ? now : undefined;
  const place = timeAndSeq(after?.slice(AMONG_PROMISES.length));
  const callbacks = await openCallbacks(sql, site.id, { customerId, limit, dueBy, after: place });
  return callbacks.map((callback) => ({
    item: callbackItem(callback, now),
    cursor: AMONG_PROMISES + timeCursor(callback.due_at, callback.seq),
  }));
}

function newestFirst(a: InboxItem, b: InboxItem): number {
  return b.created_at.getTime() - a.created_at.getTime() || (a.id < b.id ? 1 : -1);
}

/** Each source gives its newest from the same place on, so the newest of them all are among those. */
async function theRest(context: Context, query: Query, limit: number): Promise<Placed[]> {
  const { sql, site, now } = context;
  const { status, kind, customer_id: customerId, after } = query;
  if (status === 'overdue') return [];
  const [at, id = ''] = after && !after.startsWith(AMONG_PROMISES) ? timeAndId(after) : [];
  const listing: Listing = { isOpen: status === 'open', customerId, before: at && { at, id }, limit };
  const isWanted = (each: InboxItem['kind']): boolean => !kind || kind === each;
  const asked = { open: listing.isOpen, customer_id: customerId, before: listing.before, limit };
  const [entries, callbacks, requests] = await Promise.all([
    newestEntries(sql, site.id, OWN_KINDS.filter(isWanted), listing),
    status === 'done' && isWanted('callback') ? closedCallbacks(sql, site.id, listing) : [],
    // Callbacks matter most while a service is down, so the list does without identity if it must.
    isWanted('request') ? withoutFailing(context, context.ask(requestsBefore, asked)) : undefined,
  ]);
  return [
    ...entries.map(entryItem),
    ...callbacks.map((callback) => callbackItem(callback, now)),
    ...(requests?.items ?? []).map(requestItem),
  ]
    .sort(newestFirst)
    .map((item) => ({ item, cursor: timeCursor(item.created_at, item.id) }));
}

export async function pageOfInbox(context: Context, query: Query): Promise<Page<InboxItem>> {
  const placed = await Promise.all([promises, theRest].map((source) => source(context, query, query.limit + 1)));
  const page = toPage(placed.flat(), query.limit, ({ cursor }) => cursor);
  const items = page.items.map(({ item }) => item);
  return { items: await filledIn(context, items), next: page.next };
}
