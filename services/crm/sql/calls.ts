import type { ReportedToolCall, Turn } from '#libs/contracts/call.ts';
import type { CallItem, CallOutcome } from '#libs/contracts/crm.ts';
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
  cost?: number;
  cost_breakdown: Record<string, number>;
}

/** True for a call's first report. A later one fills gaps, and of two accounts of what was said, the longer stays. */
export async function saveCall(sql: Sql, site: string, call: NewCall): Promise<boolean> {
  const { call_id, started_at, ended_at } = call;
  const seconds = started_at && ended_at && Math.max(0, (ended_at.getTime() - started_at.getTime()) / 1000);
  const { first } = await sql.one<{ first: boolean }>`
    with saved as (
      insert into calls as old (site, call_id, line, channel, phone, customer_id, started_at, ended_at, seconds,
                                ended_reason, outcome, category, sentiment, cost, cost_breakdown)
      values (${site}, ${call_id}, ${call.line}, ${call.channel}, ${call.phone}, ${call.customer_id},
              ${started_at ?? ended_at ?? call.reported_at}, ${ended_at}, ${seconds}, ${call.ended_reason},
              ${call.outcome}, ${call.category}, ${call.sentiment}, ${call.cost}, ${JSON.stringify(call.cost_breakdown)})
      on conflict (site, call_id) do update set
        channel = coalesce(nullif(excluded.channel, 'phone'), old.channel),
        phone = coalesce(old.phone, excluded.phone),
        customer_id = coalesce(old.customer_id, excluded.customer_id),
        started_at = coalesce(${started_at}, old.started_at),
        ended_at = coalesce(old.ended_at, excluded.ended_at),
        seconds = coalesce(old.seconds, excluded.seconds),
        ended_reason = coalesce(old.ended_reason, excluded.ended_reason),
        outcome = coalesce(nullif(excluded.outcome, 'no_action'), old.outcome),
        category = coalesce(old.category, excluded.category),
        sentiment = coalesce(old.sentiment, excluded.sentiment),
        cost = greatest(old.cost, excluded.cost),
        cost_breakdown = old.cost_breakdown || excluded.cost_breakdown
      returning site, call_id, xmax = 0 as first
    ), said as (
      insert into transcripts as old (site, call_id, summary, transcript, turns, tool_calls)
      select site, call_id, ${call.summary}, ${call.transcript}, ${JSON.stringify(call.turns)},
             ${JSON.stringify(call.tool_calls)}
      from saved
      on conflict (site, call_id) do update set
        summary = coalesce(old.summary, excluded.summary),
        transcript = case when length(excluded.transcript) > coalesce(length(old.transcript), 0)
                     then excluded.transcript else old.transcript end,
        turns = case when jsonb_array_length(excluded.turns) > jsonb_array_length(old.turns)
                then excluded.turns else old.turns end,
        tool_calls = case when jsonb_array_length(excluded.tool_calls) > jsonb_array_length(old.tool_calls)
                     then excluded.tool_calls else old.tool_calls end
    )
    select first from saved`;
  return first;
}

/** What this service did on a call. */
export interface DeskWork {
  blocked: boolean;
  promised: boolean;
  transferred: boolean;
}

/** One row for each id, in order. */
export function deskWorkOn(sql: Sql, site: string, callIds: string[]): Promise<DeskWork[]> {
  // Scalar subqueries probe an index for each id, where `exists` may be planned as a hash of the whole table.
  return sql.rows<DeskWork>`
    select
      (select greeting is null from answers where site = ${site} and call_id = asked.id) is true as blocked,
      (select true from callbacks where site = ${site} and call_id = asked.id limit 1) is true as promised,
      (select state = 'accepted' from transfers where site = ${site} and call_id = asked.id) is true as transferred
    from unnest(${callIds}::text[]) with ordinality as asked(id, place) order by place`;
}

export async function storedCallIds(sql: Sql, site: string, callIds: string[]): Promise<Set<string>> {
  const rows = await sql.rows<{ call_id: string }>`
    select call_id from calls where site = ${site} and call_id = any(${callIds})`;
  return new Set(rows.map(({ call_id }) => call_id));
}

export type CallRow = Omit<CallItem, 'customer_name' | 'vapi_call_id'> & { call_id: string; seq: number };

