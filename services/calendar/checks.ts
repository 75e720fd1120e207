import type { Site } from '#libs/config/site.ts';
import { calendarsOf } from './google/calendars.ts';
import { GoogleCalendar } from './google/client.ts';

export interface Access {
  calendar: string;
  /** What is wrong and how to mend it. Missing if Foyer can read and change the calendar's events. */
  problem?: string;
}

const READ_ONLY = 'Foyer may only read this calendar. Share it with the right to make changes to events.';

/** Signs in to Google and looks at each of a site's calendars. It changes nothing, and needs no running Foyer. */
export function checkGoogleAccess(site: Site): Promise<Access[]> {
  const checks = [...calendarsOf(site).keys()].map((calendar) =>
    new GoogleCalendar(site, calendar, AbortSignal.timeout(15_000)).about().then(
      ({ writable }) => ({ calendar, problem: writable ? undefined : READ_ONLY }),
      (error: Error) => ({ calendar, problem: error.message }),
    ),
  );
  return Promise.all(checks);
}
