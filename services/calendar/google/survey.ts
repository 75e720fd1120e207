import { blocksTime, type GoogleEvent, overlaps, type Span, sameSpan, spanOf } from './events.ts';
import { isShown, spanOfRow } from './merge.ts';
import type { Link } from './sql/links.ts';
import type { Coming } from './sql/work.ts';

export interface Listing {
  calendarId: string;
  window: Span;
  zone: string;
  events: GoogleEvent[];
}

export interface Survey {
  /** The owner's own events that block time. */
  theirs: (Span & { event: GoogleEvent })[];
  /** Where the owner seems to have put our events. That time is held until the appointments have followed. */
  held: Span[];
  /** Appointments whose events seem to have been moved or deleted. The listing may be out of date, so a job looks. */
  changed: string[];
}

/** Tells the owner's events from ours, and finds which of ours are not where we left them. */
export function survey({ calendarId, window, zone, events }: Listing, links: Link[]): Survey {
  const linked = new Map(links.map((link) => [link.event_id, link]));
  const found: Survey = { theirs: [], held: [], changed: [] };
  const inPlace = new Set<Link>();
  for (const event of events.filter(({ status }) => status !== 'cancelled')) {
    const span = spanOf(event, zone);
    const link = linked.get(event.id);
    if (link?.removed_at) continue;
    if (link?.calendar_id === calendarId && sameSpan(span, spanOfRow(link))) inPlace.add(link);
    else if (span.start >= span.end) continue;
    else if (link) found.held.push(span);
    else if (blocksTime(event)) found.theirs.push({ ...span, event });
    if (link?.calendar_id === calendarId && !inPlace.has(link)) found.changed.push(link.appointment_id);
  }
  for (const link of links) {
    const expected = link.calendar_id === calendarId && !link.removed_at && link.revision !== null;
    if (expected && overlaps(spanOfRow(link), window) && !inPlace.has(link)) found.changed.push(link.appointment_id);
  }
  return found;
}

/** Appointments that Google lacks or has wrong: those from before it was set up, and those whose job gave up. */
export function behind(calendarId: string, appointments: Coming[], links: Link[]): string[] {
  const linked = new Map(links.filter((link) => !link.removed_at).map((link) => [link.appointment_id, link]));
  const isBehind = ({ id, status, customer_id, revision }: Coming): boolean => {
    const link = linked.get(id);
    if (!isShown({ status, customer_id })) return !!link;
    return link ? link.revision !== revision || link.calendar_id !== calendarId : status === 'booked';
  };
  return appointments.filter(isBehind).map(({ id }) => id);
}
