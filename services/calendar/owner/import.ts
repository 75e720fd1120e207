import type { z } from 'zod';
import type { importAppointments } from '#libs/contracts/calendar.ts';
import { matchCustomers } from '#libs/contracts/identity.ts';
import type { ImportOutcome, ImportRequest } from '#libs/contracts/import.ts';
import { importCsv } from '#libs/csv/import.ts';
import { RowProblem } from '#libs/csv/row.ts';
import type { Context } from '#libs/service/context.ts';
import { isoWithOffset } from '#libs/time/zone.ts';
import { Changes } from '../changes.ts';
import { keepAddress } from '../customers.ts';
import { isComing } from '../ledger.ts';
import { type Appointment, alreadyKnown } from '../sql/appointments.ts';
import { COLUMNS, readJob, type WrittenJob } from './import-row.ts';

type Summary = z.input<typeof importAppointments.reply>;

const MOST_WARNINGS = 1000;
const NO_CUSTOMER = 'It fits no one customer. Give a name, and a phone or an email that only they have.';

/** The rows that the jobs became, or in a dry run would become, by import key. Known jobs are left out. */
function addNew(
  context: Context,
  jobs: (WrittenJob & { customer_id: string })[],
  dryRun: boolean,
): Promise<Map<string | null, Appointment>> {
  const site = context.site.id;
  return context.transaction(async (transaction) => {
    await transaction.sql.lock(`import ${site}`);
    const asked = jobs.map(({ import_key, customer_id, service, start, address }) => ({
      address: address ?? null,
      import_key,
      customer_id,
      service,
      start_time: start,
    }));
    const known = await alreadyKnown(transaction.sql, site, asked);
    // Adding each key as it passes drops a row that the batch repeats.
    const fresh = jobs.filter(({ import_key }) => !known.has(import_key) && known.add(import_key));
    const changes = new Changes(context, transaction, 'import');
    const rows = await changes.place(fresh.map(({ line: _line, person: _person, ...job }) => job));
    if (!dryRun) changes.add(rows);
    return new Map(rows.map((row) => [row.import_key, row]));
  });
}

export async function importJobs(context: Context, request: ImportRequest): Promise<Summary> {
  const { site, now } = context;
  const { dry_run } = request;
  const warnings: Summary['warnings'] = [];

  async function store(jobs: WrittenJob[]): Promise<(ImportOutcome | RowProblem)[]> {
    const { ids } = await context.ask(matchCustomers, { people: jobs.map(({ person }) => person), create: !dry_run });
    // A dry run creates no customers, so a new one has no id yet.
    const matched = jobs.map((job, at) => ({
      ...job,
      customer_id: ids[at] ?? (dry_run && job.person.name ? 'new' : ''),
    }));
    const added = await addNew(
      context,
      matched.filter(({ customer_id }) => customer_id),
      dry_run,
    );
    const coming = [...added.values()].filter((row) => isComing(row, now));
    for (const { customer_id, address } of dry_run ? [] : coming) {
      if (customer_id && address) await keepAddress(context, customer_id, address);
    }
    return matched.map(({ line, customer_id, import_key }) => {
      if (!customer_id) return new RowProblem(NO_CUSTOMER);
      const row = added.get(import_key);
      if (!row) return 'unchanged';
      added.delete(import_key);
      if (row.clashes && isComing(row, now) && warnings.length < MOST_WARNINGS) {
        warnings.push({ line, reason: `Taken, but it clashes with another job of ${row.crew}. Move one of them.` });
      }
      return 'added';
    });
  }

  const summary = await importCsv(context, request, {
    columns: COLUMNS,
    required: ['date', 'start'],
    read: (row) => readJob(row, site),
    store,
    show: ({ person, service, start, end, address, status = '' }) => ({
      customer: person.name ?? '',
      phone: person.phone ?? '',
      service,
      start_time: isoWithOffset(start, site.timezone),
      end_time: isoWithOffset(end, site.timezone),
      address: address ?? '',
      status,
    }),
  });
  return { ...summary, warnings };
}
