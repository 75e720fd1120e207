import { coversAddress, streetKey } from './compare.ts';

/** A list of addresses that takes more without growing slower. One that it has stays once, in the fuller spelling. */
export class AddressBook {
  readonly addresses: string[];
  readonly #placesByStreet = new Map<string, number[]>();
  #filed = 0;

  constructor(known: string[]) {
    this.addresses = [...known];
  }

  /** As fully, or more so. */
  has(address: string): boolean {
    if (address === this.addresses[0]) return true;
    return this.#placesOf(address).some((at) => coversAddress(this.addresses[at] ?? '', address));
  }

  /** In any spelling. */
  knows(address: string): boolean {
    return this.has(address) || this.#shorter(address) !== undefined;
  }

  add(address: string): void {
    if (this.has(address)) return;
    const shorter = this.#shorter(address);
    if (shorter === undefined) this.addresses.push(address);
    else this.addresses[shorter] = address;
  }

  #shorter(address: string): number | undefined {
    return this.#placesOf(address).find((at) => coversAddress(address, this.addresses[at] ?? ''));
  }

  /** Most books hold one address, so none is taken apart until there are two to compare. */
  #placesOf(address: string): number[] {
    for (const each of this.addresses.slice(this.#filed)) this.#placesOn(each).push(this.#filed++);
    return this.#filed > 0 ? this.#placesOn(address) : [];
  }

  #placesOn(address: string): number[] {
    const street = streetKey(address);
    const places = this.#placesByStreet.get(street) ?? [];
    this.#placesByStreet.set(street, places);
    return places;
  }
}

export function withAddresses(known: string[], more: string[]): string[] {
  if (more.length === 0) return known;
  const book = new AddressBook(known);
  for (const address of more) book.add(address);
  return book.addresses;
}
