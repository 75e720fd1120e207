import type { CallResult } from '#libs/contracts/crm.ts';
import { inboxOpened } from '#libs/contracts/events/crm.ts';
import type { Context } from '#libs/service/context.ts';
import { contactsOf } from '#libs/service/people.ts';
import { isPushed } from '#libs/service/pushed.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { about } from '../callbacks/jobs.ts';
import { LOOKUP_MS, withoutFailing } from '../lookups.ts';
import type { NewCall } from '../sql/calls.ts';
import { addEntries, closeLeadsBefore, type NewEntry } from '../sql/inbox.ts';

const SETTLES_EARLIER_LEADS: CallResult[] = ['booked', 'callback_promised', 'lead'];

function beganAt({ started_at, ended_at, reported_at }: NewCall): Date {
  return started_at ?? ended_at ?? reported_at;
}

/** Nothing was promised, so a lead is only pushed to those who asked for that. */
async function push(context: Context, transaction: Transaction, leads: NewEntry[], calls: NewCall[]): Promise<void> {
  if ((await isPushed(context, 'inbox', LOOKUP_MS)) === false) return;
  const customers = await withoutFailing(context, contactsOf(context.within(LOOKUP_MS), leads));
  for (const lead of leads) {
    const { phone, summary } = calls.find(({ call_id }) => call_id === lead.call_id) as NewCall;
    const customer = customers?.get(lead.customer_id);
    const who = [customer?.name, phone ?? customer?.phone].filter(Boolean).join(', ');
    const text = [who, summary].filter(Boolean).join('\n');
    transaction.notify(
      { to: [], topic: 'inbox', title: 'A caller did not book', text, phone, page: 'inbox' },
      about(lead),
    );
  }
}

/** Lists the calls that wanted work and got none, if there is a way to ring back. A number has one open lead at most. */
export async function followLeads(
  context: Context,
  transaction: Transaction,
  calls: NewCall[],
  newCallIds: Set<string>,
): Promise<void> {
  const { site, now } = context;
  const { sql } = transaction;
  const leads = calls
    .filter(({ besides, phone, customer_id }) => besides.includes('lead') && (phone || customer_id))
    .map((call): NewEntry => {
      const { call_id, customer_id, phone } = call;
      return { id: `lead-${call_id}`, kind: 'lead', call_id, customer_id, phone, created_at: beganAt(call) };
    });
  const settling = calls
    .filter(
      ({ phone, outcome, besides }) =>
        phone && [outcome, ...besides].some((each) => SETTLES_EARLIER_LEADS.includes(each)),
    )
    .map((call) => ({ phone: call.phone, began: beganAt(call) }));
  // They are added first, so that a later call among these closes an earlier one's lead.
  const [added] = await Promise.all([
    leads.length > 0 ? addEntries(sql, site.id, leads) : [],
    settling.length > 0 && closeLeadsBefore(sql, site.id, settling, now),
  ]);
  // A new call's own fact already has open pages look again.
  for (const lead of added.filter(({ call_id }) => !newCallIds.has(call_id as string))) {
    transaction.emit(inboxOpened, lead.id, { kind: 'lead' }, about(lead));
  }
  if (added.length > 0) await push(context, transaction, added, calls);
}
