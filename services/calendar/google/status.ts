import type { z } from 'zod';
import type { listCalendars } from '#libs/contracts/calendar.ts';
import type { Context } from '#libs/service/context.ts';
import { listMirrors } from '../sql/google-mirrors.ts';
import { waitingJobs } from '../sql/google-work.ts';
import { calendarsOf, isFresh } from './calendars.ts';
import { syncJob } from './sync-job.ts';

export async function calendarStatus({ sql, site, now }: Context): Promise<z.input<typeof listCalendars.reply>> {
  // In this order, the count includes the jobs that the last refresh gave rise to.
  const mirrors = await listMirrors(sql, site.id);
  const waiting = await waitingJobs(sql, site.id, syncJob.name);
  const items = [...calendarsOf(site)].map(([id, crews]) => {
    const { synced_at = null, problem = null } = mirrors.find((mirror) => mirror.id === id) ?? {};
    return { id, crews, status: isFresh(synced_at, now) ? ('fresh' as const) : ('stale' as const), synced_at, problem };
  });
  return { items, next: null, unsent: waiting.length };
}
