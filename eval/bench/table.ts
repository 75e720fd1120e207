/** Whole numbers from 100 up, else three figures. */
export function figure(value: number): string {
  return value.toLocaleString(
    'en-US',
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: value >= 10 ? 3 : 2 },
  );
}

/** Prints a Markdown table, row by row as the figures come. */
export function table(title: string, ...columns: string[]): (...cells: (string | number)[]) => void {
  console.log(`\n### ${title}\n\n| ${columns.join(' | ')} |\n|${'---|'.repeat(columns.length)}`);
  return (...cells) =>
    console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)).join(' | ')} |`);
}

export function verdict(met: boolean): string {
  return met ? 'met' : '**missed**';
}
