import { type CountryCode, parsePhoneNumberFromString } from 'libphonenumber-js/min';
import { spokenDigits } from './digits.ts';

/** A written phone number in E.164, or nothing if it could not be dialled. */
export function toE164(written: string, country?: CountryCode): string | undefined {
  const number = parsePhoneNumberFromString(written, country);
  return number?.isPossible() ? number.number : undefined;
}

const EXTENSION = /(?:\bextensi[oó]n|\bext\b|(?<=\d,?\s?)(?:x|ext)(?=\.?\s?\d))(.*)/is;

function withoutExtension(said: string): string {
  return said.replace(EXTENSION, '');
}

/** The digits of the extension that follows a number, if one does. */
export function spokenExtension(said: string): string | undefined {
  return spokenDigits(EXTENSION.exec(said)?.[1] ?? '').slice(0, 10) || undefined;
}

/** A number as a caller said it or a model wrote it, in E.164: "seven two seven, triple five, oh one oh one". */
export function spokenPhone(said: string, country: CountryCode): string | undefined {
  const plus = /^\D*\+|\bplus\b/i.test(said) ? '+' : '';
  return toE164(plus + spokenDigits(withoutExtension(said)), country);
}

/** The last four digits of a number, or of its end, as a caller said them. */
export function spokenLastFour(said: string): string | undefined {
  return /\d{4}$/.exec(spokenDigits(withoutExtension(said)))?.[0];
}
