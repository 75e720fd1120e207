import { Failure } from '#libs/contracts/failure.ts';

export interface Page<Row> {
  items: Row[];
  next: string | null;
}

/** What a request for a list says. */
export interface Paging {
  limit: number;
  after?: string;
}

/** Makes a page from up to `limit + 1` rows: the extra one shows that there is more. */
export function toPage<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => string | number): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: last && rows.length > limit ? String(cursorOf(last)) : null };
}

function badCursor(): Failure {
  return new Failure('invalid', '`after` must be the `next` of an earlier page.');
}

/** For lists that run newest first by a sequence number: the number that the next page's rows are below. */
export function seqBefore(after: string | undefined): number {
  if (after === undefined) return Number.MAX_SAFE_INTEGER;
  if (!/^\d{1,15}$/.test(after)) throw badCursor();
  return Number(after);
}

/** A page of such a list. `key` names the field that holds the number, and `load` gives the rows below one. */
export async function newestFirst<Key extends string, Row extends Record<Key, string | number>>(
  key: Key,
  { limit, after }: Paging,
  load: (before: number, limit: number) => Promise<Row[]>,
): Promise<Page<Row>> {
  return toPage(await load(seqBefore(after), limit + 1), limit, (row) => row[key]);
}

/** Follows a list to its end. */
export async function* everyPage<Row>(load: (after: string | undefined) => Promise<Page<Row>>): AsyncGenerator<Row[]> {
  let after: string | undefined;
  do {
    const page = await load(after);
    yield page.items;
    after = page.next ?? undefined;
  } while (after);
}

/** A place in a list that runs by time. Rows of one time run by their id, or by their sequence number. */
export function timeCursor(at: Date, id: string | number): string {
  return `${at.getTime()}_${id}`;
}

export function timeAndId(after: string): [at: Date, id: string] {
  // The lengths keep the time within what Postgres can hold.
  const [, ms, id] = /^(-\d{1,14}|\d{1,15})_([\w-]*)$/.exec(after) ?? [];
  if (id === undefined) throw badCursor();
  return [new Date(Number(ms)), id];
}

export function timeAndSeq(after: string | undefined): { at: Date; seq: number } | undefined {
  if (after === undefined) return undefined;
  const [at, seq] = timeAndId(after);
  return { at, seq: seqBefore(seq) };
}
