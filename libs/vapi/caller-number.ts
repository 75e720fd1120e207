import { parsePhoneNumberFromString } from 'libphonenumber-js/min';
import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import { toE164 } from '#libs/speech/phone.ts';

// Carriers spell ANONYMOUS, RESTRICTED, UNAVAILABLE, BLOCKED and UNKNOWN on the keypad for a withheld number.
const WITHHELD = /^\+?1?(266696687|7378742833|86282452253|2562533|8656696)$/;

// Some of these, such as 888-888-8888, are well-formed.
const PLACEHOLDER = /^(\d)\1+$/;
const URI = /(?:^|<)(?:sips?|tel):([^@;>]*)/i;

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

/** The caller's own number in E.164, if caller id gave a valid one. A SIP address has its number before the host. */
export function callerNumber(site: Site, call: Call): string | undefined {
  if (call.web || !call.from) return undefined;
  const written = URI.exec(call.from)?.[1]?.replace(/^%2b/i, '+') ?? call.from;
  if (WITHHELD.test(written)) return undefined;
  const parsed = parsePhoneNumberFromString(written, { defaultCountry: site.country, extract: false });
  if (!parsed?.isValid() || PLACEHOLDER.test(parsed.nationalNumber)) return undefined;
  return isOwnNumber(site, call, parsed.number) ? undefined : parsed.number;
}
