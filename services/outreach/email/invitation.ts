import type { ICalEventData } from 'ical-generator';
import type { z } from 'zod';
import { laterVisits } from '#libs/contracts/calendar.ts';
import type { Context } from '#libs/service/context.ts';
import { type Update, writtenService } from '../booking-change.ts';
import type { Email } from './send.ts';

type Visit = z.output<typeof laterVisits.reply>['visits'][number];

const prodId = '//Foyer//Appointments//EN';

/**
 * A calendar replaces the event that has the same id and a lower sequence. An invitation may hold only one id, so a
 * series' later visits go in a file beside it, each under the id that a change to it alone will have.
 */
export async function invitationOf(
  context: Context,
  { appointment_id: id, appointment, repeat, language }: Update,
  from: string,
  to: string,
): Promise<Pick<Email, 'icalEvent' | 'attachments'>> {
  const { site, now } = context;
  const { default: ical, ICalCalendarMethod, ICalEventStatus } = await import('ical-generator');
  const eventOf = ({ id, start, end, status, revision, address }: Visit): ICalEventData => ({
    id: `${id}@customer.foyer`,
    sequence: revision,
    stamp: now,
    status: status === 'cancelled' ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
    start,
    end,
    summary: `${site.name}: ${writtenService(appointment, site, language)}`,
    location: address,
    organizer: { name: site.name, email: from.replace(/.*<|>/g, '') },
  });

  const promised = appointment.window ?? { start: appointment.start_time, end: appointment.end_time };
  const first = { ...eventOf({ ...appointment, ...promised, id }), attendees: [{ email: to, rsvp: false }] };
  const method = appointment.status === 'cancelled' ? ICalCalendarMethod.CANCEL : ICalCalendarMethod.REQUEST;
  const icalEvent = { method, content: ical({ prodId, method, events: [first] }).toString() };

  const { visits = [] } = repeat ? await context.ask(laterVisits, { id }) : {};
  if (visits.length === 0) return { icalEvent };
  const content = ical({ prodId, method: ICalCalendarMethod.PUBLISH, events: visits.map(eventOf) }).toString();
  return { icalEvent, attachments: [{ filename: 'visits.ics', contentType: 'application/ics', content }] };
}
