import { z } from 'zod';
import type { Sql } from '#libs/db/sql.ts';
import type { End } from '#libs/time/repeats.ts';

export const place = z.object({ address: z.string(), address_flag: z.string().nullable() });
export type Place = z.output<typeof place>;

/** What a live call has been offered and told. */
export interface CallMemory {
  /** The starts of its last offer, the appointment that they were for, if any, and that one's new place. */
  offer?: { starts: number[]; moving?: string; place?: Place } | null;
  /** How the series that it is asking about ends, until that is booked. */
  end?: End | null;
  /** The id of the service that it was last told is only for others. */
  barred?: string;
  /** Where the caller said that the work is, until it is booked. */
  address?: string | null;
  /** The terms that it has heard, by the id of their service. */
  terms?: Record<string, string>;
  /** The late fees that it has heard of, by the id of their appointment. */
  fees?: Record<string, string>;
}

export async function recall(sql: Sql, site: string, callId: string): Promise<CallMemory> {
  const row = await sql.first<{ memory: CallMemory }>`
    select memory from call_memory where site = ${site} and call_id = ${callId}`;
  return row?.memory ?? {};
}

/** Replaces the keys that are given. */
export async function remember(sql: Sql, site: string, callId: string, memory: CallMemory, now: Date): Promise<void> {
  await sql.run`
    insert into call_memory values (${site}, ${callId}, ${JSON.stringify(memory)}, ${now})
    on conflict (call_id, site) do update set memory = call_memory.memory || excluded.memory, at = excluded.at`;
}

export async function forgetCalls(sql: Sql, site: string, callIds: string[]): Promise<void> {
  await sql.run`delete from call_memory where site = ${site} and call_id = any(${callIds})`;
}

export async function forgetCallsBefore(sql: Sql, site: string, before: Date): Promise<void> {
  await sql.run`delete from call_memory where site = ${site} and at < ${before}`;
}
