import { parsePhoneNumberFromString } from 'libphonenumber-js/min';
import type { Site } from '#libs/config/site.ts';
import { writtenPhone } from '#libs/config/written-phone.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { CustomerChanges } from '#libs/contracts/identity.ts';
import { toEmail } from '#libs/speech/email.ts';
import { properName } from '#libs/speech/name.ts';
import type { Customer } from './rules/customer.ts';

function writtenEmail(written: string): string {
  const email = toEmail(written);
  if (!email) throw new Failure('invalid', `"${written}" is not an email address.`);
  return email;
}

/** A list, from its own field or from the field for one item. */
function listed(one: string | null | undefined, all: string[] | undefined): string[] | undefined {
  if (one) return [one, ...(all ?? [])];
  return one === null ? (all ?? []) : all;
}

/** A name keeps the capitals that it was typed with, as in IBM. One typed with none gets them. */
function writtenName(typed: string): string {
  return typed === typed.toLowerCase() ? properName(typed) : typed.normalize().replace(/[\s\p{Cc}]+/gu, ' ');
}

function phonesOf(site: Site, customer: Customer, changes: CustomerChanges): Partial<Customer> {
  const read = (written: string): string => writtenPhone(site, written);
  const typed = listed(changes.phone, changes.phones);
  const mobile = changes.mobile === undefined ? customer.mobile : changes.mobile && read(changes.mobile);
  const phones = [
    ...new Set([...(typed?.map(read) ?? customer.phones), ...(changes.mobile ? [read(changes.mobile)] : [])]),
  ];
  const vouched = changes.verify_phones?.map(read) ?? [];
  const extensions = [
    ...Object.entries(changes.extensions ?? customer.extensions),
    ...(typed ?? []).map((written) => [written, parsePhoneNumberFromString(written, site.country)?.ext] as const),
  ].flatMap(([phone, extension]) => (extension && phones.includes(read(phone)) ? [[read(phone), extension]] : []));
  return {
    phones,
    unverified_phones: customer.unverified_phones.filter((phone) => phones.includes(phone) && !vouched.includes(phone)),
    mobile: mobile && phones.includes(mobile) ? mobile : null,
    extensions: Object.fromEntries(extensions),
  };
}

/** A customer with what the owner typed. Saving a form does not vouch for a spoken number or email already on it. */
export function withChanges(site: Site, customer: Customer, changes: CustomerChanges): Customer {
  const { company = customer.company, notes = customer.notes, trusted = customer.trusted } = changes;
  const email = changes.email === undefined ? customer.email : changes.email && writtenEmail(changes.email);
  const others = changes.other_emails?.map(writtenEmail) ?? customer.other_emails;
  return {
    ...customer,
    ...phonesOf(site, customer, changes),
    name: changes.name ? writtenName(changes.name) : customer.name,
    company,
    email,
    email_spoken: customer.email_spoken && email === customer.email && !changes.verify_email,
    other_emails: [...new Set(others)].filter((each) => each !== email),
    addresses: [...new Set(listed(changes.address, changes.addresses) ?? customer.addresses)],
    notes,
    trusted,
  };
}
