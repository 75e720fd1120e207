import { randomUUID } from 'node:crypto';
import { withAddresses } from '#libs/address/book.ts';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { fold } from '#libs/speech/name.ts';

export type Customer = Omit<CustomerView, 'phone' | 'email_verified' | 'language' | 'revision'>;

/** What is known of a person, cleaned. */
export type Details = Omit<Customer, 'id' | 'name' | 'trusted' | 'source' | 'created_at'>;

export const NO_DETAILS: Details = {
  company: null,
  phones: [],
  unverified_phones: [],
  mobile: null,
  extensions: {},
  email: null,
  email_spoken: false,
  other_emails: [],
  addresses: [],
  notes: null,
};

export function newCustomer(name: string, source: Customer['source'], now: Date): Customer {
  return { id: randomUUID(), name, ...NO_DETAILS, trusted: false, source, created_at: now.toISOString() };
}

/** A customer with another email, if there is one. Saying the one on file again does not make it a spoken one. */
export function withEmail(
  customer: Customer,
  email: string | null | undefined,
  { spoken }: { spoken: boolean },
): Customer {
  if (!email || (spoken && email === customer.email)) return customer;
  const other_emails = customer.other_emails.filter((each) => each !== email);
  return { ...customer, email, email_spoken: spoken, other_emails };
}

/** The numbers that identify a person. */
export function callerIds({ phones, unverified_phones }: Details): string[] {
  return phones.filter((phone) => !unverified_phones.includes(phone));
}

/** Text without case, accents or punctuation. */
export function searchable(text: string): string {
  return fold(text)
    .replace(/['’]/g, '')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

/** One detail as it stands in a search text: between bars, so that it can be sought whole. */
export function wholeDetail(detail: string): string {
  return `| ${searchable(detail)}|`;
}

export function searchText(customer: Customer): string {
  const { name, company, phones, extensions, email, other_emails, addresses, notes } = customer;
  const more = [company, ...Object.values(extensions), ...other_emails, notes].filter((each) => each !== null);
  return [name, ...phones, email ?? '', ...addresses, ...more].map(wholeDetail).join('');
}

/** What a search must find, longest first. A number is one term however it is spaced, and loses its trunk zero. */
export function searchTerms(query: string): string[] {
  const terms = /^[\d\s().+-]+$/.test(query)
    ? [query.replace(/\D/g, '').replace(/^0+(?=\d{6})/, '')]
    : query.split(/\s/);
  return (
    terms
      .map(searchable)
      .filter(Boolean)
      .sort((a, b) => b.length - a.length)
      // One or two letters must begin a word, which also lets the trigram index find them.
      .map((term) => (term.length < 3 && /^[a-z\d]/.test(term) ? ` ${term}` : term))
  );
}

function withNote(notes: string | null, note: string | null): string | null {
  if (!note || notes?.includes(note)) return notes;
  return notes ? `${notes}\n${note}` : note;
}

/**
 * A customer with more details. It only adds: an address can only be completed, a second email joins the others, and
 * a second company goes into the notes.
 */
export function withDetails(customer: Customer, more: Details): Customer {
  const phones = [...new Set([...customer.phones, ...more.phones])];
  const verified = [...callerIds(customer), ...callerIds(more)];
  const { email, email_spoken } = customer.email ? customer : more;
  const emails = new Set([...customer.other_emails, ...(more.email ? [more.email] : []), ...more.other_emails]);
  const company = customer.company ?? more.company;
  return {
    ...customer,
    company,
    phones,
    unverified_phones: phones.filter((phone) => !verified.includes(phone)),
    mobile: customer.mobile ?? more.mobile,
    extensions: { ...more.extensions, ...customer.extensions },
    email,
    email_spoken,
    other_emails: [...emails].filter((each) => each !== email),
    addresses: withAddresses(customer.addresses, more.addresses),
    notes: withNote(withNote(customer.notes, more.notes), more.company === company ? null : more.company),
  };
}
