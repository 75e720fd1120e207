// Each kind of thing that needs a person, in the one shape that the inbox lists.

import type { ChangeRequest } from '#libs/contracts/change-requests.ts';
import type { InboxItem } from '#libs/contracts/crm.ts';
import type { Context } from '#libs/service/context.ts';
import { contactsOf } from '#libs/service/people.ts';
import { withoutFailing } from '../lookups.ts';
import type { Callback } from '../sql/callbacks.ts';
import { summariesOf } from '../sql/calls.ts';
import type { Entry } from '../sql/inbox.ts';

const NOT_A_CALLBACK = { extension: null, team: null, urgent: false, due_at: null, outbound_attempts: 0 };

export function callbackItem({ call_id, reason, ...callback }: Callback, now: Date): InboxItem {
  const waiting = callback.due_at <= now ? 'overdue' : 'open';
  const status = callback.closed_at ? 'done' : waiting;
  return { ...callback, kind: 'callback', status, vapi_call_id: call_id, text: reason, appointment_id: null };
}

export function entryItem({ call_id, ...entry }: Entry): InboxItem {
  return { ...NOT_A_CALLBACK, ...entry, status: entry.closed_at ? 'done' : 'open', vapi_call_id: call_id };
}

export function requestItem(request: ChangeRequest): InboxItem {
  const { id, status, change, customer_id, vapi_call_id, created_at, settled_at, settled_by } = request;
  return {
    ...NOT_A_CALLBACK,
    id,
    kind: 'request',
    status: status === 'open' ? 'open' : 'done',
    vapi_call_id,
    customer_id,
    name: request.customer_name,
    phone: null,
    text: request.summary,
    appointment_id: change.kind === 'details' ? null : change.appointment_id,
    created_at: new Date(created_at),
    closed_at: settled_at ? new Date(settled_at) : null,
    closed_by: settled_by,
    note: null,
    accepted: status === 'accepted',
  };
}

/** Adds what is kept elsewhere: a customer's name and number, and a lead's summary. */
export async function filledIn(context: Context, items: InboxItem[]): Promise<InboxItem[]> {
  const lacking = items.filter(({ name, phone }) => !name || !phone);
  const leads = items.flatMap(({ kind, vapi_call_id }) => (kind === 'lead' && vapi_call_id) || []);
  const [contacts, summaries] = await Promise.all([
    withoutFailing(context, contactsOf(context, lacking)),
    summariesOf(context.sql, context.site.id, leads),
  ]);
  return items.map((item) => {
    const contact = contacts?.get(item.customer_id);
    return {
      ...item,
      name: item.name ?? contact?.name ?? null,
      phone: item.phone ?? contact?.phone ?? null,
      text: item.text ?? summaries.get(item.vapi_call_id) ?? null,
    };
  });
}
