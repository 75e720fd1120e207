import { type CountryCode, parsePhoneNumberFromString } from 'libphonenumber-js/min';

/** A written phone number in E.164, or nothing if it could not be dialled. */
export function toE164(written: string, country?: CountryCode): string | undefined {
  const number = parsePhoneNumberFromString(written, country);
  return number?.isPossible() ? number.number : undefined;
}
