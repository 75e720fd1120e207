import { hash } from 'node:crypto';
import type { Alert } from '#libs/contracts/console.ts';
import type { alertRaised, alertResolved } from '#libs/contracts/events/shared.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Sql } from '#libs/db/sql.ts';

function idOf(...parts: (string | undefined)[]): string {
  return hash('sha256', parts.join(' ')).slice(0, 20);
}

/** Counts a fact once, unless its problem was resolved after it. Gives its id in the list, if it is new there. */
export async function raiseAlert(sql: Sql, fact: FactOf<typeof alertRaised>): Promise<string | undefined> {
  const { site, uid, at, call_id, data } = fact;
  const { service, step, message, kind, concerns, detail, until, stamp = 0 } = data;
  // A format 1 alert has no kind, and is folded with those that differ from it only by numbers.
  const listedAs = idOf(service, step, kind ? message : message.replace(/\d+/g, ''));
  const wasListed = await readUnderLock(
    sql.lock(`alert/${site}/${listedAs}`),
    () =>
      sql.exists`
      select from alerts
      where site = ${site} and listed_as = ${listedAs} and count > 0 and coalesce(until > ${at}, true) limit 1`,
  );
  const isCounted = await sql.exists`
    insert into alerts as old
      (site, id, listed_as, service, step, kind, message, detail, until, raised_stamp, count, call_ids, uids, last_at)
    values (${site}, ${kind ? idOf(service, kind, concerns) : listedAs}, ${listedAs}, ${service}, ${step}, ${kind},
            ${message}, ${detail}, ${until}, ${stamp}, 1, ${call_id ? [call_id] : []}, ${[uid]}, ${at})
    on conflict (site, id) do update set
      listed_as = excluded.listed_as, step = excluded.step, message = excluded.message, detail = excluded.detail,
      until = excluded.until, raised_stamp = greatest(old.raised_stamp, excluded.raised_stamp), count = old.count + 1,
      dismissed_count = 0,
      call_ids = case when old.count = 0 then excluded.call_ids
                      else (excluded.call_ids || array_remove(old.call_ids, excluded.call_ids[1]))[:10] end,
      uids = (excluded.uids || old.uids)[:50],
      last_at = greatest(old.last_at, excluded.last_at)
    where not old.uids @> excluded.uids and old.resolved_stamp < excluded.raised_stamp`;
  return isCounted && !wasListed ? listedAs : undefined;
}

/** Leaves a row even where there was none, as the fact that raised the problem may still be on its way. */
export async function resolveAlert(sql: Sql, { site, at, data }: FactOf<typeof alertResolved>): Promise<void> {
  const { service, kind, concerns, stamp } = data;
  await sql.run`
    insert into alerts as old (site, id, service, step, kind, message, resolved_stamp, count, call_ids, uids, last_at)
    values (${site}, ${idOf(service, kind, concerns)}, ${service}, ${kind}, ${kind}, '', ${stamp}, 0, '{}', '{}', ${at})
    on conflict (site, id) do update
    set resolved_stamp = greatest(old.resolved_stamp, excluded.resolved_stamp), count = 0, dismissed_count = 0,
        call_ids = '{}'
    where old.raised_stamp < excluded.resolved_stamp`;
}

export function selectAlerts(sql: Sql, site: string, now: Date, limit: number): Promise<Alert[]> {
  return sql.rows`
    select listed_as as id, service, step, kind, message, sum(count)::int as count, max(last_at) as last_at,
           (array_agg(detail order by last_at desc))[1] as detail,
           (string_to_array(string_agg(array_to_string(call_ids, ' '), ' ' order by last_at desc)
              filter (where call_ids <> '{}'), ' ') || '{}'::text[])[:10] as call_ids
    from alerts where site = ${site} and count > 0 and coalesce(until > ${now}, true)
    group by listed_as, service, step, kind, message order by max(last_at) desc limit ${limit}`;
}

export function clearAlert(sql: Sql, site: string, id: string): Promise<number> {
  return sql.run`update alerts set dismissed_count = count, count = 0 where site = ${site} and listed_as = ${id}`;
}

/** One that was mended meanwhile stays off the list. */
export function unclearAlert(sql: Sql, site: string, id: string): Promise<number> {
  return sql.run`
    update alerts set count = count + dismissed_count, dismissed_count = 0 where site = ${site} and listed_as = ${id}`;
}

export function deleteAlertsBefore(sql: Sql, site: string, before: Date): Promise<number> {
  return sql.run`delete from alerts where site = ${site} and last_at < ${before}`;
}

export function unlinkCalls(sql: Sql, site: string, callIds: string[]): Promise<number> {
  return sql.run`
    update alerts set call_ids = array(select call from unnest(call_ids) as call where call <> all(${callIds}))
    where site = ${site} and call_ids && ${callIds}`;
}
