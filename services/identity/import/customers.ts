import { MAX_NOTES } from '#libs/contracts/identity.ts';
import type { ImportRequest, ImportSummary } from '#libs/contracts/import.ts';
import type { Scratch } from '#libs/db/scratch.ts';
import type { Field } from '#libs/import/fields.ts';
import { importFile, type Stored } from '#libs/import/import.ts';
import { TITLE_FIELD } from '#libs/import/names.ts';
import { PERSON_FIELDS, readNotes, readPerson } from '#libs/import/person.ts';
import { type Row, RowProblem } from '#libs/import/row.ts';
import type { Context } from '#libs/service/context.ts';
import { refreshStatistics } from '../sql/customers.ts';
import { withDirectory } from './candidates.ts';
import { type Entry, entryOf, MIDDLE_NAME } from './entry.ts';

const FIELDS = {
  ...PERSON_FIELDS,
  title: TITLE_FIELD,
  middle_name: { label: 'Middle name', headings: [/^middle(?:name|initial)?$/, 'mi', 'additionalname'], longest: 100 },
  notes: {
    label: 'Notes',
    // Foyer cannot act on a customer's status, so it is kept where the owner will see it.
    headings: [
      /^(?:customer|client|address\d+)?(?:notes?|memo|comments?)$/,
      /^(?:customer|client)?status$/,
      /^donot[a-z]+$/,
    ],
    longest: MAX_NOTES,
  },
} satisfies Record<string, Field>;

function readEntry(row: Row<keyof typeof FIELDS>, { site }: Context): Entry {
  const person = readPerson(row, site.country);
  if (!person.name) throw new RowProblem('There is no name.');
  const middle = row.take('middle_name');
  return entryOf(person, [middle && MIDDLE_NAME + middle, readNotes(row)].filter(Boolean).join('\n') || null);
}

function show({
  name,
  company,
  phones,
  extensions,
  email,
  other_emails,
  addresses,
  notes,
}: Entry): Record<string, string> {
  return {
    name,
    company: company ?? '',
    phone: phones.map((phone) => (extensions[phone] ? `${phone} x${extensions[phone]}` : phone)).join(', '),
    email: [email ?? [], other_emails].flat().join(', '),
    address: addresses.join('; '),
    notes: notes ?? '',
  };
}

export function importCustomers(context: Context, request: ImportRequest): Promise<ImportSummary> {
  async function store(entries: Entry[], drafts: Scratch | undefined): Promise<Stored[]> {
    const taken = await withDirectory(context, entries, drafts, (directory) =>
      entries.map((entry) => directory.take(entry, context.now)),
    );
    return taken.map(({ outcome, customer, notes }) => ({
      outcome,
      notes,
      joins: outcome === 'added' ? undefined : customer?.name,
    }));
  }

  return importFile(context, request, {
    fields: FIELDS,
    required: ['name', 'first_name', 'last_name', 'company'],
    // It may be all that tells a father from his son.
    mayDecide: (heading) => /\b(?:suffix|generation|jr|sr)\b/.test(heading),
    read: (row) => readEntry(row, context),
    store,
    refreshStatistics,
    show,
  });
}
