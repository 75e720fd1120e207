import { houseNumberOf } from '#libs/address/compare.ts';
import { storable } from '#libs/contracts/fields.ts';
import { MAX_ADDRESSES, MAX_PHONES } from '#libs/contracts/identity.ts';
import type { ImportOutcome, ImportRequest, ImportSummary } from '#libs/contracts/import.ts';
import { importCsv } from '#libs/csv/import.ts';
import { ADDRESS_COLUMNS, PERSON_COLUMNS, readAddresses, readPerson } from '#libs/csv/people.ts';
import { type Row, RowProblem } from '#libs/csv/row.ts';
import type { Context } from '#libs/service/context.ts';
import { toEmail } from '#libs/speech/email.ts';
import { properName } from '#libs/speech/name.ts';
import { toE164 } from '#libs/speech/phone.ts';
import { shorten } from '#libs/text/shorten.ts';
import { NO_DETAILS, wholeDetail } from './rules/customer.ts';
import { CROWD, contactsOf, Directory, type Entry } from './rules/directory.ts';
import { Rehearsal } from './rules/rehearsal.ts';
import { findHolders, findNamesakes, lockCustomers, refreshStatistics, saveCustomers } from './sql/customers.ts';

const COLUMNS = { ...PERSON_COLUMNS, ...ADDRESS_COLUMNS };

/** What to seek among an entry's namesakes: any of them, and, if it has no contact of its own, those with its details. */
function cluesTo(entry: Entry, crowded: Set<string>): string[] {
  const contacts = contactsOf(entry);
  if (!contacts.every((each) => crowded.has(each))) return [''];
  // The house number finds an address that is on file in another spelling.
  const houses = entry.addresses.flatMap((address) => houseNumberOf(address) ?? []).map((number) => ` ${number} `);
  return ['', ...[...contacts, ...entry.addresses].map(wholeDetail), ...houses];
}

/** Runs `work` on the customers whom the entries may be, and stores its changes if `keep` is set. */
function withDirectory<Result>(
  context: Context,
  entries: Entry[],
  keep: boolean,
  work: (directory: Directory) => Result,
): Promise<Result> {
  const site = context.site.id;
  return context.transaction(async ({ sql }) => {
    await sql.lock(`customers ${site}`);
    const holders = await findHolders(sql, site, [...new Set(entries.flatMap(contactsOf))], CROWD);
    const crowded = new Set(holders.filter(({ ids }) => ids.length === CROWD).map(({ contact }) => contact));
    const sought = entries.flatMap((entry) => cluesTo(entry, crowded).map((clue) => ({ name: entry.name, clue })));
    const ids = new Set([...holders.flatMap(({ ids }) => ids), ...(await findNamesakes(sql, site, sought))]);
    const directory = new Directory(await lockCustomers(sql, site, [...ids]));
    const result = work(directory);
    if (keep && directory.changed.size > 0) await saveCustomers(sql, site, [...directory.changed], context.now);
    return result;
  });
}

function readEntry({ site }: Context, row: Row<keyof typeof COLUMNS>): Entry {
  const { name, phones, email = null } = readPerson(row, site.country);
  const addresses = readAddresses(row);
  if (!name) throw new RowProblem('There is no name.');
  if (phones.length > MAX_PHONES || addresses.length > MAX_ADDRESSES)
    throw new RowProblem(`A row may have ${MAX_PHONES} phone numbers and ${MAX_ADDRESSES} addresses.`);
  return { ...NO_DETAILS, name, phones, email, addresses };
}

export function importFile(context: Context, request: ImportRequest): Promise<ImportSummary> {
  const rehearsal = request.dry_run ? new Rehearsal() : undefined;
  let added = 0;
  let refreshAt = 1000;

  async function store(entries: Entry[]): Promise<ImportOutcome[]> {
    const outcomes = await withDirectory(context, entries, !rehearsal, (directory) =>
      entries.map((entry) => directory.take(entry, context.now).outcome),
    );
    if (rehearsal) return entries.map((entry, at) => rehearsal.correct(entry, outcomes[at] as ImportOutcome));
    added += outcomes.filter((outcome) => outcome === 'added').length;
    if (added >= refreshAt) {
      refreshAt *= 4;
      await refreshStatistics(context.sql);
    }
    return outcomes;
  }

  return importCsv(context, request, {
    columns: COLUMNS,
    required: ['name', 'first_name', 'last_name', 'company'],
    read: (row) => readEntry(context, row),
    store,
    show: ({ name, phones, email, addresses }) => ({
      name,
      phone: phones.join(', '),
      email: email ?? '',
      address: addresses.join('; '),
    }),
  });
}

export async function matchPeople(
  context: Context,
  { people, create }: { people: { name?: string; phone?: string; email?: string }[]; create: boolean },
): Promise<{ ids: (string | null)[] }> {
  const entries = people.map(({ name = '', phone = '', email = '' }) => ({
    ...NO_DETAILS,
    name: shorten(properName(storable(name)), 200),
    phones: [toE164(phone, context.site.country) ?? []].flat(),
    email: toEmail(email) ?? null,
  }));
  const ids = await withDirectory(context, entries, create, (directory) =>
    entries.map((entry) => {
      const [meant, another] = directory.meantBy(entry);
      if (another) return null;
      // A namesake with no details gains the entry's, or their caller could not reach the appointment.
      const takes = create && entry.name && (!meant || contactsOf(meant).length === 0);
      return (takes ? directory.take(entry, context.now).customer : meant)?.id ?? null;
    }),
  );
  return { ids };
}
