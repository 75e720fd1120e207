import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import { toE164 } from '#libs/speech/phone.ts';

// Carriers spell ANONYMOUS, RESTRICTED, UNAVAILABLE, BLOCKED and UNKNOWN on the keypad for a withheld number.
const WITHHELD = /^\+?1?(266696687|7378742833|86282452253|2562533|8656696)$/;

const E164 = /^\+\d+$/;

export function sameNumber(site: Site, written: string | undefined, e164: string): boolean {
  if (written === undefined) return false;
  // Parsing is slow, and most numbers need none.
  return (E164.test(written) ? written : toE164(written, site.country)) === e164;
}

/** Whether a number is the business's own. A forwarded line often shows one of these for every caller. */
export function isOwnNumber(site: Site, call: Call, e164: string): boolean {
  const { office_phone, door, reception } = site;
  const callboxes = door && door.callers !== 'any' ? door.callers : [];
  const own = [office_phone, call.dialled, call.forwarded_from, ...callboxes, ...(reception?.numbers ?? [])];
  return own.some((number) => sameNumber(site, number, e164));
}

/** The caller's own number in E.164, if caller id gave one. */
export function callerNumber(site: Site, call: Call): string | undefined {
  if (call.web || !call.from || WITHHELD.test(call.from)) return undefined;
  const number = toE164(call.from, site.country);
  return number && !isOwnNumber(site, call, number) ? number : undefined;
}
