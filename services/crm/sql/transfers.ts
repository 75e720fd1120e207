import type { Sql } from '#libs/db/sql.ts';
import type { ControlOutcome } from '#libs/vapi/control.ts';
import type { CallbackRequest } from './callbacks.ts';

export interface Transfer {
  state: 'sending' | 'failed' | ControlOutcome;
  claimed_at: Date;
  fallback: CallbackRequest | null;
}

/** True for the one tool call that may send the command. */
export async function claimTransfer(
  sql: Sql,
  site: string,
  callId: string,
  { fallback, warm, claimed_at }: { fallback: CallbackRequest | undefined; warm: boolean; claimed_at: Date },
): Promise<boolean> {
  const claimed = await sql.run`
    insert into transfers (site, call_id, fallback, warm, claimed_at)
    values (${site}, ${callId}, ${JSON.stringify(fallback)}, ${warm}, ${claimed_at})
    on conflict do nothing`;
  return claimed === 1;
}

export async function settleTransfer(sql: Sql, site: string, callId: string, state: ControlOutcome): Promise<void> {
  await sql.run`update transfers set state = ${state} where site = ${site} and call_id = ${callId}`;
}

export function findTransfer(sql: Sql, site: string, callId: string): Promise<Transfer | undefined> {
  return sql.first<Transfer>`select state, claimed_at, fallback from transfers where site = ${site} and call_id = ${callId}`;
}

/** Marks an accepted transfer as failed, and gives its callback the first time. */
export async function failTransfer(sql: Sql, site: string, callId: string): Promise<CallbackRequest | undefined> {
  const row = await sql.first<{ fallback: CallbackRequest | null }>`
    update transfers set state = 'failed' where site = ${site} and call_id = ${callId} and state = 'accepted'
    returning fallback`;
  return row?.fallback ?? undefined;
}

export async function pruneTransfers(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`delete from transfers where site = ${site} and claimed_at < ${before}`;
}
