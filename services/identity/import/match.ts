import type { z } from 'zod';
import type { matchCustomers } from '#libs/contracts/identity.ts';
import { Scratch } from '#libs/db/scratch.ts';
import type { Context } from '#libs/service/context.ts';
import { NO_DETAILS } from '../rules/customer.ts';
import { withDirectory } from './candidates.ts';
import type { Directory } from './directory.ts';
import { contactsOf, type Entry, entryOf, keyOfName } from './entry.ts';

type Matches = z.input<typeof matchCustomers.reply>;
type Match = Matches['matches'][number];

function find(directory: Directory, entry: Entry): Match {
  const [meant, another] = directory.finder.meantBy(entry);
  return meant && !another ? { id: meant.id, name: meant.name, is_new: false, notes: [] } : null;
}

function match(directory: Directory, entry: Entry, now: Date): Match {
  const [meant, another] = directory.finder.meantBy(entry);
  const isAnybody = !meant && contactsOf(entry).length === 0 && directory.finder.isCrowdsName(entry);
  if (another || isAnybody || !(meant || entry.name)) return null;
  // A row that does not give their whole name may be about their job, and not about them.
  const isThem = !meant || keyOfName(meant.name) === keyOfName(entry.name);
  const details = isThem ? entry : { ...NO_DETAILS, name: entry.name, addresses: entry.addresses };
  const { customer, outcome, notes } = meant ? directory.addTo(meant, details) : directory.take(entry, now);
  if (!customer) return null;
  const known = [...contactsOf(customer), ...customer.other_emails, customer.company];
  const unknown = isThem
    ? []
    : [...contactsOf(entry), ...entry.other_emails, entry.company ?? []].flat().filter((each) => !known.includes(each));
  if (unknown.length > 0) notes.push(`${unknown.join(', ')} is left out of ${customer.name}'s details.`);
  return { id: customer.id, name: customer.name, is_new: outcome === 'added', notes };
}

/** Finds or adds the customer of each row in a file of appointments. */
export async function matchPeople(
  context: Context,
  { people, create, draft }: z.output<typeof matchCustomers.request>,
): Promise<Matches> {
  const entries = people.map((person) => entryOf(person));
  const drafts = draft ? new Scratch(context.site.id, draft) : undefined;
  const matches = await withDirectory(context, entries, drafts, (directory) =>
    entries.map((entry) => (create ? match(directory, entry, context.now) : find(directory, entry))),
  );
  return { matches };
}

export function discardDrafts({ site, sql }: Context, { draft }: { draft: string }): Promise<void> {
  return new Scratch(site.id, draft).discard(sql);
}
