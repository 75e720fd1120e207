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

/** A customer with what the owner typed. Saving a form does not vouch for a spoken number that was already on it. */
export function withChanges(site: Site, customer: Customer, changes: CustomerChanges): Customer {
  const phones = listed(changes.phone, changes.phones)?.map((each) => writtenPhone(site, each)) ?? customer.phones;
  const vouched = changes.verify_phones?.map((each) => writtenPhone(site, each)) ?? [];
  const { email = customer.email } = changes;
  return {
    ...customer,
    name: changes.name ? properName(changes.name) : customer.name,
    phones: [...new Set(phones)],
    unverified_phones: customer.unverified_phones.filter((phone) => phones.includes(phone) && !vouched.includes(phone)),
    email: email && writtenEmail(email),
    addresses: [...new Set(listed(changes.address, changes.addresses) ?? customer.addresses)],
  };
}
