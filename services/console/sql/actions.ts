import type { Action } from '#libs/contracts/console.ts';
import type { Sql } from '#libs/db/sql.ts';

export interface ActionRow extends Action {
  id: number;
  at: Date;
  confirmed: boolean;
}

/** Stores an action once, or how it ended, and drops the site's that are over two years old. */
export async function insertAction(
  sql: Sql,
  site: string,
  uid: string,
  at: Date,
  action: Action & { outcome: string },
): Promise<void> {
  await sql.run`
    with aged as (delete from actions where site = ${site} and at < ${at}::timestamptz - interval '2 years')
    insert into actions (site, uid, at, actor, route, target, choices, outcome)
    values (${site}, ${uid}, ${at}, ${action.actor}, ${action.route}, ${action.target}, ${action.choices}, ${action.outcome})
    on conflict (uid) do update set outcome = excluded.outcome, target = excluded.target where actions.outcome = 'begun'`;
}

export async function insertActionAtSites(sql: Sql, sites: string[], at: Date, action: Action): Promise<void> {
  await sql.run`
    insert into actions (site, at, actor, route, target, choices)
    select unnest(${sites}::text[]), ${at}, ${action.actor}, ${action.route}, ${action.target}, ${action.choices}`;
}

/** One that has not ended is listed if it began before `overdue`. */
export function selectActions(
  sql: Sql,
  site: string,
  overdue: Date,
  before: number,
  count: number,
): Promise<ActionRow[]> {
  return sql.rows`
    select id, at, actor, route, target, choices, outcome = 'taken' as confirmed from actions
    where site = ${site} and id < ${before} and (outcome = 'taken' or outcome = 'begun' and at < ${overdue})
    order by id desc limit ${count}`;
}

/** What was done, without who did it: that is the team's data. */
export function selectActionsOn(sql: Sql, site: string, targets: string[]): Promise<object[]> {
  return sql.rows`
    select at, route, target from actions
    where site = ${site} and target = any(${targets}) and outcome = 'taken' order by id`;
}
