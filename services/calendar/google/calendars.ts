import type { Site } from '#libs/config/site.ts';

const known = new WeakMap<Site, Map<string, string[]>>();

/** The crews of each Google calendar that a site uses. */
export function calendarsOf(site: Site): Map<string, string[]> {
  let calendars = known.get(site);
  if (!calendars) {
    calendars = new Map();
    for (const { name, calendar = site.google?.calendar } of site.reception?.crews ?? []) {
      if (calendar) calendars.set(calendar, [...(calendars.get(calendar) ?? []), name]);
    }
    known.set(site, calendars);
  }
  return calendars;
}

const STALE_AFTER_MS = 5 * 60_000;

/** A mirror that is not fresh means unknown, never free. */
export function isFresh(syncedAt: Date | null | undefined, now: Date): boolean {
  return !!syncedAt && now.getTime() - syncedAt.getTime() <= STALE_AFTER_MS;
}
