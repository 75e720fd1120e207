/** Callers' words must not reach a terminal as control codes. */
export function plain(value: unknown): string {
  return String(value ?? '').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ');
}

/** Prints a result as JSON for scripts, or as a sentence for people. */
export function print({ json }: { json?: boolean }, result: unknown, sentence: string): void {
  console.log(json ? JSON.stringify(result, null, 2) : sentence.split('\n').map(plain).join('\n'));
}

/** Prints a list as JSON for scripts, or the named columns as a table. */
export function printList<Item>(
  options: { json?: boolean },
  list: { items: Item[] },
  columns: (keyof Item & string)[],
): void {
  const rows = [
    columns.map((name) => name.toUpperCase()),
    ...list.items.map((item) => columns.map((name) => plain(item[name]))),
  ];
  const widths = columns.map((_, at) => Math.max(...rows.map((row) => row[at]?.length ?? 0)));
  const lines = rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  print(options, list, list.items.length > 0 ? lines.join('\n') : 'None.');
}
