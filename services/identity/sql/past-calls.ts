import type { Sql } from '#libs/db/sql.ts';
import type { PastCall } from '../rules/caller.ts';
import type { CallKey } from './calls.ts';

/** A row for each call, in order. */
export function loadPastCalls(sql: Sql, site: string, calls: CallKey[]): Promise<PastCall[]> {
  // Scalar subqueries probe an index for each call, where `exists` may be planned as a hash of the whole table.
  return sql.rows`
    select
      (select true from tombstones where key = asked.call and site = ${site} and kind = 'call') is true as call_erased,
      (select erased_at from tombstones
       where key = (select phone_hash(${site}, asked.number)) and site = ${site} and kind = 'phone') as phone_erased_at,
      (select to_json(bound_calls) from bound_calls where call_id = asked.call and site = ${site}) as binding,
      (select coalesce(json_agg(holder), '[]') from (
        select id, holding(caller_ids) from caller_ids join customers on id = customer_id
        where phone = asked.number and caller_ids.site = ${site} and not erasing limit 100
      ) as holder) as holders,
      (select true from codes where call_id = asked.call and site = ${site} limit 1) is true as code_sent
    from unnest(${calls.map(({ id }) => id)}::text[], ${calls.map(({ phone }) => phone)}::text[])
      with ordinality as asked (call, number, place)
    order by place`;
}
