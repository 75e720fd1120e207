import type { CallResult } from '#libs/contracts/crm.ts';
import type { Line } from '#libs/contracts/fields.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { CallRow } from './calls.ts';

export interface CallFilter {
  from?: Date;
  until?: Date;
  line?: Line;
  outcome?: CallResult;
  customer_id?: string;
  phone?: string;
  /** A call is found by what was said, and also by any of the next three. */
  words?: string;
  /** The last of the words, taken as the start of a longer one. */
  unfinished?: { before: string; start: string; stems: string[] };
  digits?: string;
  customer_ids?: string[];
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
 *
 * A part of a word that the index cannot find is looked for only in the newest calls, which are read anyway.
 */
export async function searchCalls(sql: Sql, site: string, filter: CallFilter, limit: number): Promise<CallRow[]> {
  const { from, until, line, outcome, customer_id, phone, words, unfinished, customer_ids = [], before } = filter;
  const digits = filter.digits && `%${filter.digits}%`;
  const begun = unfinished && `${unfinished.start}:*`;
  const stems = unfinished?.stems.join(' | ') || undefined;
  const depth = words ? limit * PROBE_DEPTH : limit;
  await sql.run`
    select set_config('plan_cache_mode', 'force_custom_plan', true), set_config('work_mem', '64MB', true)`;
  return sql.rows<CallRow>`
    with asked as not materialized (
      select websearch_to_tsquery('english', ${words}) || coalesce(
        plainto_tsquery('english', ${unfinished?.before}) && to_tsquery('simple', ${begun}), ''::tsquery) as query
    ), filtered as not materialized (
      select * from calls
      where site = ${site}
        and (${from}::timestamptz is null or started_at >= ${from})
        and (${until}::timestamptz is null or started_at < ${until})
        and (${line}::text is null or line = ${line})
        and (${outcome}::text is null or outcome = ${outcome} or ${outcome} = any(besides))
        and (${customer_id}::text is null or customer_id = ${customer_id})
        and (${phone}::text is null or phone = ${phone})
        and (${before?.at}::timestamptz is null or (started_at, seq) < (${before?.at}, ${before?.seq}))
    ), newest as materialized (
      select * from filtered order by started_at desc, seq desc limit ${depth}
    ), near as materialized (
      select * from newest
      where ${words}::text is null or phone like ${digits} or customer_id = any(${customer_ids}) or (
        select search @@ query or strpos(lower(summary), lower(${words})) > 0
            or (search @@ to_tsquery('simple', ${stems}) and strpos(lower(transcript), lower(${words})) > 0)
        from transcripts, asked where site = ${site} and call_id = newest.call_id)
      limit ${limit}
    ), matches as materialized (
      select call_id from transcripts, asked where site = ${site} and search @@ query
      union all select call_id from calls where site = ${site} and phone like ${digits}
      union all select call_id from calls where site = ${site} and customer_id = any(${customer_ids})
    ), plan as materialized (
      select case when (select count(*) from near) = ${limit} or (select count(*) from newest) < ${depth} then 'done'
                  when (select count(*) from matches) <= ${FEW_MATCHES} then 'fetch' else 'walk' end as step
    ), page as (
      select * from near
      union
      (select found.* from (select distinct call_id from matches) matches,
         lateral (select * from filtered where call_id = matches.call_id limit 1) found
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
