import { AddressBook } from '#libs/address/book.ts';
import { nameFit } from '#libs/names/match.ts';
import { nameWords } from '#libs/speech/name.ts';
import type { Customer } from '../rules/customer.ts';
import { CROWD, contactsOf, type Entry, keyOfName, toldApart } from './entry.ts';

/** Whether one name is the other with words left out, as "Mrs Smith" is of "Mary Smith". */
function shortens(one: string, other: string): boolean {
  const [short = [], long = []] = [one, other].map(nameWords).sort((a, b) => a.length - b.length);
  return short.every((word) => long.includes(word));
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** Says which of some customers an entry is, or may be. It changes none of them. */
export class Finder {
  readonly #crowded: Set<string>;
  readonly #byKey = new Map<string, Set<Customer>>();
  readonly #books = new Map<Customer, AddressBook>();

  /** `crowded` holds the name keys and contacts that too many share for all of them to be here. */
  constructor(customers: Customer[], crowded: Set<string>) {
    this.#crowded = crowded;
    for (const customer of customers.toSorted((a, b) => a.name.localeCompare(b.name))) this.index(customer);
  }

  /** Every customer whom a job's row could mean. Its name may be empty or cut short, and its address may be new. */
  meantBy(entry: Entry): Customer[] {
    const named = entry.name ? this.fitting({ ...entry, addresses: [] }) : [];
    const living = named.filter((customer) => this.#livesAt(customer, entry));
    if (named.length > 0) return living.length === 1 ? living : named;
    const holder = only(this.#under(this.#telling(entry)));
    if (!holder || !entry.name) return holder ? [holder] : [];
    const isShortened = nameWords(entry.name).length === 1 && shortens(entry.name, holder.name);
    return isShortened && !toldApart(entry, holder) ? [holder] : [];
  }

  isCrowdsName({ name }: Entry): boolean {
    return this.#crowded.has(keyOfName(name));
  }

  /** A family may share a number, and strangers a name, so it takes both, or a name that nothing contradicts. */
  fitting(entry: Entry): Customer[] {
    const name = keyOfName(entry.name);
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

  /** Someone whom a new entry resembles: by a contact and a like name, or else by the name alone. */
  lookalike(entry: Entry): { other: Customer; reason: 'email' | 'phone' | 'name' } | undefined {
    const isAlike = ({ name }: Customer): boolean => nameFit(entry.name, name) !== 'none' || shortens(entry.name, name);
    const sharer = this.#under(this.#telling(entry)).find(isAlike);
    if (sharer) return { other: sharer, reason: sharer.email && sharer.email === entry.email ? 'email' : 'phone' };
    const [namesake] = this.isCrowdsName(entry) ? [] : (this.#byKey.get(keyOfName(entry.name)) ?? []);
    return namesake && { other: namesake, reason: 'name' };
  }

  #livesAt(customer: Customer, entry: Entry): boolean {
    return entry.addresses.some((address) => this.bookOf(customer).knows(address));
  }

  bookOf(customer: Customer): AddressBook {
    const book = this.#books.get(customer) ?? new AddressBook(customer.addresses);
    this.#books.set(customer, book);
    return book;
  }

  #under(keys: string[]): Customer[] {
    const found = new Set<Customer>();
    for (const key of keys) for (const customer of this.#byKey.get(key) ?? []) found.add(customer);
    return [...found];
  }

  /** Files a customer under the name and contacts that they have now. */
  index(customer: Customer): void {
    const contacts = contactsOf(customer);
    const name = keyOfName(customer.name);
    for (const key of [name, ...contacts, ...contacts.map((each) => `${name} ${each}`)])
      this.#byKey.set(key, (this.#byKey.get(key) ?? new Set()).add(customer));
  }
}
