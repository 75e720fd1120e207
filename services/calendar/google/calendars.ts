import { memoize } from '#libs/cache/memoize.ts';
import type { Crew } from '#libs/config/sections/booking.ts';
import type { Site } from '#libs/config/site.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';

/** The crews of each Google calendar that a site uses. */
export const calendarsOf = memoize((site: Site): Map<string, Crew[]> => {
  const calendars = new Map<string, Crew[]>();
  for (const crew of site.reception?.crews ?? []) {
    const calendar = crew.calendar ?? site.google?.calendar;
    if (calendar) calendars.set(calendar, [...(calendars.get(calendar) ?? []), crew]);
  }
  return calendars;
});

export function crewIdsOf(site: Site, calendarId: string): string[] {
  return (calendarsOf(site).get(calendarId) ?? []).map(({ id }) => id);
}

export function crewNamesOf(site: Site, calendarId: string): string[] {
  return (calendarsOf(site).get(calendarId) ?? []).map(({ name }) => name);
}

export function usesGoogle(site: Site): boolean {
  return calendarsOf(site).size > 0;
}

const STALE_AFTER_MS = 5 * MINUTE_MS;

/** A mirror that is not fresh means unknown, never free. */
export function isFresh(syncedAt: Date | null | undefined, now: Date): boolean {
  return !!syncedAt && now.getTime() - syncedAt.getTime() <= STALE_AFTER_MS;
}
