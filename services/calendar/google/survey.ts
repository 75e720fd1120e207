import type { Link } from '../sql/google-links.ts';
import type { Coming } from '../sql/google-work.ts';
import { blocksTime, type GoogleEvent, overlaps, type Span, sameSpan, spanOf } from './events.ts';
import { agreedSpan, isShown, spanOfRow } from './merge.ts';

export interface Listing {
  calendarId: string;
  window: Span;
  /** When it began, by the real clock. */
  listedAt: Date;
  zone: string;
  events: GoogleEvent[];
}

export interface Survey {
  /** The owner's own events that block time. */
  theirs: (Span & { event: GoogleEvent })[];
  /** Those that would block time, if they had one. */
  timeless: GoogleEvent[];
  /** Where the owner seems to have put our events. That time is held until the appointments have followed. */
  held: Span[];
  /** Appointments whose events seem to have been moved or deleted. A job looks again before it follows. */
  changed: string[];
}

// Google's lists may trail its deletions.
const LIST_LAG_MS = 5000;

/** Tells the owner's events from ours, and finds which of ours are not where we left them. */
export function survey({ calendarId, window, zone, events, listedAt }: Listing, links: Link[]): Survey {
  const outdated = (link: Link): boolean =>
    link.saved_at.getTime() + (link.removed ? LIST_LAG_MS : 0) >= listedAt.getTime();
  // An event that the owner brings back from the trash is theirs.
  const ours = new Map(links.filter((link) => !link.removed || outdated(link)).map((link) => [link.event_id, link]));
  const live = new Map<string, Span & { event: GoogleEvent }>();
  const timeless: GoogleEvent[] = [];
  for (const event of events.filter(({ status }) => status !== 'cancelled')) {
    const span = spanOf(event, zone);
    if (span) live.set(event.id, { ...span, event });
    else if (!ours.has(event.id) && blocksTime(event)) timeless.push(event);
  }
  const theirs = [...live.values()].filter(
    ({ start, end, event }) => !ours.has(event.id) && start < end && blocksTime(event),
  );

  const held: Span[] = [];
  const changed: string[] = [];
  for (const link of ours.values()) {
    const span = live.get(link.event_id);
    const here = link.calendar_id === calendarId;
    if (outdated(link) || (here && span && sameSpan(span, agreedSpan(link, span)))) continue;
    if (span && span.start < span.end) held.push(span);
    if (here && (span || overlaps(spanOfRow(link), window))) changed.push(link.appointment_id);
  }
  return { theirs, timeless, held, changed };
}

/** Appointments that Google lacks or has wrong: those from before it was set up, and those whose job gave up. */
export function behind(calendarId: string, appointments: Coming[], links: Link[]): string[] {
  const linked = new Map(links.filter((link) => !link.removed).map((link) => [link.appointment_id, link]));
  const isBehind = ({ id, status, customer_id, revision }: Coming): boolean => {
    const link = linked.get(id);
    if (!isShown({ status, customer_id })) return !!link;
    return link ? link.revision !== revision || link.calendar_id !== calendarId : status === 'booked';
  };
  return appointments.filter(isBehind).map(({ id }) => id);
}
