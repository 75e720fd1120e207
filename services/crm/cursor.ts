import { Failure } from '#libs/contracts/failure.ts';

/** A place in a list that is ordered by a time, and then by a sequence number. */
export function writeCursor(at: Date, seq: number): string {
  return `${at.getTime()}.${seq}`;
}

export function readCursor(after: string | undefined): { at: Date; seq: number } | undefined {
  if (after === undefined) return undefined;
  const [, ms, seq] = /^(\d{1,15})\.(\d{1,15})$/.exec(after) ?? [];
  if (!ms) throw new Failure('invalid', '`after` must be the `next` of an earlier page.');
  return { at: new Date(Number(ms)), seq: Number(seq) };
}
