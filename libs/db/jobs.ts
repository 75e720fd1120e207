import type { Sql } from './sql.ts';

export interface JobKey {
  site: string;
  kind: string;
  key: string;
}

export interface NewJob extends JobKey {
  call_id?: string;
  customer_id?: string;
  payload: unknown;
  due_at: Date;
}

export interface ClaimedJob extends NewJob {
  version: number;
  attempts: number;
}

export async function scheduleJobs(sql: Sql, jobs: NewJob[]): Promise<void> {
  await sql.run`
    insert into jobs (site, kind, key, call_id, customer_id, payload, due_at)
    select site, kind, key, call_id, customer_id, coalesce(payload, 'null'), due_at
    from json_populate_recordset(null::jobs, ${JSON.stringify(jobs)})
    on conflict (site, kind, key) do update
    set payload = excluded.payload, due_at = excluded.due_at, call_id = excluded.call_id,
        customer_id = excluded.customer_id, version = jobs.version + 1, attempts = 0`;
}

export async function cancelJob(sql: Sql, { site, kind, key }: JobKey): Promise<void> {
  await sql.run`delete from jobs where site = ${site} and kind = ${kind} and key = ${key}`;
}

/** The keys of a site's jobs of one kind that are not done yet. */
export async function pendingKeys(sql: Sql, site: string, kind: string): Promise<string[]> {
  const rows = await sql.rows<{ key: string }>`select key from jobs where site = ${site} and kind = ${kind}`;
  return rows.map(({ key }) => key);
}

/** Leases due jobs, except in busy lanes. A lane is one kind of job at one site. */
export async function claimJobs(sql: Sql, now: Date, busyLanes: string[], limit: number): Promise<ClaimedJob[]> {
  const rows = await sql.rows<ClaimedJob>`
    update jobs set leased_until = now() + interval '15 seconds', attempts = attempts + 1
    where ctid = any(array(
      select ctid from jobs
      where due_at <= ${now} and leased_until < now() and site || '/' || kind <> all(${busyLanes})
      order by due_at limit ${limit} for update skip locked))
    returning site, kind, key, call_id, customer_id, payload, due_at, version, attempts`;
  return rows.map((job) => ({ ...job, call_id: job.call_id ?? undefined, customer_id: job.customer_id ?? undefined }));
}

export async function renewLease(sql: Sql, { site, kind, key }: JobKey): Promise<void> {
  await sql.run`
    update jobs set leased_until = now() + interval '15 seconds'
    where site = ${site} and kind = ${kind} and key = ${key} and leased_until > now()`;
}

/** Ends a run. The job is removed, or waits for its retry; one that was scheduled again meanwhile stays as it is. */
export async function releaseJob(
  sql: Sql,
  { site, kind, key, version }: ClaimedJob,
  retry?: { at: Date; failed: boolean },
): Promise<void> {
  const finished =
    !retry &&
    (await sql.run`delete from jobs where site = ${site} and kind = ${kind} and key = ${key} and version = ${version}`);
  if (finished) return;
  await sql.run`
    update jobs
    set leased_until = '-infinity', due_at = case when version = ${version} then ${retry?.at} else due_at end,
        attempts = greatest(0, attempts - ${retry?.failed === false ? 1 : 0})
    where site = ${site} and kind = ${kind} and key = ${key}`;
}
