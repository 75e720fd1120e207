import { Failure } from '#libs/contracts/failure.ts';
import { toE164 } from '#libs/speech/phone.ts';
import type { Site } from './site.ts';

/** A number that the owner typed, in E.164, or a refusal that names the fix. */
export function writtenPhone(site: Site, written: string): string {
  const phone = toE164(written, site.country);
  if (!phone) throw new Failure('invalid', `"${written}" is not a phone number. Write it with its area code.`);
  return phone;
}
