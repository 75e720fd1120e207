import { hash } from 'node:crypto';
import type { Alert } from '#libs/contracts/console.ts';
import type { alertRaised } from '#libs/contracts/events/shared.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { STILL_TRYING } from '#libs/contracts/parked.ts';
import type { Sql } from '#libs/db/sql.ts';

/** Folds an alert into those that differ from it only by numbers, and drops any that have been quiet for a month. */
export async function foldAlert(sql: Sql, fact: FactOf<typeof alertRaised>): Promise<void> {
  const { site, uid, at, call_id, data } = fact;
  const id = hash('sha256', `${data.service} ${data.step} ${data.message.replace(/\d+/g, '')}`).slice(0, 20);
  await sql.run`delete from alerts where site = ${site} and last_at < ${at}::timestamptz - interval '30 days'`;
  await sql.run`
    insert into alerts as old (site, id, service, step, message, count, call_ids, uids, last_at)
    values (${site}, ${id}, ${data.service}, ${data.step}, ${data.message}, 1, ${call_id ? [call_id] : []}, ${[uid]}, ${at})
    on conflict (site, id) do update set
      message = excluded.message,
      count = old.count + 1,
      call_ids = (excluded.call_ids || array_remove(old.call_ids, excluded.call_ids[1]))[:10],
      uids = (excluded.uids || old.uids)[:50],
      last_at = greatest(old.last_at, excluded.last_at)
    where not old.uids @> excluded.uids`;
}

export function selectAlerts(sql: Sql, site: string, limit: number): Promise<Alert[]> {
  return sql.rows`
    select id, service, step, message, count, call_ids, last_at from alerts
    where site = ${site} and count > 0 order by last_at desc limit ${limit}`;
}

export function clearAlert(sql: Sql, site: string, id: string): Promise<number> {
  return sql.run`update alerts set count = 0, call_ids = '{}' where site = ${site} and id = ${id}`;
}

export function clearStillTrying(sql: Sql, { site, data }: FactOf<typeof alertRaised>): Promise<number> {
  return sql.run`
    update alerts set count = 0, call_ids = '{}'
    where site = ${site} and service = ${data.service} and step = ${data.step} and starts_with(message, ${STILL_TRYING})`;
}

export function unlinkCalls(sql: Sql, site: string, callIds: string[]): Promise<number> {
  return sql.run`
    update alerts set call_ids = array(select call from unnest(call_ids) as call where call <> all(${callIds}))
    where site = ${site} and call_ids && ${callIds}`;
}
