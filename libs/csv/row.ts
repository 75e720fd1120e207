import { fold } from '#libs/speech/name.ts';
import { shorten } from '#libs/text/shorten.ts';
import type { DateOrder } from '#libs/time/date-order.ts';

/**
 * The headings that each field may stand under, best first. They are compared in lower case, with only their
 * letters and digits: "E-mail 1 - Value" is `email1value`.
 */
export type Columns<Field extends string> = Record<Field, readonly (string | RegExp)[]>;

export interface Column {
  at: number;
  heading: string;
}

export type Layout<Field extends string> = Map<Field, Column[]>;

/** Why a row cannot be taken. The owner reads it, beside the row's line. */
export class RowProblem extends Error {}

export function squash(heading: string): string {
  return fold(heading).replace(/[^\p{L}\p{N}]/gu, '');
}

export function findColumns<Field extends string>(columns: Columns<Field>, cells: string[]): Layout<Field> {
  const headings = cells.map((cell, at) => ({ at, heading: squash(cell) }));
  const layout: Layout<Field> = new Map();
  for (const field of Object.keys(columns) as Field[]) {
    const found = columns[field].flatMap((name) =>
      headings.filter(({ heading }) => (typeof name === 'string' ? squash(name) === heading : name.test(heading))),
    );
    if (found.length > 0) layout.set(field, [...new Set(found)]);
  }
  return layout;
}

// Case matters: Nan and Null are names.
const PLACEHOLDER = /^(?:[-–—?]+|#?N\/A|n\/a|[Nn]one|NONE|null|NULL|NaN|[Uu]nknown|\\N)$/;

/** A cell's text, without what keeps it text in a spreadsheet: a leading apostrophe, or ="…" around it. */
function cellText(cell: string): string {
  const text = cell
    .replace(/[\0\u200b\u200e\u200f\u202a-\u202e\ufeff]/g, '')
    .replace(/[^\S\r\n]+/g, ' ')
    .trim()
    .replace(/^'(?=[-=+@\d])|^="(.*)"$/, '$1');
  return PLACEHOLDER.test(text) ? '' : text;
}

/** What holds for every row of a file. */
export interface Table<Field extends string> {
  layout: Layout<Field>;
  headings: string[];
  dateOrder: DateOrder | undefined;
}

/** One record of a file, read by field. */
export class Row<Field extends string> {
  readonly line: number;
  readonly table: Table<Field>;
  readonly #cells: string[];

  constructor(table: Table<Field>, line: number, cells: string[]) {
    this.table = table;
    this.line = line;
    this.#cells = cells;
  }

  /** What is wrong, if a slip in quoting has put text under the wrong headings or joined several rows. */
  get damage(): string | undefined {
    if (this.#cells.some((cell) => /^"[^"\r\n]*[\r\n]/.test(cell)))
      return 'A quotation mark is not closed, so the lines after it were read as part of this row.';
    if (this.#cells.slice(this.table.headings.length).some((cell) => cell.trim()))
      return 'There are more cells than headings. Put quotes around text with commas.';
    return undefined;
  }

  /** The filled cells of a field, best first. */
  cells(field: Field): { heading: string; text: string }[] {
    return (this.table.layout.get(field) ?? [])
      .map(({ at, heading }) => ({ heading, text: cellText(this.#cells[at] ?? '') }))
      .filter(({ text }) => text);
  }

  get(field: Field): string | undefined {
    return this.cells(field)[0]?.text;
  }
}

/** A value as a problem's reason shows it. */
export function quoted(text: string): string {
  return JSON.stringify(shorten(text, 60));
}
