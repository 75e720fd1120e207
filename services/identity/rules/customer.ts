import { randomUUID } from 'node:crypto';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { withAddresses } from '#libs/speech/address.ts';
import { fold } from '#libs/speech/name.ts';

export type Customer = Omit<CustomerView, 'phone' | 'email_verified'>;

/** What is known of a person, cleaned. */
export type Details = Pick<Customer, 'phones' | 'unverified_phones' | 'email' | 'addresses'>;

export const NO_DETAILS: Details = { phones: [], unverified_phones: [], email: null, addresses: [] };

export function newCustomer(name: string, source: Customer['source'], now: Date): Customer {
  return { id: randomUUID(), name, ...NO_DETAILS, source, created_at: now.toISOString() };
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

export function searchText({ name, phones, email, addresses }: Customer): string {
  return [name, ...phones, email ?? '', ...addresses].map(wholeDetail).join('');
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

/** A customer with more details. It only adds: an email on file stays, and an address can only be completed. */
export function withDetails(customer: Customer, more: Details): Customer {
  const phones = [...new Set([...customer.phones, ...more.phones])];
  const verified = [...callerIds(customer), ...callerIds(more)];
  return {
    ...customer,
    phones,
    unverified_phones: phones.filter((phone) => !verified.includes(phone)),
    email: customer.email ?? more.email,
    addresses: withAddresses(customer.addresses, more.addresses),
  };
}
