import type { Shift } from '#libs/time/hours.ts';
import { addDays, atLocal, localTime } from '#libs/time/zone.ts';

export interface Consent {
  phone: string;
  text_ok: boolean;
  source: 'call' | 'reply' | 'carrier' | 'owner';
  changed_at: Date;
}

function isFromHandset({ source }: Consent): boolean {
  return source === 'reply' || source === 'carrier';
}

export function hasStopped(consent: Consent | undefined): boolean {
  return consent !== undefined && !consent.text_ok && isFromHandset(consent);
}

/** The latest answer holds, but only the handset can undo its STOP: anyone can give a number on a call. */
export function replaces(next: Consent, current: Consent): boolean {
  if (isFromHandset(next)) return true;
  return !hasStopped(current) && next.changed_at >= current.changed_at;
}

const STOP_WORDS = /^(stop|stop ?all|unsubscribe|cancel|end|quit|revoke|opt ?out)$/;
// These are not keywords to a carrier, but they are plain enough.
const STOP_PHRASES =
  /^(please )?((stop|unsubscribe|remove me|opt me out)( stop| me| please)*$|(stop|quit|no more|do not|don ?t) (text|messag|sending))/;
const START_WORDS = /^(start|unstop|yes)$/;

/** Whether a reply opts in or out, if it does either. */
export function readReply(body: string): boolean | undefined {
  const words = (body.toLowerCase().match(/\p{L}+/gu) ?? []).join(' ');
  if (STOP_WORDS.test(words) || STOP_PHRASES.test(words)) return false;
  return START_WORDS.test(words) ? true : undefined;
}

/** When the quiet hours that hold at `now` end, if any hold. They may run past midnight. */
export function quietUntil({ start, end }: Shift, now: Date, zone: string): Date | undefined {
  const { day, minute } = localTime(now, zone);
  const quiet = start < end ? start <= minute && minute < end : start <= minute || minute < end;
  return quiet ? atLocal(minute < end ? day : addDays(day, 1), end, zone) : undefined;
}

export function reminderTime(start: Date, remindAt: number, zone: string): Date {
  return atLocal(addDays(localTime(start, zone).day, -1), remindAt, zone);
}

export type Occasion = 'booked' | 'moved' | 'cancelled' | 'reminder';

/** Whether a text about an appointment at `start` would still be true and of use. */
export function stillHolds(
  occasion: Occasion,
  start: Date,
  appointment: { status: string; start_time: Date },
  now: Date,
): boolean {
  const status = occasion === 'cancelled' ? 'cancelled' : 'booked';
  return appointment.status === status && appointment.start_time.getTime() === start.getTime() && start > now;
}
