import { Failure } from '#libs/contracts/failure.ts';

export interface Page<Row> {
  items: Row[];
  next: string | null;
}

/** Makes a page from up to `limit + 1` rows: the extra one shows that there is more. */
export function toPage<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => string | number): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: last && rows.length > limit ? String(cursorOf(last)) : null };
}

/** For lists that run newest first by a sequence number: the number that the next page's rows are below. */
export function seqBefore(after: string | undefined): number {
  if (after === undefined) return Number.MAX_SAFE_INTEGER;
  if (!/^\d{1,15}$/.test(after)) throw new Failure('invalid', '`after` must be the `next` of an earlier page.');
  return Number(after);
}
