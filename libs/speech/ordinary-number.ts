import type { CountryCode, NumberType } from 'libphonenumber-js/max';

// UAN is a business's number at the usual rate, such as Britain's 03.
const ORDINARY: NumberType[] = ['FIXED_LINE', 'MOBILE', 'FIXED_LINE_OR_MOBILE', 'VOIP', 'TOLL_FREE', 'UAN'];

/** A caller can name any number, and the site pays for the call or text: so none abroad, at a premium, or of no known kind. */
export async function isOrdinaryNumber(phone: string, country: CountryCode): Promise<boolean> {
  // Only the large metadata knows each number's kind, and it is slow to load.
  const { parsePhoneNumberFromString } = await import('libphonenumber-js/max');
  const number = parsePhoneNumberFromString(phone);
  return number?.country === country && ORDINARY.includes(number.getType());
}
