import type { CallResult } from '#libs/contracts/crm.ts';
import { inboxOpened } from '#libs/contracts/events/crm.ts';
import type { Context } from '#libs/service/context.ts';
import { contactOf } from '#libs/service/people.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { LOOKUP_MS, withoutFailing } from '../lookups.ts';
import type { NewCall } from '../sql/calls.ts';
import { addEntry, closeLeadsBefore } from '../sql/inbox.ts';

const SETTLES_EARLIER_LEADS: CallResult[] = ['booked', 'callback_promised', 'lead'];

/** Lists a call that wanted work and got none, if there is a way to ring back. A number has one open lead at most. */
export async function followLeads(context: Context, transaction: Transaction, call: NewCall): Promise<void> {
  const { site, now } = context;
  const { sql } = transaction;
  const { call_id, customer_id, phone, outcome, besides } = call;
  const created_at = call.started_at ?? call.ended_at ?? call.reported_at;
  if (phone && [outcome, ...besides].some((result) => SETTLES_EARLIER_LEADS.includes(result))) {
    await closeLeadsBefore(sql, site.id, phone, created_at, now);
  }
  if (!besides.includes('lead') || !(phone || customer_id)) return;
  const id = `lead-${call_id}`;
  if (!(await addEntry(sql, site.id, { id, kind: 'lead', call_id, customer_id, phone, created_at }))) return;
  const about = { call_id, customer_id: customer_id ?? undefined };
  transaction.emit(inboxOpened, id, { kind: 'lead' }, about);
  const customer = await withoutFailing(context, contactOf(context.within(LOOKUP_MS), customer_id));
  const who = [customer?.name, phone ?? customer?.phone].filter(Boolean).join(', ');
  const text = [who, call.summary].filter(Boolean).join('\n');
  // Nothing was promised, so it is only pushed to those who asked for that.
  transaction.notify({ to: [], topic: 'inbox', title: 'A caller did not book', text, phone, page: 'inbox' }, about);
}
