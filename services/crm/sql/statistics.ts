import type { CallOutcome } from '#libs/contracts/crm.ts';
import type { Line, Period } from '#libs/contracts/fields.ts';
import type { Sql } from '#libs/db/sql.ts';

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
  { from, until }: Period,
): Promise<{ calls: number; open_callbacks: number }> {
  return sql.one`
    select (select count(*) from calls where site = ${site} and started_at >= ${from} and started_at < ${until}) as calls,
           (select count(*) from callbacks where site = ${site} and closed_at is null) as open_callbacks`;
}
