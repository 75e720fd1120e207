import { readFileSync } from 'node:fs';
import { packagePath } from './package-files.ts';

/** A shipped TSV file in ASCII order. It is read on first use and searched in place, so it needs no index in memory. */
export class SortedTable {
  readonly #path: string;
  #text: string | undefined;

  constructor(...path: string[]) {
    this.#path = packagePath(...path);
  }

  /** The other cells of each row whose first is `key`. */
  find(key: string): string[][] {
    this.#text ??= readFileSync(this.#path, 'latin1');
    const text = this.#text;
    const prefix = `${key}\t`;
    let [low, high] = [0, text.length];
    while (low < high) {
      const middle = text.lastIndexOf('\n', ((low + high) >> 1) - 1) + 1;
      if (text.slice(middle, middle + prefix.length) < prefix) low = text.indexOf('\n', middle) + 1;
      else high = middle;
    }
    const rows: string[][] = [];
    while (text.startsWith(prefix, low)) {
      const end = text.indexOf('\n', low);
      rows.push(text.slice(low + prefix.length, end).split('\t'));
      low = end + 1;
    }
    return rows;
  }
}
