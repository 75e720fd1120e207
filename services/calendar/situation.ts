import { receptionOf } from '#libs/config/sites.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import type { Search } from './offers.ts';
import { outsideCalendar } from './outside-calendar.ts';
import type { Job, Situation } from './rules.ts';
import { busyBetween } from './sql/busy.ts';

/** Reads what the rules need in order to judge a job's starts from `first` to `last`. */
export async function loadSituation(
  context: Context,
  sql: Sql,
  job: Job,
  first: number,
  last: number,
): Promise<Situation> {
  const { site, now } = context;
  const [from, until] = [new Date(first), new Date(last + (job.duration + job.buffer) * MINUTE_MS)];
  const [busy, events] = await Promise.all([
    busyBetween(sql, site.id, from, until, job.moving?.id),
    outsideCalendar.busy(context, sql, job, from, until),
  ]);
  return { rules: receptionOf(site), zone: site.timezone, now: now.getTime(), busy: busy.concat(events) };
}

export function searchFor(context: Context, job: Job): Search {
  const { site, now } = context;
  const load: Search['load'] = (first, last) => loadSituation(context, context.sql, job, first, last);
  return { rules: receptionOf(site), zone: site.timezone, now: now.getTime(), job, load };
}
