import { memoize } from '#libs/cache/memoize.ts';
import type { Site } from '#libs/config/site.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';

/** The crews of each Google calendar that a site uses. */
export const calendarsOf = memoize((site: Site): Map<string, string[]> => {
  const calendars = new Map<string, string[]>();
  for (const { name, calendar = site.google?.calendar } of site.reception?.crews ?? []) {
    if (calendar) calendars.set(calendar, [...(calendars.get(calendar) ?? []), name]);
  }
  return calendars;
});

export function usesGoogle(site: Site): boolean {
  return calendarsOf(site).size > 0;
}

const STALE_AFTER_MS = 5 * MINUTE_MS;

/** A mirror that is not fresh means unknown, never free. */
export function isFresh(syncedAt: Date | null | undefined, now: Date): boolean {
  return !!syncedAt && now.getTime() - syncedAt.getTime() <= STALE_AFTER_MS;
}
