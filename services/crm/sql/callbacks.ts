import type { CallbackItem } from '#libs/contracts/crm.ts';
import type { Sql } from '#libs/db/sql.ts';

export type Callback = Omit<CallbackItem, 'vapi_call_id' | 'status'> & { call_id: string; seq: number };

/** What a caller asked for. */
export type CallbackRequest = Pick<
  Callback,
  'call_id' | 'customer_id' | 'name' | 'phone' | 'extension' | 'team' | 'reason' | 'urgent'
>;

export function addCallback(sql: Sql, site: string, request: CallbackRequest, now: Date, due: Date): Promise<Callback> {
  const { call_id, customer_id, name, phone, extension, team, reason, urgent } = request;
  return sql.one<Callback>`
    insert into callbacks (site, call_id, customer_id, name, phone, extension, team, reason, urgent, created_at, due_at)
    values (${site}, ${call_id}, ${customer_id}, ${name}, ${phone}, ${extension}, ${team}, ${reason}, ${urgent},
            ${now}, ${due})
    returning *`;
}

export async function amendCallback(sql: Sql, site: string, callback: Callback): Promise<void> {
  const { id, customer_id, name, phone, extension, reason, urgent, due_at } = callback;
  await sql.run`
    update callbacks
    set customer_id = ${customer_id}, name = ${name}, phone = ${phone}, reason = ${reason}, urgent = ${urgent},
        extension = ${extension}, due_at = ${due_at}
    where site = ${site} and id = ${id}`;
}

export function findCallback(sql: Sql, site: string, id: string): Promise<Callback | undefined> {
  return sql.first<Callback>`select * from callbacks where site = ${site} and id = ${id}`;
}

export function callbacksOfCalls(sql: Sql, site: string, callIds: string[]): Promise<Callback[]> {
  return sql.rows<Callback>`select * from callbacks where site = ${site} and call_id = any(${callIds}) order by seq`;
}

export function callbackPlacedAs(sql: Sql, site: string, outboundCallId: string): Promise<Callback | undefined> {
  return sql.first<Callback>`select * from callbacks where site = ${site} and ${outboundCallId} = any(outbound_call_ids)`;
}

/** Gives the callback only to the one run that escalates it. */
export function markEscalated(sql: Sql, site: string, id: string, now: Date): Promise<Callback | undefined> {
  return sql.first<Callback>`
    update callbacks set escalated_at = ${now}
    where site = ${site} and id = ${id} and closed_at is null and escalated_at is null
    returning *`;
}

/** False if the callback is closed, or if that attempt was already counted. */
export async function countAttempt(sql: Sql, site: string, id: string, attempt: number): Promise<boolean> {
  const counted = await sql.run`
    update callbacks set outbound_attempts = ${attempt}
    where site = ${site} and id = ${id} and closed_at is null and outbound_attempts < ${attempt}`;
  return counted === 1;
}

export async function addOutboundCall(sql: Sql, site: string, id: string, callId: string): Promise<void> {
  await sql.run`
    update callbacks set outbound_call_ids = array_append(outbound_call_ids, ${callId})
    where site = ${site} and id = ${id}`;
}

export interface Closing {
  at: Date;
  by: string | undefined;
  note: string | undefined;
}

/** Gives nothing if the callback was not open. */
export function markClosed(
  sql: Sql,
  site: string,
  id: string,
  { at, by, note }: Closing,
): Promise<Callback | undefined> {
  return sql.first<Callback>`
    update callbacks set closed_at = ${at}, closed_by = ${by}, note = with_note(note, ${note})
    where site = ${site} and id = ${id} and closed_at is null
    returning *`;
}

export function addNote(sql: Sql, site: string, id: string, note: string | undefined): Promise<Callback | undefined> {
  return sql.first<Callback>`
    update callbacks set note = with_note(note, ${note}) where site = ${site} and id = ${id} returning *`;
}

export function markOpen(sql: Sql, site: string, id: string): Promise<Callback | undefined> {
  return sql.first<Callback>`
    update callbacks set closed_at = null, closed_by = null where site = ${site} and id = ${id} returning *`;
}

interface Listing {
  customerId: string | undefined;
  limit: number;
}

export function openCallbacks(
  sql: Sql,
  site: string,
  { customerId, limit, dueBy, after }: Listing & { dueBy: Date | undefined; after?: { at: Date; seq: number } },
): Promise<Callback[]> {
  return sql.rows<Callback>`
    select * from callbacks
    where site = ${site} and closed_at is null and due_at <= ${dueBy ?? 'infinity'}
      and (due_at, seq) > (${after?.at ?? '-infinity'}, ${after?.seq ?? 0})
      and (${customerId}::text is null or customer_id = ${customerId})
    order by due_at, seq limit ${limit}`;
}

export function newestCallbacks(
  sql: Sql,
  site: string,
  { customerId, limit, onlyClosed, before }: Listing & { onlyClosed: boolean; before: number },
): Promise<Callback[]> {
  return sql.rows<Callback>`
    select * from callbacks
    where site = ${site} and seq < ${before} and (closed_at is not null or not ${onlyClosed})
      and (${customerId}::text is null or customer_id = ${customerId})
    order by seq desc limit ${limit}`;
}

export function closedCallbacks(
  sql: Sql,
  site: string,
  { customerId, limit, before }: Listing & { before: { at: Date; id: string } | undefined },
): Promise<Callback[]> {
  return sql.rows<Callback>`
    select * from callbacks
    where site = ${site} and closed_at is not null
      and (created_at, id collate "C") < (${before?.at ?? 'infinity'}, ${before?.id ?? ''})
      and (${customerId}::text is null or customer_id = ${customerId})
    order by created_at desc, id collate "C" desc limit ${limit}`;
}
