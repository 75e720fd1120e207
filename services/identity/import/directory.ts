import { isDeepStrictEqual } from 'node:util';
import { MAX_ADDRESSES } from '#libs/contracts/identity.ts';
import type { ImportOutcome } from '#libs/contracts/import.ts';
import { type Customer, newCustomer } from '../rules/customer.ts';
import type { Entry } from './entry.ts';
import { Finder } from './finder.ts';
import { withinLimits } from './limits.ts';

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

/** What a batch of entries does to the customers whom they may be. It decides alike in a dry run. */
export class Directory {
  /** Each customer who has changed, and what they were before unless they are new. */
  readonly changed = new Map<Customer, Customer | undefined>();
  /** Those whose numbers the owner has entered again. */
  readonly entered: { id: string; phone: string }[] = [];
  readonly resemblances: Resemblance[] = [];
  readonly finder: Finder;

  constructor(customers: Customer[], crowded: Set<string>) {
    this.finder = new Finder(customers, crowded);
  }

  /** Adds the entry's details to the one customer whom it describes, or else adds a customer. */
  take(entry: Entry, now: Date): Taken {
    const fitting = this.finder.fitting(entry);
    const customer = fitting.length === 1 ? fitting[0] : fitting.find((each) => !this.#adds(entry, each));
    if (customer) return this.addTo(customer, entry);
    const added = newCustomer(entry.name, 'import', now);
    if (this.finder.isCrowdsName(entry) && !this.#adds(entry, added)) return { outcome: 'unchanged', notes: [] };

    const doubt = this.#noteResemblance(entry, added);
    this.changed.set(added, undefined);
    const { outcome, notes } = this.addTo(added, entry);
    if (outcome === 'unchanged') this.finder.index(added);
    return { outcome: 'added', customer: added, notes: [...notes, ...doubt] };
  }

  addTo(customer: Customer, entry: Entry): Taken {
    const { fuller, full } = withinLimits(customer, entry);
    const fresh = entry.addresses.filter((address) => !this.finder.bookOf(customer).has(address));
    const room = Math.max(0, MAX_ADDRESSES - customer.addresses.length);
    full.push(...fresh.splice(room));
    const notes =
      full.length > 0 ? [`${customer.name} has no room for ${full.slice(0, 10).join(', ')}, left out.`] : [];
    if (!this.changed.has(customer)) this.entered.push(...entry.phones.map((phone) => ({ id: customer.id, phone })));
    if (fresh.length === 0 && isDeepStrictEqual(fuller, customer)) return { outcome: 'unchanged', customer, notes };

    if (!this.changed.has(customer)) this.changed.set(customer, { ...customer });
    for (const address of fresh) this.finder.bookOf(customer).add(address);
    Object.assign(customer, fuller, fresh.length > 0 && { addresses: this.finder.bookOf(customer).addresses });
    this.finder.index(customer);
    return { outcome: 'updated', customer, notes };
  }

  #noteResemblance(entry: Entry, added: Customer): string[] {
    const { other, reason } = this.finder.lookalike(entry) ?? {};
    if (!other || !reason) return [];
    this.resemblances.push({ customer_id: added.id, other_id: other.id, reason });
    return [`May be the same person as ${other.name}, so both are listed under possible duplicates.`];
  }

  #adds(entry: Entry, customer: Customer): boolean {
    const hasAddresses = entry.addresses.every((address) => this.finder.bookOf(customer).has(address));
    return !hasAddresses || !isDeepStrictEqual(withinLimits(customer, entry).fuller, customer);
  }
}
