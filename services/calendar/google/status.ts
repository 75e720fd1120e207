import type { z } from 'zod';
import type { listCalendars } from '#libs/contracts/calendar.ts';
import { pendingKeys } from '#libs/db/jobs.ts';
import type { Context } from '#libs/service/context.ts';
import { listMirrors } from '../sql/google-mirrors.ts';
import { calendarsOf, crewNamesOf, isFresh } from './calendars.ts';
import { syncJob } from './sync-job.ts';

export async function calendarStatus({ sql, site, now }: Context): Promise<z.input<typeof listCalendars.reply>> {
  // In this order, the count includes the jobs that the last refresh gave rise to.
  const mirrors = await listMirrors(sql, site.id);
  const waiting = await pendingKeys(sql, site.id, syncJob.name);
  const items = [...calendarsOf(site).keys()].map((id) => {
    const crews = crewNamesOf(site, id);
    const { synced_at = null, problem = null } = mirrors.find((mirror) => mirror.id === id) ?? {};
    return { id, crews, status: isFresh(synced_at, now) ? ('fresh' as const) : ('stale' as const), synced_at, problem };
  });
  return { items, next: null, unsent: waiting.length };
}
