import { isDeepStrictEqual } from 'node:util';
import { AddressBook } from '#libs/address/compare.ts';
import { MAX_ADDRESSES, MAX_NOTES, MAX_OTHER_EMAILS, MAX_PHONES } from '#libs/contracts/identity.ts';
import type { ImportOutcome } from '#libs/contracts/import.ts';
import { nameKey, nameWords } from '#libs/speech/name.ts';
import { nameFit } from '#libs/speech/name-match.ts';
import { type Customer, newCustomer, withDetails } from '../rules/customer.ts';
import { CROWD, contactsOf, type Entry, toldApart } from './entry.ts';

/** What became of an entry. */
export interface Taken {
  outcome: ImportOutcome;
  /** Missing where a bare name is that of a crowd. */
  customer?: Customer;
  notes: string[];
}

export interface Resemblance {
  customer_id: string;
  other_id: string;
  reason: 'email' | 'phone' | 'name';
}

/** Whether one name is the other with words left out, as "Mrs Smith" is of "Mary Smith". */
function shortens(one: string, other: string): boolean {
  const [short = [], long = []] = [one, other].map(nameWords).sort((a, b) => a.length - b.length);
  return short.every((word) => long.includes(word));
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** The customer with all of an entry's details but its addresses, and the names of those for which there is no room. */
function withinLimits(customer: Customer, entry: Entry): { fuller: Customer; full: string[] } {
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

/** The customers whom a batch of entries may be, and what the batch does to them. It decides alike in a dry run. */
export class Directory {
  /** Each customer who has changed, and what they were before unless they are new. */
  readonly changed = new Map<Customer, Customer | undefined>();
  /** Those whose numbers the owner has entered again. */
  readonly entered: { id: string; phone: string }[] = [];
  readonly resemblances: Resemblance[] = [];
  readonly #crowded: Set<string>;
  readonly #byKey = new Map<string, Set<Customer>>();
  readonly #books = new Map<Customer, AddressBook>();

  /** `crowded` holds the name keys and contacts that too many share for all of them to be here. */
  constructor(customers: Customer[], crowded: Set<string>) {
    this.#crowded = crowded;
    for (const customer of customers.toSorted((a, b) => a.name.localeCompare(b.name))) this.#index(customer);
  }

  /** Adds the entry's details to the one customer whom it describes, or else adds a customer. */
  take(entry: Entry, now: Date): Taken {
    const fitting = this.#fitting(entry);
    const customer = fitting.find((each) => !this.#adds(entry, each)) ?? only(fitting);
    if (customer) return this.addTo(customer, entry);
    const hasDetails = this.#adds(entry, newCustomer('', 'import', now));
    if (!hasDetails && this.#crowded.has(nameKey(entry.name))) return { outcome: 'unchanged', notes: [] };

    const added = newCustomer(entry.name, 'import', now);
    const doubt = this.#noteResemblance(entry, added);
    this.changed.set(added, undefined);
    const { notes } = this.addTo(added, entry);
    this.#index(added);
    return { outcome: 'added', customer: added, notes: [...notes, ...doubt] };
  }

  addTo(customer: Customer, entry: Entry): Taken {
    const { fuller, full } = withinLimits(customer, entry);
    const fresh = entry.addresses.filter((address) => !this.#bookOf(customer).has(address));
    const room = Math.max(0, MAX_ADDRESSES - customer.addresses.length);
    full.push(...fresh.splice(room));
    const notes =
      full.length > 0 ? [`${customer.name} has no room for ${full.slice(0, 10).join(', ')}, left out.`] : [];
    if (!this.changed.has(customer)) this.entered.push(...entry.phones.map((phone) => ({ id: customer.id, phone })));
    if (fresh.length === 0 && isDeepStrictEqual(fuller, customer)) return { outcome: 'unchanged', customer, notes };

    if (!this.changed.has(customer)) this.changed.set(customer, { ...customer });
    for (const address of fresh) this.#bookOf(customer).add(address);
    Object.assign(customer, fuller, fresh.length > 0 && { addresses: this.#bookOf(customer).addresses });
    this.#index(customer);
    return { outcome: 'updated', customer, notes };
  }

  /** Every customer whom a job's row could mean. Its name may be empty or cut short, and its address may be new. */
  meantBy(entry: Entry): Customer[] {
    const named = entry.name ? this.#fitting({ ...entry, addresses: [] }) : [];
    const living = named.filter((customer) => this.#livesAt(customer, entry));
    if (named.length > 0) return living.length === 1 ? living : named;
    const holder = only(this.#under(this.#telling(entry)));
    if (!holder || !entry.name) return holder ? [holder] : [];
    const isShortened = nameWords(entry.name).length === 1 && shortens(entry.name, holder.name);
    return isShortened && !toldApart(entry, holder) ? [holder] : [];
  }

  isCrowdsName({ name }: Entry): boolean {
    return this.#crowded.has(nameKey(name));
  }

  /** A family may share a number, and strangers a name, so it takes both, or a name that nothing contradicts. */
  #fitting(entry: Entry): Customer[] {
    const name = nameKey(entry.name);
    const possible = (keys: string[]): Customer[] => this.#under(keys).filter((each) => !toldApart(entry, each));
    const [contacts, telling] = [contactsOf(entry), this.#telling(entry)];
    const sharing = possible((telling.length > 0 ? telling : contacts).map((contact) => `${name} ${contact}`));
    if (sharing.length > 0) return sharing;
    if (contacts.length === 0) {
      const found = possible([name]).filter((each) => entry.addresses.length === 0 || this.#livesAt(each, entry));
      if (found.length > 0) return found;
    }
    const namesake = this.isCrowdsName(entry) ? undefined : only(this.#under([name]));
    if (!namesake || toldApart(entry, namesake)) return [];
    if (contacts.length > 0 && (namesake.phones.length > 0 || namesake.email)) return [];
    const hasNoOtherHome = entry.addresses.length === 0 || namesake.addresses.length === 0;
    return hasNoOtherHome || this.#livesAt(namesake, entry) ? [namesake] : [];
  }

  /** An entry's contacts, but for stand-ins such as none@example.com. */
  #telling(entry: Entry): string[] {
    return contactsOf(entry).filter((each) => !this.#crowded.has(each) && (this.#byKey.get(each)?.size ?? 0) < CROWD);
  }

  #noteResemblance(entry: Entry, added: Customer): string[] {
    const isAlike = ({ name }: Customer): boolean => nameFit(entry.name, name) !== 'none' || shortens(entry.name, name);
    const sharer = this.#under(this.#telling(entry)).find(isAlike);
    const other =
      sharer ?? (this.isCrowdsName(entry) ? undefined : this.#byKey.get(nameKey(entry.name))?.values().next().value);
    if (!other) return [];
    const shared = other.email && other.email === entry.email ? 'email' : 'phone';
    this.resemblances.push({ customer_id: added.id, other_id: other.id, reason: sharer ? shared : 'name' });
    return [`May be the same person as ${other.name}, so both are listed under possible duplicates.`];
  }

  #adds(entry: Entry, customer: Customer): boolean {
    const hasAddresses = entry.addresses.every((address) => this.#bookOf(customer).has(address));
    return !hasAddresses || !isDeepStrictEqual(withinLimits(customer, entry).fuller, customer);
  }

  #livesAt(customer: Customer, entry: Entry): boolean {
    return entry.addresses.some((address) => this.#bookOf(customer).knows(address));
  }

  #bookOf(customer: Customer): AddressBook {
    const book = this.#books.get(customer) ?? new AddressBook(customer.addresses);
    this.#books.set(customer, book);
    return book;
  }

  #under(keys: string[]): Customer[] {
    return [...new Set(keys.flatMap((key) => [...(this.#byKey.get(key) ?? [])]))];
  }

  #index(customer: Customer): void {
    const contacts = contactsOf(customer);
    const name = nameKey(customer.name);
    for (const key of [name, ...contacts, ...contacts.map((each) => `${name} ${each}`)])
      this.#byKey.set(key, (this.#byKey.get(key) ?? new Set()).add(customer));
  }
}