export interface WholeCall extends CallRow {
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

export interface CallFilter {
  from?: Date;
  until?: Date;
  line?: Line;
  outcome?: CallOutcome;
  customer_id?: string;
  phone?: string;
  words?: string;
  before?: { at: Date; seq: number };
}

// How many of the newest calls are read for each row of a page, before the text index is used instead.
const PROBE_DEPTH = 20;
// Up to this many matches, fetching each one's call is quicker than walking all of the site's calls.
const FEW_MATCHES = 2000;

/**
 * Needs a transaction. A common word fills the page from the newest calls; only one that fails to is looked up in
 * the index, where it has few matches to sort. The planner cannot be trusted to tell the two apart.
 * `is true` keeps it from joining: it hashes the matches, and walks the calls in order until the page is full.
 */
export async function searchCalls(sql: Sql, site: string, filter: CallFilter, limit: number): Promise<CallRow[]> {
  const { from, until, line, outcome, customer_id, phone, words, before } = filter;
  const depth = words ? limit * PROBE_DEPTH : limit;
  await sql.run`
    select set_config('plan_cache_mode', 'force_custom_plan', true), set_config('enable_seqscan', 'off', true),
           set_config('work_mem', '64MB', true)`;
  return sql.rows<CallRow>`
    with filtered as not materialized (
      select * from calls
      where site = ${site}
        and (${from}::timestamptz is null or started_at >= ${from})
        and (${until}::timestamptz is null or started_at < ${until})
        and (${line}::text is null or line = ${line})
        and (${outcome}::text is null or outcome = ${outcome})
        and (${customer_id}::text is null or customer_id = ${customer_id})
        and (${phone}::text is null or phone = ${phone})
        and (${before?.at}::timestamptz is null or (started_at, seq) < (${before?.at}, ${before?.seq}))
    ), newest as materialized (
      select * from filtered order by started_at desc, seq desc limit ${depth}
    ), near as materialized (
      select * from newest
      where ${words}::text is null or (
        select search @@ websearch_to_tsquery('english', ${words}) from transcripts
        where site = ${site} and call_id = newest.call_id)
      limit ${limit}
    ), matches as materialized (
      select call_id from transcripts where site = ${site} and search @@ websearch_to_tsquery('english', ${words})
    ), plan as materialized (
      select case when (select count(*) from near) = ${limit} or (select count(*) from newest) < ${depth} then 'done'
                  when (select count(*) from matches) <= ${FEW_MATCHES} then 'fetch' else 'walk' end as step
    ), page as (
      select * from near
      union
      (select found.* from matches, lateral (select * from filtered where call_id = matches.call_id limit 1) found
       where (select step from plan) = 'fetch'
       order by started_at desc, seq desc limit ${limit})
      union
      (select * from filtered
       where (select step from plan) = 'walk' and (call_id in (select call_id from matches)) is true
       order by started_at desc, seq desc limit ${limit})
    )
    select page.*, (select summary from transcripts where site = ${site} and call_id = page.call_id)
    from page order by started_at desc, seq desc`;
}

export interface Tally {
  /** Counts from 0, the period that begins at the first bound. */
  period: number;
  line: Line;
  outcome: CallOutcome;
  calls: number;
  cost: number;
}

/** Counts the calls between each bound and the next. */
export function tallyCalls(sql: Sql, site: string, bounds: Date[]): Promise<Tally[]> {
  return sql.rows<Tally>`
    select width_bucket(started_at, ${bounds}::timestamptz[]) - 1 as period, line, outcome,
           count(*) as calls, coalesce(sum(cost), 0) as cost
    from calls where site = ${site} and started_at >= ${bounds[0]} and started_at < ${bounds.at(-1)}
    group by 1, 2, 3`;
}

export function countActivity(
  sql: Sql,
  site: string,
  { from, until }: { from: Date; until: Date },
): Promise<{ calls: number; open_callbacks: number }> {
  return sql.one`
    select (select count(*) from calls where site = ${site} and started_at >= ${from} and started_at < ${until}) as calls,
           (select count(*) from callbacks where site = ${site} and closed_at is null) as open_callbacks`;
}

export async function countTranscripts(sql: Sql, site: string, before: string): Promise<number> {
  const { count } = await sql.one<{ count: number }>`
    select count(*) from transcripts join calls using (site, call_id) where site = ${site} and started_at < ${before}`;
  return count;
}

export function deleteTranscripts(sql: Sql, site: string, before: string): Promise<number> {
  return sql.run`
    delete from transcripts
    where site = ${site} and call_id in (select call_id from calls where site = ${site} and started_at < ${before})`;
}
