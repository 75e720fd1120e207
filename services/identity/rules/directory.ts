import { isDeepStrictEqual } from 'node:util';
import { coversAddress } from '#libs/address/compare.ts';
import type { ImportOutcome } from '#libs/contracts/import.ts';
import { nameKey, nameSound, nameWords } from '#libs/speech/name.ts';
import { type Customer, callerIds, type Details, newCustomer, withDetails } from './customer.ts';

/** A person as one of the owner's files describes them. */
export type Entry = Details & { name: string };

/** A number or email with this many holders is a stand-in, such as none@example.com. */
export const CROWD = 10;

export function contactsOf(person: Details): string[] {
  return person.email ? [...callerIds(person), person.email] : callerIds(person);
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

function adds(entry: Entry, customer: Customer): boolean {
  return !isDeepStrictEqual(withDetails(customer, entry), customer);
}

function shareAddress(one: Details, other: Details): boolean {
  return one.addresses.some((a) => other.addresses.some((b) => coversAddress(a, b) || coversAddress(b, a)));
}

/** Whether one name is the other with words left out, as "Mrs Smith" is of "Mary Smith". */
function shortens(one: string, other: string): boolean {
  const [short = [], long = []] = [one, other].map(nameWords).sort((a, b) => a.length - b.length);
  return short.every((word) => long.includes(word));
}

/** The customers whom a batch of entries may be, and what the batch does to them. */
export class Directory {
  readonly changed = new Set<Customer>();
  readonly #byKey = new Map<string, Set<Customer>>();

  constructor(customers: Customer[]) {
    for (const customer of customers) this.#index(customer);
  }

  /** Adds the entry's details to the customer whom it describes, or adds a customer. */
  take(entry: Entry, now: Date): { outcome: ImportOutcome; customer: Customer } {
    const fitting = this.#fitting(entry);
    const same = fitting.find((customer) => !adds(entry, customer));
    if (same) return { outcome: 'unchanged', customer: same };
    const customer = fitting[0] ?? newCustomer(entry.name, 'import', now);
    this.#index(Object.assign(customer, withDetails(customer, entry)));
    this.changed.add(customer);
    return { outcome: fitting[0] ? 'updated' : 'added', customer };
  }

  /** Every customer whom an entry could mean. Its name may be empty, or cut short. */
  meantBy(entry: Entry): Customer[] {
    const fitting = entry.name ? this.#fitting(entry) : [];
    if (fitting.length > 0) return fitting;
    const holder = only(this.#under(contactsOf(entry)));
    return holder && (!entry.name || shortens(entry.name, holder.name)) ? [holder] : [];
  }

  /** A family may share a number, and strangers a name, so it takes both, or a name that nothing contradicts. */
  #fitting(entry: Entry): Customer[] {
    const contacts = contactsOf(entry);
    const telling = contacts.filter((contact) => (this.#byKey.get(contact)?.size ?? 0) < CROWD);
    const name = nameSound(entry.name);
    const sharing = this.#under((telling.length > 0 ? telling : contacts).map((contact) => `${name} ${contact}`));
    if (sharing.length > 0) return sharing;
    const namesakes = this.#under([`name ${nameKey(entry.name)}`]);
    const livesThere = (customer: Customer): boolean => shareAddress(entry, customer);
    if (contacts.length === 0) {
      const found = entry.addresses.length === 0 ? namesakes : namesakes.filter(livesThere);
      if (found.length > 0) return found;
    }
    const namesake = only(namesakes);
    if (!namesake || (contacts.length > 0 && (namesake.phones.length > 0 || namesake.email))) return [];
    return entry.addresses.length === 0 || namesake.addresses.length === 0 || livesThere(namesake) ? [namesake] : [];
  }

  #under(keys: string[]): Customer[] {
    return [...new Set(keys.flatMap((key) => [...(this.#byKey.get(key) ?? [])]))];
  }

  #index(customer: Customer): void {
    const contacts = contactsOf(customer);
    const name = nameSound(customer.name);
    for (const key of [`name ${nameKey(customer.name)}`, ...contacts, ...contacts.map((each) => `${name} ${each}`)])
      this.#byKey.set(key, (this.#byKey.get(key) ?? new Set()).add(customer));
  }
}
