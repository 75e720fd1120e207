import { answeredFeed, listCalendars } from '#libs/contracts/calendar.ts';
import type { Service } from '#libs/service/service.ts';
import { calendarsOf } from './calendars.ts';
import { refresh, refreshForCall } from './refresh.ts';
import { syncJob } from './seam.ts';
import { calendarStatus } from './status.ts';
import { syncAppointment } from './sync.ts';

export function wireGoogle(service: Service): void {
  service.poll({ name: 'google', everyMs: 30_000, when: (site) => calendarsOf(site).size > 0 }, refresh);
  service.consume(answeredFeed, refreshForCall);
  service.job(syncJob, syncAppointment);
  service.handle(listCalendars, calendarStatus);
}
