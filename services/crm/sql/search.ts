import type { CallOutcome } from '#libs/contracts/crm.ts';
import type { Line } from '#libs/contracts/fields.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { CallRow } from './calls.ts';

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
 * Needs a transaction, for its settings. Common and rare words want different plans, and the planner cannot be
 * trusted to tell them apart, so the statement chooses a step itself:
 *
 * - `done`: the newest calls fill the page, as for a common word or for none.
 * - `fetch`: the index has few matches, so each one's call is fetched and they are sorted.
 * - `walk`: it has many, so the calls are walked in order until the page is full. `is true` keeps the planner from
 *   making that a join, so it hashes the matches.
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
