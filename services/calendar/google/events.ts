import { z } from 'zod';
import { atLocal } from '#libs/time/zone.ts';

const when = z.object({ dateTime: z.iso.datetime({ offset: true }).optional(), date: z.iso.date().optional() });

/** The fields that we read. A deleted event may have only `id` and `status`. */
export const googleEvent = z.object({
  id: z.string(),
  etag: z.string().optional(),
  status: z.string().optional(),
  summary: z.string().optional(),
  location: z.string().optional(),
  eventType: z.string().optional(),
  transparency: z.string().optional(),
  start: when.optional(),
  end: when.optional(),
  attendees: z
    .array(
      z.object({
        email: z.string().optional(),
        self: z.boolean().optional(),
        resource: z.boolean().optional(),
        responseStatus: z.string().optional(),
      }),
    )
    .default([]),
});
export type GoogleEvent = z.output<typeof googleEvent>;

export interface Span {
  start: Date;
  end: Date;
}

export function sameSpan(a: Span, b: Span): boolean {
  return a.start.getTime() === b.start.getTime() && a.end.getTime() === b.end.getTime();
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** An all-day event's dates are read in `zone`, which should be its calendar's. */
export function spanOf(event: GoogleEvent, zone: string): Span {
  const read = ({ dateTime, date }: z.output<typeof when> = {}): Date => {
    if (dateTime) return new Date(dateTime);
    if (date) return atLocal(date, 0, zone);
    throw new Error('Google sent an event with no time.');
  };
  return { start: read(event.start), end: read(event.end) };
}

// Google makes an all-day event Free unless told otherwise, and few owners notice.
const AWAY = /\b(closed|holidays?|vacations?|out of (the )?office)\b/i;

export function blocksTime({ status, attendees, eventType, transparency, start, summary }: GoogleEvent): boolean {
  if (status === 'cancelled' || eventType === 'workingLocation' || eventType === 'birthday') return false;
  if (attendees.some(({ self, responseStatus }) => self && responseStatus === 'declined')) return false;
  if (transparency !== 'transparent' || eventType === 'outOfOffice') return true;
  return !!start?.date && AWAY.test(summary ?? '');
}

/** Who may be the customer of a timed event. */
export function guestsOf({ start, attendees }: GoogleEvent): string[] {
  if (!start?.dateTime) return [];
  const guests = attendees.filter(
    ({ self, resource, responseStatus }) => !self && !resource && responseStatus !== 'declined',
  );
  return guests.flatMap(({ email }) => email?.toLowerCase() ?? []);
}

/** Whether an event has a customer as guest, or their last name in its title. */
export function isFor(event: GoogleEvent, { name, email }: { name: string; email: string | null }): boolean {
  const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return guestsOf(event).includes(email ?? '') || words(event.summary ?? '').includes(words(name).at(-1) ?? '');
}
