import { hash } from 'node:crypto';
import type { ImportOutcome } from '#libs/contracts/import.ts';
import { nameKey } from '#libs/speech/name.ts';
import { searchable } from './customer.ts';
import { contactsOf, type Entry } from './directory.ts';

// The details of about 100,000 customers, in 20 MB.
const MOST_MARKS = 500_000;

/** A dry run stores nothing, so it remembers a short hash of each detail, to know a row that repeats an earlier one. */
export class Rehearsal {
  readonly #seen = new Set<number>();

  /** What a real import would say of an entry, given what the stored customers alone say. */
  correct(entry: Entry, outcome: ImportOutcome): ImportOutcome {
    const name = nameKey(entry.name);
    const mark = (detail: string): number => hash('sha256', `${name} ${detail}`, 'buffer').readUIntBE(0, 6);
    const contacts = contactsOf(entry).map(mark);
    const marks = [mark(''), ...contacts, ...entry.addresses.map(searchable).map(mark)];
    const seen = (each: number): boolean => this.#seen.has(each);
    const [isRepeat, isKnown] = [marks.every(seen), contacts.some(seen)];
    if (this.#seen.size + marks.length > MOST_MARKS) this.#seen.clear();
    for (const each of marks) this.#seen.add(each);
    if (isRepeat) return 'unchanged';
    return outcome === 'added' && isKnown ? 'updated' : outcome;
  }
}
