import type { z } from 'zod';
import { canSendCodes } from '#libs/config/sections/identity.ts';
import type { ChangeRequest, RequestedChange, raiseRequest } from '#libs/contracts/change-requests.ts';
import { requestRaised, requestSettled } from '#libs/contracts/events/identity.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import { languageAt, PHRASES, type Phrases } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { storeCustomer } from './history.ts';
import { LiveCall } from './live-call.ts';
import { speakerOf } from './rules/caller.ts';
import { withEmail } from './rules/customer.ts';
import { lockCustomers } from './sql/customers.ts';
import {
  findRequests,
  lockRequest,
  markSettled,
  type NewRequest,
  newestRequests,
  type RequestRow,
  saveRequest,
} from './sql/requests.ts';

type Requested = z.input<typeof raiseRequest.reply>;

const MOST_OPEN_A_CUSTOMER = 10;

function summaryOf(change: RequestedChange): string {
  if (change.kind !== 'details') return change.summary;
  const parts = [change.name && `their name to ${change.name}`, change.email && `their email to ${change.email}`];
  return `Change ${parts.filter(Boolean).join(' and ')}`;
}

export function showRequest(row: RequestRow): ChangeRequest {
  const { id, status, customer_id, customer_name, change, call_id, created_at, settled_at, settled_by } = row;
  return {
    id,
    status,
    customer_id,
    customer_name,
    summary: summaryOf(change),
    change,
    vapi_call_id: call_id,
    created_at: created_at.toISOString(),
    settled_at: settled_at?.toISOString() ?? null,
    settled_by,
  };
}

function subjectOf(change: RequestedChange): string {
  return change.kind === 'details' ? change.kind : change.appointment_id;
}

/** Needs the call's lock. A call may correct its own request, but never one that another call made. */
export async function openRequest(
  context: Context,
  transaction: Transaction,
  { identity }: Phrases,
  request: NewRequest,
): Promise<Requested> {
  const { site, now } = context;
  const { customer_id, call_id } = request;
  const open = await findRequests(transaction.sql, site.id, { customer_id, status: 'open' });
  const earlier = open.find((each) => each.call_id === call_id && subjectOf(each.change) === subjectOf(request.change));
  if (!earlier && open.length >= MOST_OPEN_A_CUSTOMER)
    throw new Failure('invalid', 'Nothing was changed, and too many requests are waiting. Offer a callback.');

  const [before, change] = [earlier?.change, { ...request.change }];
  if (before?.kind === 'details' && change.kind === 'details') {
    change.name ??= before.name;
    change.email ??= before.email;
  }
  const { id } = await saveRequest(transaction.sql, site.id, earlier?.id, { ...request, change }, now);
  if (!earlier) {
    const { customer_name } = existing(await lockRequest(transaction.sql, site.id, id), 'request');
    const [title, page] = [`${customer_name} asked for a change`, 'inbox'];
    const text = `${summaryOf(change)}. Unless the caller gives a code, it waits for your yes.`;
    transaction.emit(requestRaised, id, { kind: change.kind }, { customer_id, call_id });
    transaction.notify({ to: ['owner'], topic: 'inbox', title, text, page }, { customer_id, call_id });
  }

  const hasCodes = canSendCodes(site);
  return {
    status: 'requested',
    say: `${identity.requested} ${hasCodes ? identity.offerCode : identity.anythingElse}`,
    instruction: hasCodes
      ? 'If they want the code, use verify_code: it then makes the change.'
      : 'Do not try it again.',
  };
}

export function raiseForCalendar(
  context: Context,
  { call, language, customer_id, change }: z.output<typeof raiseRequest.request>,
): Promise<Requested> {
  return context.transaction(async (transaction) => {
    const { state } = await LiveCall.lock(context, transaction.sql, call);
    const request = { customer_id, asked_by: speakerOf(state)?.id ?? null, call_id: call.id, change };
    return openRequest(context, transaction, PHRASES[languageAt(context.site, language)], request);
  });
}

export async function pageOfRequests(
  { sql, site }: Context,
  { limit, after, ...filter }: Paging & { status?: string; customer_id?: string },
): Promise<Page<ChangeRequest>> {
  const page = await newestFirst('seq', { limit, after }, (seq, most) => findRequests(sql, site.id, filter, seq, most));
  return { ...page, items: page.items.map(showRequest) };
}

export async function oneRequest({ sql, site }: Context, { id }: { id: string }): Promise<ChangeRequest> {
  return showRequest(existing(await lockRequest(sql, site.id, id), 'request'));
}

/** Settling a request the same way twice changes nothing. */
export function settleRequest(
  context: Context,
  id: string,
  status: 'accepted' | 'declined',
  { by_code = false } = {},
): Promise<ChangeRequest> {
  const { site, now, actor } = context;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    const row = existing(await lockRequest(sql, site.id, id), 'request');
    if (row.status === status) return showRequest(row);
    if (row.status !== 'open') throw new Failure('conflict', `That request was already ${row.status}.`);
    const { change, customer_id, call_id } = row;
    if (status === 'accepted' && change.kind === 'details') {
      const customer = existing((await lockCustomers(sql, site.id, [customer_id]))[0], 'customer');
      const renamed = { ...customer, name: change.name ?? customer.name };
      await storeCustomer(context, sql, customer, withEmail(renamed, change.email, { spoken: by_code }));
    }
    const settled = { ...row, status, settled_at: now, settled_by: by_code ? 'code' : (actor ?? null) };
    await markSettled(sql, site.id, settled);
    transaction.emit(requestSettled, id, { status }, { customer_id, call_id });
    return showRequest(settled);
  });
}

export async function requestsBefore(
  { sql, site }: Context,
  listing: Parameters<typeof newestRequests>[2],
): Promise<{ items: ChangeRequest[] }> {
  return { items: (await newestRequests(sql, site.id, listing)).map(showRequest) };
}

export function reopenRequest(context: Context, { id }: { id: string }): Promise<ChangeRequest> {
  return context.transaction(async ({ sql }) => {
    const row = existing(await lockRequest(sql, context.site.id, id), 'request');
    if (row.status === 'accepted')
      throw new Failure('conflict', 'That change has been made, so it cannot be reopened.');
    const reopened = { ...row, status: 'open' as const, settled_at: null, settled_by: null };
    await markSettled(sql, context.site.id, reopened);
    return showRequest(reopened);
  });
}
