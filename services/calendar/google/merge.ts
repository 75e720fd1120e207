import type { Site } from '#libs/config/site.ts';
import { crewOf } from '../bookable-services.ts';
import type { Appointment } from '../sql/appointments.ts';
import type { Link } from '../sql/google-links.ts';
import { type Span, sameSpan } from './events.ts';

export function spanOfRow({ start_time, end_time }: { start_time: Date; end_time: Date }): Span {
  return { start: start_time, end: end_time };
}

/** Whether an appointment should have an event. */
export function isShown(appointment: Pick<Appointment, 'status' | 'customer_id'>): boolean {
  return appointment.status !== 'cancelled' && appointment.customer_id !== null;
}

/** The calendar that an appointment's event belongs on, if it should have one. */
export function homeOf(site: Site, appointment: Appointment, link: Link | undefined, now: Date): string | undefined {
  if (!isShown(appointment)) return undefined;
  const crew = site.reception && crewOf(site.reception, appointment);
  // History stays where it is, and so does the work of a crew that has been removed since.
  if (appointment.end_time <= now || !crew) return link?.calendar_id;
  return crew.calendar ?? site.google?.calendar;
}

/** The time that both sides last had. An event at the time that we last sent shows that the sending worked. */
export function agreedSpan(link: Link, theirs: Span | undefined): Span {
  const sent = link.sent_start && link.sent_end && { start: link.sent_start, end: link.sent_end };
  return sent && theirs && sameSpan(sent, theirs) ? sent : spanOfRow(link);
}

/**
 * Whose time stands; `theirs` is missing if the event was deleted. When both sides have changed, ours does, since a
 * caller has been told it.
 */
export function merge(ours: Span, theirs: Span | undefined, agreed: Span): 'same' | 'ours' | 'theirs' | 'conflict' {
  if (theirs && sameSpan(ours, theirs)) return 'same';
  if (theirs && sameSpan(theirs, agreed)) return 'ours';
  return sameSpan(ours, agreed) ? 'theirs' : 'conflict';
}
