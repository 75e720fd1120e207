import type { z } from 'zod';
import type { ChangeRequest, RequestedChange, requestsBefore } from '#libs/contracts/change-requests.ts';
import type { Sql } from '#libs/db/sql.ts';

export interface NewRequest {
  customer_id: string;
  asked_by: string | null;
  call_id: string;
  change: RequestedChange;
}

export interface RequestRow extends NewRequest, Pick<ChangeRequest, 'id' | 'status' | 'customer_name' | 'settled_by'> {
  seq: number;
  created_at: Date;
  settled_at: Date | null;
}

/** Newest first. A filter that is left out takes all. */
export function findRequests(
  sql: Sql,
  site: string,
  { customer_id, status }: { customer_id?: string; status?: string },
  before = Number.MAX_SAFE_INTEGER,
  limit: number | null = null,
): Promise<RequestRow[]> {
  return sql.rows`
    select requests.*, name as customer_name from requests join customers on customers.id = customer_id
    where requests.site = ${site} and requests.seq < ${before} and not erasing
      and (${customer_id}::text is null or customer_id = kept_id(${customer_id}))
      and (${status}::text is null or status = ${status})
    order by requests.seq desc limit ${limit}`;
}

/** In a transaction, it is held until the end. */
export function lockRequest(sql: Sql, site: string, id: string): Promise<RequestRow | undefined> {
  return sql.first`
    select requests.*, name as customer_name from requests join customers on customers.id = customer_id
    where requests.id = ${id} and requests.site = ${site} and not erasing for no key update of requests`;
}

/** What a caller's code would grant, oldest first. */
export function requestsAskedBy(sql: Sql, site: string, callId: string, askedBy: string): Promise<RequestRow[]> {
  return sql.rows`
    select requests.*, name as customer_name from requests join customers on customers.id = customer_id
    where asked_by = ${askedBy} and call_id = ${callId} and requests.site = ${site} and status = 'open'
    order by requests.seq`;
}

/** With an `id`, it replaces that request. */
export function saveRequest(
  sql: Sql,
  site: string,
  id: string | undefined,
  { customer_id, asked_by, call_id, change }: NewRequest,
  now: Date,
): Promise<{ id: string }> {
  return sql.one`
    insert into requests (id, site, customer_id, asked_by, call_id, change, created_at)
    values (coalesce(${id}, gen_random_uuid()::text), ${site}, kept_id(${customer_id}), ${asked_by}, ${call_id},
      ${JSON.stringify(change)}, ${now})
    on conflict (id) do update set change = excluded.change
    returning id`;
}

export async function markSettled(sql: Sql, site: string, row: RequestRow): Promise<void> {
  await sql.run`
    update requests set status = ${row.status}, settled_at = ${row.settled_at}, settled_by = ${row.settled_by}
    where id = ${row.id} and site = ${site}`;
}

export function newestRequests(
  sql: Sql,
  site: string,
  { open, customer_id, before, limit }: z.output<typeof requestsBefore.request>,
): Promise<RequestRow[]> {
  return sql.rows`
    select requests.*, name as customer_name from requests join customers on customers.id = customer_id
    where requests.site = ${site} and (status = 'open') = ${open} and not erasing
      and (requests.created_at, requests.id collate "C") < (${before?.at ?? 'infinity'}, ${before?.id ?? ''})
      and (${customer_id}::text is null or customer_id = kept_id(${customer_id}))
    order by requests.created_at desc, requests.id collate "C" desc limit ${limit}`;
}
