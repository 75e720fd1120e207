import { Failure } from '#libs/contracts/failure.ts';
import type { ImportOutcome, ImportRequest, ImportSummary } from '#libs/contracts/import.ts';
import type { Context } from '#libs/service/context.ts';
import { openCsv } from './read.ts';
import { type Columns, type Row, RowProblem } from './row.ts';

/** What is particular to one kind of import. */
export interface Importer<Field extends string, Item> {
  columns: Columns<Field>;
  /** The header must have a column for one of these. */
  required: NoInfer<Field>[];
  /** Throws a `RowProblem` for a row that cannot be taken. */
  read(row: Row<NoInfer<Field>>): Item;
  /** Stores a batch, unless this is a dry run, and says what became of each item. */
  store(items: Item[]): Promise<(ImportOutcome | RowProblem)[]>;
  /** An item as a dry run's preview shows it. */
  show(item: Item): Record<string, string>;
}

// A batch is one transaction, and is kept short for the calls that are served meanwhile.
const BATCH_ROWS = 250;
const MAX_PROBLEMS = 1000;
const PREVIEW_ROWS = 10;

async function* inBatches<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item[]> {
  let batch: Item[] = [];
  for await (const item of items) {
    if (batch.push(item) < BATCH_ROWS) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

function readRow<Field extends string, Item>(importer: Importer<Field, Item>, row: Row<Field>): Item | RowProblem {
  const { damage } = row;
  if (damage) return new RowProblem(damage);
  try {
    return importer.read(row);
  } catch (error) {
    if (error instanceof RowProblem) return error;
    throw error;
  }
}

async function takeBatch<Field extends string, Item>(
  importer: Importer<Field, Item>,
  rows: Row<Field>[],
  summary: ImportSummary,
): Promise<void> {
  const read = rows.map((row) => ({ line: row.line, item: readRow(importer, row) }));
  const items = read.flatMap(({ item }) => (item instanceof RowProblem ? [] : [item]));
  const outcomes = (items.length > 0 ? await importer.store(items) : []).values();
  for (const { line, item } of read) {
    const outcome = item instanceof RowProblem ? item : (outcomes.next().value as ImportOutcome | RowProblem);
    summary.rows++;
    if (outcome instanceof RowProblem) {
      if (summary.rejected++ < MAX_PROBLEMS) summary.problems.push({ line, reason: outcome.message });
    } else {
      summary[outcome]++;
      if (summary.dry_run && summary.preview.length < PREVIEW_ROWS)
        summary.preview.push({ line, outcome, values: importer.show(item as Item) });
    }
  }
}

/** Runs an uploaded CSV file through an importer, a batch at a time. */
export async function importCsv<Field extends string, Item>(
  context: Context,
  { upload, dry_run, dates }: ImportRequest,
  importer: Importer<Field, Item>,
): Promise<ImportSummary> {
  const { columns, required } = importer;
  const reading = { columns, required, dates, country: context.site.country };
  const { table, rows } = await openCsv(context.takeBytes(upload), reading);
  const used = new Set([...table.layout.values()].flat().map(({ at }) => at));
  const ignored_columns = table.headings.map((each) => each.trim()).filter((each, at) => each && !used.has(at));
  const counts = { rows: 0, added: 0, updated: 0, unchanged: 0, rejected: 0 };
  const summary: ImportSummary = { dry_run, ...counts, problems: [], ignored_columns, preview: [] };
  try {
    for await (const batch of inBatches(rows)) await takeBatch(importer, batch, summary);
  } catch (cause) {
    if (!(cause instanceof Failure) || dry_run || summary.rows === 0) throw cause;
    const kept = `The first ${summary.rows} rows were read, and importing the whole file again is safe.`;
    throw new Failure(cause.code, `${cause.message} ${kept}`, { cause });
  }
  return summary;
}
