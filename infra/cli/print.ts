import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

/** A field of each item, or a heading and the way to fill its cells. */
export type Column<Item> = (keyof Item & string) | [heading: string, cell: (item: Item) => unknown];

// Control codes, and the marks that reverse the direction of text.
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu;

/** Callers' words must not reach a terminal as control codes. */
export function plain(value: unknown): string {
  return String(value ?? '').replace(UNPRINTABLE, ' ');
}

export function printJson(result: unknown): void {
  console.log(JSON.stringify(result, null, 2));
}

/** Prints a result as JSON for scripts, or as a sentence for people. */
export function print({ json }: { json?: boolean }, result: unknown, sentence: string): void {
  if (json) printJson(result);
  else console.log(sentence.split('\n').map(plain).join('\n'));
}

export function table(rows: unknown[][]): string {
  const cells = rows.map((row) => row.map(plain));
  const widths: number[] = [];
  for (const row of cells) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  const lines = cells.map((row) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  '));
  return lines.map((line) => line.trimEnd()).join('\n');
}

/** Prints a list as JSON for scripts, or its columns as a table. */
export function printList<Item>(
  options: { json?: boolean },
  list: { items: Item[]; next?: string | null },
  columns: Column<Item>[],
): void {
  if (options.json) {
    printJson(list);
    return;
  }
  const headings = columns.map((column) => (Array.isArray(column) ? column[0] : column).toUpperCase());
  const rows = list.items.map((item) =>
    columns.map((column) => (Array.isArray(column) ? column[1](item) : item[column])),
  );
  console.log(rows.length > 0 ? table([headings, ...rows]) : 'None.');
  if (list.next) console.error(`There are more. Add --after '${list.next}'`);
}

export async function printFile(file: Readable): Promise<void> {
  await pipeline(file, process.stdout).catch((error: NodeJS.ErrnoException) => {
    // The reader, such as `head`, has had enough.
    if (error.code !== 'EPIPE') throw error;
  });
}
