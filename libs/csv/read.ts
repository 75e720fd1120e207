import { pipeline, Readable } from 'node:stream';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseWhole } from 'csv-parse/sync';
import { Failure } from '#libs/contracts/failure.ts';
import type { DateOrder } from '#libs/time/date-order.ts';
import { settleOrder } from './dates.ts';
import { type Columns, findColumns, Row, squash, type Table } from './row.ts';

export interface Reading<Field extends string> {
  columns: Columns<Field>;
  /** The header must have a column for one of these. */
  required: NoInfer<Field>[];
  country: string;
  dates?: DateOrder;
}

export interface OpenCsv<Field extends string> {
  table: Table<Field>;
  rows: AsyncIterable<Row<Field>>;
}

const MAX_FILE_BYTES = 200 * 2 ** 20;
// Small, because calls are served on the same thread between one piece and the next.
const PIECE_BYTES = 16 * 1024;
const SAMPLE_LENGTH = 128 * 1024;
const MAX_TITLE_ROWS = 50;
const SEPARATORS = [',', ';', '\t', '|'];
const LENIENT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  max_record_size: SAMPLE_LENGTH,
};

async function* decode(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const text = (piece?: Uint8Array): string => {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      throw new Failure('invalid', 'The file is not UTF-8 text. In your spreadsheet, save it as "CSV UTF-8".');
    }
  };
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new Failure('too_large', 'The file is over 200 MB. Split it.');
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield text(chunk.subarray(at, at + PIECE_BYTES));
  }
  yield text();
}

async function takeSample(text: AsyncIterator<string>): Promise<string> {
  let sample = '';
  while (sample.length < SAMPLE_LENGTH) {
    const { done, value } = await text.next();
    if (done) break;
    sample += value;
  }
  return sample;
}

/** The sample may end inside a record, so errors wait for the real reading. */
function parseSample(sample: string, delimiter: string, to?: number): string[][] {
  return parseWhole(sample, { ...LENIENT, delimiter, to, skip_records_with_error: true });
}

/** The header is the row, under whichever separator, that names the most fields. */
function findHeader<Field extends string>(
  sample: string,
  { columns, required }: Reading<Field>,
): Omit<Table<Field>, 'dateOrder'> & { delimiter: string; index: number } {
  const [header] = SEPARATORS.flatMap((delimiter) =>
    parseSample(sample, delimiter, MAX_TITLE_ROWS).map((headings, index) => ({
      delimiter,
      index,
      headings,
      layout: findColumns(columns, headings),
    })),
  )
    .filter(({ layout }) => required.some((field) => layout.has(field)))
    .sort((a, b) => b.layout.size - a.layout.size || a.index - b.index || b.headings.length - a.headings.length);
  if (header) return header;
  if (!sample.trim()) throw new Failure('invalid', 'The file is empty.');
  const examples = required.map((field) => `"${columns[field].find((name) => typeof name === 'string') ?? field}"`);
  throw new Failure('invalid', `No header row was found. Add one, with a column named ${examples.join(' or ')}.`);
}

/** Empty rows, comments, code fences, a row of totals, and the header again where two files were joined. */
function isFiller(cells: string[], headings: string[]): boolean {
  const first = cells.find((cell) => cell.trim());
  if (first === undefined || /^(?:# [a-z]|```|(?:grand |sub)?totals?:?\s*$)/i.test(first)) return true;
  return headings.every((heading, at) => squash(cells[at] ?? '') === squash(heading));
}

/** Reads a CSV file as spreadsheets and other products save it, in constant memory. */
export async function openCsv<Field extends string>(
  bytes: AsyncIterable<Uint8Array>,
  reading: Reading<Field>,
): Promise<OpenCsv<Field>> {
  const text = decode(bytes);
  const sample = await takeSample(text);
  const { delimiter, index, headings, layout } = findHeader(sample, reading);
  const used = [...layout.values()].flat();
  const sampled = parseSample(sample, delimiter).flatMap((cells) => used.map(({ at }) => cells[at] ?? ''));
  const dateOrder = reading.dates ?? settleOrder(sampled, reading.country);
  const table = { layout, headings, dateOrder };

  async function* whole(): AsyncGenerator<string> {
    yield sample;
    yield* text;
  }

  async function* rows(): AsyncGenerator<Row<Field>> {
    const records = pipeline(Readable.from(whole()), parse({ ...LENIENT, delimiter }), () => {});
    let line = 1;
    let count = 0;
    try {
      for await (const cells of records as AsyncIterable<string[]>) {
        if (count++ > index && !isFiller(cells, headings)) yield new Row(table, line, cells);
        line += cells.join().split(/\r\n?|\n/).length;
      }
    } catch (cause) {
      if (!(cause instanceof CsvError)) throw cause;
      const message = `Row ${Number(cause.records) + 1} has a quotation mark that is never closed, or is over 128 KB.`;
      throw new Failure('invalid', message, { cause });
    }
  }

  return { table, rows: rows() };
}
