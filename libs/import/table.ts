import { Failure } from '#libs/contracts/failure.ts';
import type { FileLayout, ImportOptions } from '#libs/contracts/import.ts';
import { giveWay } from '#libs/service/give-way.ts';
import { shorten } from '#libs/text/shorten.ts';
import { numericDates, settleOrder } from './dates.ts';
import { type Field, type FileKind, spaced, squash } from './fields.ts';
import { type OpenFile, openFile } from './file/open.ts';
import { recordsOf, sampleRecords } from './file/records.ts';
import { findHeader, isFiller, reordersHeader } from './header.ts';
import { type Column, isChosen, readChoices } from './mapping.ts';
import { untilOrderIsProven } from './read-ahead.ts';
import { cellText, Row, type Table } from './row.ts';

const MOST_SAMPLE_ROWS = 5000;
const SAMPLES_SHOWN = 3;

async function describe<Name extends string>(
  file: OpenFile,
  kind: FileKind<Name>,
  columns: Column<Name>[],
  records: string[][],
): Promise<FileLayout> {
  const described: FileLayout['columns'] = [];
  for (const column of columns) {
    await giveWay();
    const { at, heading, key, field = null } = column;
    const values = [...new Set(records.map((cells) => cellText(shorten(cells[at] ?? '', 80))))].filter(Boolean);
    if (!key && values.length === 0) continue;
    const isUnused = !field && !isChosen(column) && (values.length > 0 || !file.isSampleWhole);
    const needs_choice = isUnused && kind.mayDecide(spaced(heading), values);
    described.push({ heading, field, samples: values.slice(0, SAMPLES_SHOWN), needs_choice });
  }
  const fields = Object.entries<Field>(kind.fields).map(([name, { label }]) => ({ name, label }));
  return { sheets: file.sheets, sheet: file.sheet, columns: described, fields };
}

/** What the owner must settle before any row is read. */
function questionAbout<Name extends string>(
  { columns, sheet, sheets }: FileLayout,
  kind: FileKind<Name>,
): string | undefined {
  const how = 'Choose a field for it, or choose to ignore it.';
  const unsure = columns.filter(({ needs_choice }) => needs_choice).map(({ heading }) => `"${heading}"`);
  if (unsure.length > 0) return `Foyer does not know how to read ${unsure.join(' and ')}, which may matter. ${how}`;
  if (columns.some(({ field }) => kind.required.includes(field as Name))) return undefined;
  const wanted = kind.required.map((field) => `"${kind.fields[field].label}"`).join(' or ');
  const elsewhere = sheets.length > 1 ? ` This is the sheet "${sheet}", of: ${sheets.join(', ')}.` : '';
  return `No header row names a column such as ${wanted}. Choose which column that is, or add a header row.${elsewhere}`;
}

/** Reads a file as spreadsheets and other products save it. It stops to ask where a guess could do harm. */
export async function openTable<Name extends string>(
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  kind: FileKind<Name>,
  options: Partial<ImportOptions> & { country: string },
): Promise<{ layout: FileLayout; headings: string[]; rows: AsyncIterable<Row<Name>> }> {
  const choices = readChoices(kind, options.columns ?? {});
  const file = await openFile(bytes, options);
  const { delimiter, index, columns } = await findHeader(file.sample, kind, choices);
  const sampled = sampleRecords(file.sample, delimiter, MOST_SAMPLE_ROWS);
  await giveWay();
  const records = sampled.slice(index + 1).filter((cells) => !isFiller(cells, columns));
  const isSampleWhole = file.isSampleWhole && sampled.length < MOST_SAMPLE_ROWS;
  const layout = await describe({ ...file, isSampleWhole }, kind, columns, records);

  const missing = Object.keys(options.columns ?? {}).find(
    (name) => !columns.some(({ heading }) => squash(heading) === squash(name)),
  );
  const question = missing === undefined ? questionAbout(layout, kind) : `There is no column named "${missing}".`;
  if (question) throw new Failure('invalid', question, { details: { ask: 'columns', ...layout } });

  const byField: Table<Name>['layout'] = new Map();
  for (const column of columns.toSorted((a, b) => a.rank - b.rank)) {
    if (column.field) byField.set(column.field, [...(byField.get(column.field) ?? []), column]);
  }
  const deciding = columns.filter(({ field }) => field && kind.fields[field].decides);
  const datesOf = (cells: string[]): string[] => deciding.map(({ at }) => cells[at] ?? '');
  const dates = records.flatMap(datesOf);
  const headings = columns.map(({ heading }) => heading);
  const table = {
    fields: kind.fields,
    layout: byField,
    headings,
    unread: columns.filter((column) => !column.field && !isChosen(column)),
    dateOrder: options.dates ?? settleOrder(dates, options.country),
  };
  // Excel obeys a first line such as "sep=;", and does not show it.
  const hiddenRows = /^sep=.[\r\n]/i.test(file.sample) ? 1 : 0;

  async function* numbered(): AsyncGenerator<{ line: number; cells: string[] }> {
    let count = 0;
    for await (const cells of recordsOf(file.text, delimiter)) {
      if (count++ <= index || isFiller(cells, columns)) continue;
      const line = count - hiddenRows;
      if (reordersHeader(cells, columns))
        throw new Failure('invalid', `Row ${line} is a second header, in another order. Split the file there.`);
      yield { line, cells };
    }
  }

  async function* rows(): AsyncGenerator<Row<Name>> {
    const isSettled =
      options.dates || isSampleWhole || deciding.length === 0 || numericDates(dates).some(({ order }) => order);
    const ready = isSettled
      ? numbered()
      : untilOrderIsProven(numbered(), datesOf, (order) => {
          table.dateOrder = order;
        });
    for await (const { line, cells } of ready) yield new Row(table, line, cells);
  }

  return { layout, headings, rows: rows() };
}
