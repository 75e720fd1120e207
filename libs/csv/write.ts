import { stringify } from 'csv-stringify/sync';
import type { RawReply } from '#libs/contracts/requests.ts';
import { everyPage, type Page, type Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { giveWay } from '#libs/service/give-way.ts';

type Pages<Item> = AsyncIterable<Item[]> | Iterable<Item[]>;

const PAGE_ROWS = 250;
const PAGE_MS = 30_000;

export const AS_TEXT = {
  escape_formulas: true,
  record_delimiter: 'windows',
  // Quoted throughout: a spreadsheet that splits on semicolons must not find a formula inside a cell.
  quoted_string: true,
  cast: { date: (date: Date) => date.toISOString(), boolean: String },
} as const;

/** A CSV file whose cells stay text in a spreadsheet. Its byte-order mark tells Excel that it is UTF-8. */
export async function* writeCsv<Item extends object>(
  columns: (keyof Item & string)[],
  pages: Pages<Item>,
): AsyncGenerator<string> {
  yield stringify([columns], { ...AS_TEXT, bom: true, quoted_string: false });
  for await (const page of pages) {
    await giveWay();
    yield stringify(page, { ...AS_TEXT, columns });
    await giveWay();
  }
}

/** The reply that downloads such a file. Each page is loaded after the request has ended, under a deadline of its own. */
export function csvDownload<Item extends object>(
  context: Context,
  fileName: string,
  columns: (keyof Item & string)[],
  pageOf: (context: Context, paging: Paging) => Promise<Page<Item>>,
): RawReply {
  const pages = everyPage((after) => pageOf(context.within(PAGE_MS), { after, limit: PAGE_ROWS }));
  return asDownload(context, fileName, writeCsv(columns, pages));
}

export function asDownload(context: Context, fileName: string, file: AsyncIterable<string>): RawReply {
  const headers = {
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': `attachment; filename="${fileName}"`,
  };
  return { headers, bytes: context.offerBytes(file) };
}
