import type { ReportedToolCall, Turn } from '#libs/contracts/call.ts';
import type { CallItem, CallOutcome, CallResult } from '#libs/contracts/crm.ts';
import type { Line } from '#libs/contracts/fields.ts';
import type { Sql } from '#libs/db/sql.ts';

/** What was said on a call, and what a model made of it. */
export interface Words {
  summary?: string;
  category?: string;
  sentiment?: string;
  transcript?: string;
  turns: Turn[];
  tool_calls: ReportedToolCall[];
}

export interface NewCall extends Words {
  call_id: string;
  line: Line;
  channel: CallItem['channel'];
  phone?: string;
  customer_id: string | null;
  started_at?: Date;
  ended_at?: Date;
  reported_at: Date;
  ended_reason?: string;
  outcome: CallOutcome;
  besides: CallResult[];
  cost?: number;
  cost_breakdown: Record<string, number>;
}

function secondsOf({ started_at, ended_at }: NewCall): number | undefined {
  return started_at && ended_at && Math.max(0, (ended_at.getTime() - started_at.getTime()) / 1000);
}

/**
 * Gives the ids of the calls that had no report before. A later report fills gaps, and of two accounts of what was
 * said, the longer stays. Postgres refuses two reports of one call in one statement.
 */
export async function saveCalls(sql: Sql, site: string, calls: NewCall[]): Promise<Set<string>> {
  const given = calls.map((call) => ({ ...call, seconds: secondsOf(call) }));
  // Two replicas that write the same calls in the same order cannot deadlock.
  const rows = await sql.rows<{ call_id: string }>`
    with given as (
      select * from jsonb_to_recordset(${JSON.stringify(given)}) as given (
        call_id text, line text, channel text, phone text, customer_id text, started_at timestamptz,
        ended_at timestamptz, reported_at timestamptz, seconds float8, ended_reason text, outcome text, besides text[],
        category text, sentiment text, cost float8, cost_breakdown jsonb,
        summary text, transcript text, turns jsonb, tool_calls jsonb)
    ), saved as (
      insert into calls as old (site, call_id, line, channel, phone, customer_id, started_at, ended_at, seconds,
                                ended_reason, outcome, besides, category, sentiment, cost, cost_breakdown)
      select ${site}, call_id, line, channel, phone, customer_id, coalesce(started_at, ended_at, reported_at), ended_at,
             seconds, ended_reason, outcome, besides, category, sentiment, cost, cost_breakdown
      from given order by call_id
      on conflict (site, call_id) do update set
        channel = coalesce(nullif(excluded.channel, 'phone'), old.channel),
        phone = coalesce(old.phone, excluded.phone),
        customer_id = coalesce(old.customer_id, excluded.customer_id),
        started_at = coalesce((select started_at from given where call_id = old.call_id limit 1), old.started_at),
        ended_at = coalesce(old.ended_at, excluded.ended_at),
        seconds = coalesce(old.seconds, excluded.seconds),
        ended_reason = coalesce(old.ended_reason, excluded.ended_reason),
        outcome = coalesce(nullif(excluded.outcome, 'no_action'), old.outcome),
        besides = coalesce(nullif(excluded.besides, '{}'), old.besides),
        category = coalesce(old.category, excluded.category),
        sentiment = coalesce(old.sentiment, excluded.sentiment),
        cost = greatest(old.cost, excluded.cost),
        cost_breakdown = old.cost_breakdown || excluded.cost_breakdown
      returning site, call_id, xmax = 0 as first
    ), said as (
      insert into transcripts as old (site, call_id, summary, transcript, turns, tool_calls)
      select site, call_id, summary, transcript, turns, tool_calls from saved join given using (call_id)
      on conflict (site, call_id) do update set
        summary = coalesce(old.summary, excluded.summary),
        transcript = case when length(excluded.transcript) > coalesce(length(old.transcript), 0)
                     then excluded.transcript else old.transcript end,
        turns = case when jsonb_array_length(excluded.turns) > jsonb_array_length(old.turns)
                then excluded.turns else old.turns end,
        tool_calls = case when jsonb_array_length(excluded.tool_calls) > jsonb_array_length(old.tool_calls)
                     then excluded.tool_calls else old.tool_calls end
    )
    select call_id from saved where first`;
  return new Set(rows.map(({ call_id }) => call_id));
}

