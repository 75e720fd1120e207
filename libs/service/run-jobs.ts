import { AT_ONCE } from '#libs/config/operating.ts';
import { type ClaimedJob, claimJobs, releaseJob, renewLease } from '#libs/db/jobs.ts';
import type { Sql } from '#libs/db/sql.ts';
import { attempt, type Worker } from './attempt.ts';
import { Loop, type Tasks } from './background.ts';
import type { ServiceHost } from './context.ts';

// A lane is one kind of job at one site. Capping it keeps a slow vendor from holding up anyone else's work.
const LANE_WIDTH = AT_ONCE.jobsOfKindAndSite;
// A third of the lease's length, so that one late renewal loses nothing.
const RENEW_LEASE_MS = 5000;

export function startJobs(host: ServiceHost, tasks: Tasks, workers: Map<string, Worker>): Loop {
  const { now, pace } = host.runtime;
  const lanes = new Map<string, number>();
  const sql = (): Sql => host.database.until(Date.now() + 10_000);

  async function run(job: ClaimedJob): Promise<void> {
    const worker = workers.get(job.kind);
    // A job from a newer replica is left to it.
    if (!worker) return;
    const lane = `${job.site}/${job.kind}`;
    lanes.set(lane, (lanes.get(lane) ?? 0) + 1);
    const renewing = setInterval(() => tasks.track(renewLease(sql(), job)), RENEW_LEASE_MS);
    try {
      // The job worked its wait out by the clock as it stood at the start, which may be set meanwhile.
      const [startedAt, started] = [now().getTime(), performance.now()];
      const next = await attempt(host, worker, job);
      await releaseJob(
        sql(),
        job,
        next && { at: new Date(startedAt + performance.now() - started + next.delayMs), failed: next.failed },
      );
    } finally {
      clearInterval(renewing);
      lanes.set(lane, (lanes.get(lane) ?? 1) - 1);
      loop.wake();
    }
  }

  const loop: Loop = new Loop(tasks, pace.tickMs, async () => {
    const busy = [...lanes].filter(([, running]) => running >= LANE_WIDTH).map(([lane]) => lane);
    const jobs = await claimJobs(sql(), now(), busy, LANE_WIDTH);
    for (const job of jobs) tasks.track(run(job));
    if (jobs.length === LANE_WIDTH) loop.wake();
  });
  return loop;
}
