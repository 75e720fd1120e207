import { type CountryCode, parsePhoneNumberFromString } from 'libphonenumber-js/min';
import type { Phrases } from '#libs/language/languages.ts';

/** An email address to read back. What comes before the @ is spelled, as that is where a mishearing hides. */
export function sayEmail(email: string, { identity }: Phrases): string {
  const signs: Record<string, string> = identity.signs;
  const at = email.lastIndexOf('@');
  const parts = [
    ...email.slice(0, at).toUpperCase(),
    ...email
      .slice(at)
      .split(/([@.-])/)
      .filter(Boolean),
  ];
  return parts.map((part) => (Object.hasOwn(signs, part) ? signs[part] : part)).join(' ');
}

/** A number to read back, a digit at a time, in the groups in which it is written. */
export function sayPhone(e164: string, country: CountryCode, { identity }: Phrases): string {
  const number = parsePhoneNumberFromString(e164);
  const written = (number?.country === country ? number.formatNational() : number?.formatInternational()) ?? e164;
  const groups = (written.match(/\d+/g) ?? []).map((group) => [...group].join(' '));
  return `${written.startsWith('+') ? `${identity.signs['+']} ` : ''}${groups.join(', ')}`;
}
