import { MAX_NOTES, MAX_OTHER_EMAILS, MAX_PHONES } from '#libs/contracts/identity.ts';
import { type Customer, withDetails } from '../rules/customer.ts';
import type { Entry } from './entry.ts';

/** The customer with all of an entry's details but its addresses, and the names of those for which there is no room. */
export function withinLimits(customer: Customer, entry: Entry): { fuller: Customer; full: string[] } {
  const all = withDetails(customer, { ...entry, addresses: [] });
  const phones = all.phones.slice(0, Math.max(MAX_PHONES, customer.phones.length));
  const other_emails = all.other_emails.slice(0, Math.max(MAX_OTHER_EMAILS, customer.other_emails.length));
  const notes = (all.notes?.length ?? 0) > MAX_NOTES ? customer.notes : all.notes;
  const extensions = Object.fromEntries(Object.entries(all.extensions).filter(([phone]) => phones.includes(phone)));
  const mobile = phones.find((phone) => phone === all.mobile) ?? null;
  const full = [
    ...all.phones.slice(phones.length),
    ...all.other_emails.slice(other_emails.length),
    ...Object.entries(entry.extensions).flatMap(([phone, each]) =>
      extensions[phone] === each ? [] : `extension ${each}`,
    ),
    ...(notes === all.notes ? [] : ['the notes']),
  ];
  return { fuller: { ...all, phones, mobile, extensions, other_emails, notes }, full };
}
