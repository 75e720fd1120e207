import type { Shift } from '#libs/time/hours.ts';
import { addDays, atLocal, localTime } from '#libs/time/zone.ts';

export interface Consent {
  phone: string;
  text_ok: boolean;
  /** `call` is from the number that was calling, and `spoken` about one that a caller only said. */
  source: 'call' | 'spoken' | 'reply' | 'carrier' | 'owner';
  changed_at: Date;
}

function isFromHandset({ source }: Consent): boolean {
  return source === 'reply' || source === 'carrier';
}

export function hasStopped(consent: Consent | undefined): boolean {
  return consent !== undefined && !consent.text_ok && isFromHandset(consent);
}

/** The latest answer holds, but only the handset can undo its STOP, and nobody can answer for a number by saying it. */
export function replaces(next: Consent, current: Consent, now: Date): boolean {
  if (isFromHandset(next)) return true;
  if (next.source === 'spoken' && !(current.source === 'spoken' && current.text_ok)) return false;
  // An answer from the future was dated by a wrong clock.
  return !hasStopped(current) && (next.changed_at >= current.changed_at || current.changed_at > now);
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
