import { z } from 'zod';
import { addDays, atLocal } from '#libs/time/zone.ts';
import { namesAbsence } from './absence.ts';

// One event with a time that cannot be read must not spoil a whole listing.
const when = z
  .object({ dateTime: z.iso.datetime({ offset: true }).optional(), date: z.iso.date().optional() })
  .optional()
  .catch(undefined);

/** The fields that we read. A deleted event may have only `id` and `status`. */
export const googleEvent = z.object({
  id: z.string(),
  etag: z.string().optional(),
  status: z.string().optional(),
  htmlLink: z.string().optional(),
  summary: z.string().optional(),
  location: z.string().optional(),
  eventType: z.string().optional(),
  transparency: z.string().optional(),
  start: when,
  end: when,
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

/** An all-day event's dates are read in `zone`, which should be its calendar's. Nothing if it lacks a time. */
export function spanOf({ start, end }: GoogleEvent, zone: string): Span | undefined {
  if (start?.dateTime && end?.dateTime) return { start: new Date(start.dateTime), end: new Date(end.dateTime) };
  if (!start?.date) return undefined;
  // The end is the day after the last, but some apps that write to Google give the same day.
  const after = end?.date && end.date > start.date ? end.date : addDays(start.date, 1);
  return { start: atLocal(start.date, 0, zone), end: atLocal(after, 0, zone) };
}

export function blocksTime({ status, attendees, eventType, transparency, start, summary }: GoogleEvent): boolean {
  if (status === 'cancelled' || eventType === 'workingLocation' || eventType === 'birthday') return false;
  if (attendees.some(({ self, responseStatus }) => self && responseStatus === 'declined')) return false;
  if (transparency !== 'transparent' || eventType === 'outOfOffice') return true;
  return !!start?.date && namesAbsence(summary ?? '');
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
