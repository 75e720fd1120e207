import type { CountryCode } from 'libphonenumber-js/min';
import type { WrittenPerson } from '#libs/contracts/import.ts';
import { ADDRESS_FIELDS, readAddresses } from './addresses.ts';
import { CONTACT_FIELDS, readEmails, readPhones } from './contacts.ts';
import type { Field } from './fields.ts';
import { NAME_FIELDS, readName } from './names.ts';
import type { Row } from './row.ts';

/** A customer, as files of customers and of appointments describe one. */
export const PERSON_FIELDS = {
  ...NAME_FIELDS,
  company: {
    label: 'Company',
    headings: [/^(?:customer|client|associated)?(?:company|business|organi[sz]ation)1?(?:name)?$/],
    longest: 200,
  },
  ...CONTACT_FIELDS,
  ...ADDRESS_FIELDS,
} satisfies Record<string, Field>;

/** A company's name stands in where no person has one. */
export function readPerson<Name extends string>(
  row: Row<Name | keyof typeof PERSON_FIELDS>,
  country: CountryCode,
): WrittenPerson {
  const company = row.take('company') ?? null;
  if (company) row.takeWithin('name', company);
  const name = readName(row) ?? company ?? '';
  const [email = null, ...other_emails] = readEmails(row);
  return { name, company, ...readPhones(row, country), email, other_emails, addresses: readAddresses(row, country) };
}

/** The text of several columns, each under its heading unless that only says "Notes". A no is not worth keeping. */
export function readNotes<Name extends string>(row: Row<Name | 'notes'>): string | null {
  const notes = row.takeAll('notes').flatMap(({ heading, key, text }) => {
    if (/^(?:job|appointment|customer|client)?(?:notes?|memo|comments?|description|details|instructions)$/.test(key))
      return text;
    return /^(?:false|no)$/i.test(text) ? [] : `${heading}: ${text}`;
  });
  return notes.join('\n') || null;
}
