import type { Site } from '#libs/config/site.ts';
import { calendarsOf } from './google/calendars.ts';
import { GoogleCalendar } from './google/client.ts';

const TIMEOUT_MS = 15_000;
const READ_ONLY = 'Foyer may only read this calendar. Share it with the right to make changes to events.';

async function problemsWith(site: Site, calendar: string): Promise<string[]> {
  try {
    const { writable } = await new GoogleCalendar(site, calendar, AbortSignal.timeout(TIMEOUT_MS)).about();
    return writable ? [] : [`${calendar}: ${READ_ONLY}`];
  } catch (error) {
    return [`${calendar}: ${(error as Error).message}`];
  }
}

/** Looks at each calendar without changing it. Gives a description, or throws an error that names the fix. */
export async function checkGoogle(site: Site): Promise<string> {
  const calendars = [...calendarsOf(site).keys()];
  if (calendars.length === 0) throw new Error('No calendar is named. Add google.calendar, or a calendar to each crew.');
  const problems = (await Promise.all(calendars.map((calendar) => problemsWith(site, calendar)))).flat();
  if (problems.length > 0) throw new Error(problems.join(' '));
  return `may change events in ${calendars.join(', ')}`;
}
