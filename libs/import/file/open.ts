import { buffer } from 'node:stream/consumers';
import { Failure } from '#libs/contracts/failure.ts';
import { fileTooLarge, type ImportOptions, MAX_IMPORT_BYTES } from '#libs/contracts/import.ts';
import { decode } from './text.ts';
import { readSheet } from './workbook.ts';

/** A file of either format, as CSV text. */
export interface OpenFile {
  /** Its beginning, from which the header and the order of dates are told. */
  sample: string;
  isSampleWhole: boolean;
  /** All of it, from the start. */
  text: AsyncIterable<string>;
  sheets: string[];
  sheet: string | null;
}

const SAMPLE_LENGTH = 128 * 1024;
const XLSX = '504b0304';
// Also a workbook with a password.
const OLD_EXCEL = 'd0cf11e0';

async function* withinLimit(bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > MAX_IMPORT_BYTES) throw fileTooLarge();
    yield chunk;
  }
}

/** The first parts of a stream, up to about a length, and the stream from its start. */
async function peek<Part extends { length: number }>(
  parts: AsyncGenerator<Part>,
  length: number,
): Promise<{ first: Part[]; isAll: boolean; whole: AsyncGenerator<Part> }> {
  const first: Part[] = [];
  let taken = 0;
  while (taken < length) {
    const { done, value } = await parts.next();
    if (done) break;
    first.push(value);
    taken += value.length;
  }
  async function* whole(): AsyncGenerator<Part> {
    yield* first;
    yield* parts;
  }
  return { first, isAll: taken < length, whole: whole() };
}

export async function openFile(
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: Pick<ImportOptions, 'charset' | 'sheet'>,
): Promise<OpenFile> {
  const start = await peek(withinLimit(bytes), XLSX.length / 2);
  const signature = Buffer.concat(start.first).toString('hex', 0, XLSX.length / 2);
  if (signature === OLD_EXCEL) {
    throw new Failure('invalid', 'This is an old .xls workbook, or it has a password. Save it as .xlsx with none.');
  }
  const workbook = signature === XLSX ? await readSheet(await buffer(start.whole), options.sheet) : undefined;
  const text = await peek(workbook ? decode([workbook.csv]) : decode(start.whole, options.charset), SAMPLE_LENGTH);
  const { sheets = [], sheet = null } = workbook ?? {};
  return { sample: text.first.join(''), isSampleWhole: text.isAll, text: text.whole, sheets, sheet };
}
