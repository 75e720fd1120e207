import { answeredFeed, listCalendars } from '#libs/contracts/calendar.ts';
import type { Service } from '#libs/service/service.ts';
import { usesGoogle } from './calendars.ts';
import { refresh, refreshForCall } from './refresh.ts';
import { calendarStatus } from './status.ts';
import { syncAppointment } from './sync.ts';
import { syncJob } from './sync-job.ts';

/** The work that keeps Google and Foyer in step, away from any caller. */
export function wireGoogle(service: Service): void {
  service.poll({ name: 'google', everyMs: 30_000, when: usesGoogle }, refresh);
  service.consume(answeredFeed, refreshForCall);
  service.job(syncJob, syncAppointment);
  service.handle(listCalendars, calendarStatus);
}