/** What this service did on a call. */
export interface DeskWork {
  blocked: boolean;
  promised: boolean;
  left_message: boolean;
  /** The kind of transfer that Vapi took a command for, if it did. */
  transfer: 'warm' | 'blind' | null;
  /** The tools that it used, as far as they have been logged. */
  tools: string[];
}

/** One row for each id, in order. */
export function deskWorkOn(sql: Sql, site: string, callIds: string[]): Promise<DeskWork[]> {
  // Scalar subqueries probe an index for each id, where `exists` may be planned as a hash of the whole table.
  return sql.rows<DeskWork>`
    select
      (select greeting is null from answers where site = ${site} and call_id = asked.id) is true as blocked,
      (select true from callbacks where site = ${site} and call_id = asked.id limit 1) is true as promised,
      (select true from inbox where site = ${site} and call_id = asked.id and kind = 'message' limit 1) is true
        as left_message,
      (select case when warm then 'warm' else 'blind' end from transfers
       where site = ${site} and call_id = asked.id and state in ('accepted', 'failed')) as transfer,
      array(select tool from tool_log where site = ${site} and call_id = asked.id) as tools
    from unnest(${callIds}::text[]) with ordinality as asked(id, place) order by place`;
}

/** A caller may be identified only after leaving a callback or a message. */
export async function attachCustomer(sql: Sql, site: string, callId: string, customerId: string): Promise<void> {
  await sql.run`
    with messages as (
      update inbox set customer_id = ${customerId} where site = ${site} and call_id = ${callId} and customer_id is null)
    update callbacks set customer_id = ${customerId}
    where site = ${site} and call_id = ${callId} and customer_id is null`;
}

export async function summariesOf(sql: Sql, site: string, callIds: string[]): Promise<Map<string | null, string>> {
  const rows = await sql.rows<{ call_id: string; summary: string }>`
    select call_id, summary from transcripts where site = ${site} and call_id = any(${callIds}) and summary is not null`;
  return new Map(rows.map(({ call_id, summary }) => [call_id, summary]));
}

export async function storedCallIds(sql: Sql, site: string, callIds: string[]): Promise<Set<string>> {
  const rows = await sql.rows<{ call_id: string }>`
    select call_id from calls where site = ${site} and call_id = any(${callIds})`;
  return new Set(rows.map(({ call_id }) => call_id));
}

export type CallRow = Omit<CallItem, 'customer_name' | 'vapi_call_id'> & { call_id: string; seq: number };

interface WholeCall extends CallRow {
  transcript: string | null;
  turns: Turn[];
  tool_calls: ReportedToolCall[];
  cost_breakdown: Record<string, number>;
}

export function findWholeCalls(sql: Sql, site: string, callIds: string[]): Promise<WholeCall[]> {
  return sql.rows<WholeCall>`
    select calls.*, summary, transcript, coalesce(turns, '[]') as turns, coalesce(tool_calls, '[]') as tool_calls
    from calls left join transcripts using (site, call_id)
    where site = ${site} and call_id = any(${callIds}) order by started_at`;
}

export async function countTranscripts(sql: Sql, site: string, before: Date): Promise<number> {
  const { count } = await sql.one<{ count: number }>`
    select count(*) from transcripts join calls using (site, call_id) where site = ${site} and started_at < ${before}`;
  return count;
}

export function deleteTranscripts(sql: Sql, site: string, before: Date): Promise<number> {
  return sql.run`
    delete from transcripts
    where site = ${site} and call_id in (select call_id from calls where site = ${site} and started_at < ${before})`;
}
