import { pipeline } from 'node:stream';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseWhole } from 'csv-parse/sync';
import { Failure } from '#libs/contracts/failure.ts';

export const SEPARATORS = [',', ';', '\t', '|'];

const LONGEST_RECORD = 2 ** 20;
const LENIENT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

/** The sample may end inside a record, so errors wait for the real reading. */
export function sampleRecords(sample: string, delimiter: string, to: number): string[][] {
  return parseWhole(sample, { ...LENIENT, delimiter, to, skip_records_with_error: true });
}

/** A file's records as they are read, in constant memory. */
export async function* recordsOf(text: AsyncIterable<string>, delimiter: string): AsyncGenerator<string[]> {
  const parser = parse({ ...LENIENT, delimiter });
  const damaged = (cause?: unknown): Failure =>
    new Failure(
      'invalid',
      `Row ${parser.info.records + 1} has a quotation mark that is never closed, or is over 1 MB.`,
      { cause },
    );

  // The parser's own limit does not count separators, of which a row could hold millions.
  async function* withShortRecords(): AsyncGenerator<string> {
    let [records, length] = [0, 0];
    for await (const piece of text) {
      length = (records === parser.info.records ? length : 0) + piece.length;
      records = parser.info.records;
      if (length > LONGEST_RECORD) throw damaged();
      yield piece;
    }
  }

  try {
    yield* pipeline(withShortRecords(), parser, () => {}) as AsyncIterable<string[]>;
  } catch (error) {
    throw error instanceof CsvError ? damaged(error) : error;
  }
}
