import { randomUUID } from 'node:crypto';
import { Failure } from '#libs/contracts/failure.ts';
import { type ImportOutcome, type ImportRequest, type ImportSummary, storedSoFar } from '#libs/contracts/import.ts';
import { Scratch } from '#libs/db/scratch.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { giveWay } from '#libs/service/give-way.ts';
import { shorten } from '#libs/text/shorten.ts';
import { type Attempt, inBatches, oneAhead, type Reader } from './batches.ts';
import type { FileKind } from './fields.ts';
import { Report, type ReportedRow } from './report.ts';
import { type Row, RowProblem } from './row.ts';
import { openTable } from './table.ts';

export interface Stored {
  outcome: ImportOutcome;
  /** The name of the customer, on file or in an earlier row, whom it belongs to. */
  joins?: string;
  notes?: string[];
}

/** What is particular to one kind of import. */
export interface Importer<Name extends string, Item, Found = never> extends FileKind<Name>, Reader<Name, Item> {
  /** Gets what `store` needs from another service. It runs while the batch before is being stored. */
  lookUp?(items: Item[], drafts: Scratch | undefined): Promise<Found[]>;
  /** Says what becomes of each item of a batch. A dry run writes to `drafts`, and finds its earlier batches there. */
  store(items: Item[], drafts: Scratch | undefined, found: Found[]): Promise<(Stored | RowProblem)[]>;
  /** Has Postgres look at the tables again. A plan made while one was small may scan it whole, until autovacuum comes. */
  refreshStatistics?(sql: Sql): Promise<void>;
  /** An item as the preview shows it. */
  show(item: Item): Record<string, string>;
}

interface Batch<Item, Found> {
  attempts: Attempt<Item>[];
  items: Item[];
  found: Found[];
}

const MOST_LISTED = 1000;
const LONGEST_SHOWN = 200;
const MOST_NOTES_A_ROW = 20;
const GROWTH_A_REFRESH = 4;
const CLEAN_UP_MS = 30_000;

function reported(row: Row<string>, stored: Stored | RowProblem): ReportedRow {
  const [whole, first, last, company] = ['name', 'first_name', 'last_name', 'company'].map(
    (field) => row.peek(field)[0]?.text,
  );
  const name = shorten(whole ?? ([first, last].join(' ').trim() || company) ?? '', LONGEST_SHOWN);
  const { line, written } = row;
  if (stored instanceof RowProblem)
    return { line, name, outcome: 'rejected', joins: null, notes: [stored.message], written };
  const notes = [...row.notes, ...(stored.notes ?? [])];
  const beyond = notes.splice(MOST_NOTES_A_ROW).length;
  if (beyond > 0) notes.push(`There are ${beyond} more such notes.`);
  return { line, name, outcome: stored.outcome, joins: stored.joins ?? null, notes };
}

function count(summary: ImportSummary, row: ReportedRow, show: () => Record<string, string>): void {
  const { line, name, outcome, joins, notes } = row;
  summary.rows++;
  summary[outcome]++;
  const list = outcome === 'rejected' ? summary.problems : summary.warnings;
  if (notes.length > 0 && list.length < MOST_LISTED) list.push({ line, name, reason: notes.join(' ') });
  if (outcome === 'rejected') return;
  if (notes.length > 0) summary.noted++;
  if (summary.preview.length >= MOST_LISTED) return;
  const values = Object.entries(show()).map(([field, text]) => [field, shorten(text, LONGEST_SHOWN)]);
  summary.preview.push({ line, outcome, joins, values: Object.fromEntries(values) });
}

/** Runs an uploaded file through an importer, a batch at a time. A dry run takes the same steps as a real one. */
export async function importFile<Name extends string, Item, Found = never>(
  context: Context,
  request: ImportRequest,
  importer: Importer<Name, Item, Found>,
): Promise<ImportSummary> {
  const { dry_run, id } = request;
  let rowsDone = 0;
  const bytes = context.takeBytes(request.upload);
  const { layout, headings, rows } = await openTable(bytes, importer, { ...request, country: context.site.country });
  const ignored_columns = layout.columns.filter(({ field }) => !field).map(({ heading }) => heading);
  const counts = { rows: 0, added: 0, updated: 0, unchanged: 0, rejected: 0, noted: 0 };
  const summary: ImportSummary = {
    dry_run,
    ...counts,
    problems: [],
    warnings: [],
    preview: [],
    ignored_columns,
    ...layout,
  };
  const drafts = dry_run ? new Scratch(context.site.id, randomUUID()) : undefined;
  const report = id ? new Report(context, id) : undefined;
  await report?.clear();

  async function* batches(): AsyncGenerator<Batch<Item, Found>> {
    for await (const attempts of inBatches(importer, rows)) {
      const items = attempts.map(({ item }) => item).filter((item): item is Item => !(item instanceof RowProblem));
      yield { attempts, items, found: (items.length > 0 && (await importer.lookUp?.(items, drafts))) || [] };
    }
  }

  async function take({ attempts, items, found }: Batch<Item, Found>): Promise<void> {
    const outcomes = (items.length > 0 ? await importer.store(items, drafts, found) : []).values();
    await giveWay();
    const results = attempts.map(({ row, item }) => {
      const result = reported(row, item instanceof RowProblem ? item : (outcomes.next().value as Stored | RowProblem));
      count(summary, result, () => importer.show(item as Item));
      return result;
    });
    rowsDone = summary.rows;
    if (!dry_run) context.tellProgress(request.upload, rowsDone);
    await report?.add(results, { rows: rowsDone, headings });
  }

  try {
    let [batchesAdded, refreshAt] = [0, 2];
    for await (const batch of oneAhead(batches())) {
      const { added } = summary;
      await take(batch);
      if (dry_run || summary.added === added || ++batchesAdded < refreshAt) continue;
      refreshAt *= GROWTH_A_REFRESH;
      await importer.refreshStatistics?.(context.sql);
    }
    return summary;
  } catch (cause) {
    if (dry_run || rowsDone === 0) throw cause;
    const failure = cause instanceof Failure ? cause : new Failure('unavailable', 'The import stopped on a fault.');
    if (failure !== cause) context.log.error({ err: cause }, 'An import failed');
    throw new Failure(failure.code, `${failure.message} ${storedSoFar(rowsDone)}`, { cause, details: failure.details });
  } finally {
    await drafts?.discard(context.within(CLEAN_UP_MS).sql);
  }
}
