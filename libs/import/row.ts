import { storable } from '#libs/contracts/fields.ts';
import { shorten } from '#libs/text/shorten.ts';
import type { DateOrder } from '#libs/time/date-order.ts';
import type { Field } from './fields.ts';
import type { Column } from './mapping.ts';

/** Why a row cannot be taken. The owner reads it, beside the row's number. */
export class RowProblem extends Error {}

/** What holds for every row of a file. */
export interface Table<Name extends string> {
  fields: Record<Name, Field>;
  /** Each field's columns, best first. */
  layout: Map<Name, Column<Name>[]>;
  headings: string[];
  /** The columns that have no field, and that the owner has not chosen to ignore. */
  unread: Column<Name>[];
  dateOrder: DateOrder | undefined;
}

/** One that is filled. */
export interface Cell extends Pick<Column<string>, 'at' | 'heading' | 'key'> {
  text: string;
}

const LONGEST_CELL = 2000;

// Case matters: Nan and Null are names.
const PLACEHOLDER = /^(?:[-–—]+|#?N\/A|n\/a|[Nn]one|NONE|null|NULL|NaN|\\N)$/;
// An end or a number of uses that is not known is not the same as having none.
const NOT_KNOWN = /^(?:\?+|[Uu]nknown)$/;

/** A cell's text, without what keeps it text in a spreadsheet: a leading apostrophe, or ="…" around it. */
export function cellText(cell: string): string {
  return storable(cell)
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\ufeff]/g, '')
    .replace(/[^\S\r\n]+/g, ' ')
    .trim()
    .replace(/^'(?=[-=+@\d])|^="(.*)"$/, '$1');
}

/** A value as a reason shows it. */
export function quoted(text: string): string {
  return JSON.stringify(shorten(text, 60));
}

/** One record of a file, read by field. It knows which cells nobody took, so that none is dropped unseen. */
export class Row<Name extends string> {
  /** As a spreadsheet numbers it. */
  readonly line: number;
  readonly table: Table<Name>;
  readonly written: string[];
  readonly #filled = new Map<Name, Cell[]>();
  readonly #untaken = new Set<Cell>();
  readonly #notes: string[] = [];
  #damage: string | undefined;

  constructor(table: Table<Name>, line: number, written: string[]) {
    this.table = table;
    this.line = line;
    this.written = written;
    for (const [field, columns] of table.layout) {
      const cells = columns.map((column) => this.#read(table.fields[field], column)).filter((cell) => !!cell);
      this.#filled.set(field, cells);
      for (const cell of cells) this.#untaken.add(cell);
    }
  }

  /** What is wrong, if a slip in quoting has put text under the wrong headings or joined several rows. */
  get damage(): string | undefined {
    if (this.written.some((cell) => /^"[^"\r\n]*[\r\n]/.test(cell)))
      return 'A quotation mark is not closed, so the lines after it were read as part of this row.';
    if (this.written.slice(this.table.headings.length).some((cell) => cell.trim()))
      return 'There are more cells than headings. Put quotes around text with commas.';
    return this.#damage;
  }

  /** What was left out of the row, or is worth a look. */
  get notes(): string[] {
    return [
      ...this.#notes,
      ...[...this.#untaken].map(({ heading, text }) => `${heading}: ${quoted(text)} is left out.`),
    ];
  }

  /** A field's cells, best first, without taking them. */
  peek(field: Name): Cell[] {
    return this.#filled.get(field) ?? [];
  }

  /** Takes all of a field's cells, or some. The taker stores each, or says why not with `note`. */
  takeAll(field: Name, which: (cell: Cell) => boolean = () => true): Cell[] {
    const cells = this.peek(field).filter(which);
    for (const cell of cells) this.#untaken.delete(cell);
    return cells;
  }

  /** Takes a field's best cell, and any that say the same. */
  take(field: Name): string | undefined {
    const text = this.peek(field)[0]?.text;
    if (text) this.takeWithin(field, text);
    return text;
  }

  /** Takes those of a field's cells whose text is part of something that is being stored. */
  takeWithin(field: Name, stored: string): void {
    const whole = stored.toLowerCase();
    for (const cell of this.peek(field)) if (whole.includes(cell.text.toLowerCase())) this.#untaken.delete(cell);
  }

  note(words: string, cell?: Pick<Cell, 'heading'>): void {
    this.#notes.push(cell ? `${cell.heading}: ${words}` : words);
  }

  #read({ longest = LONGEST_CELL, decides }: Field, { at, heading, key }: Column<Name>): Cell | undefined {
    const written = this.written[at];
    if (!written) return undefined;
    if (written.length > longest) {
      const reason = `${heading}: The cell is over ${longest.toLocaleString('en')} characters`;
      if (decides) this.#damage = `${reason}.`;
      else this.note(`${reason}, so it is left out.`);
      return undefined;
    }
    const text = cellText(written);
    const isEmpty = !text || PLACEHOLDER.test(text) || (!decides && NOT_KNOWN.test(text));
    return isEmpty ? undefined : { at, heading, key, text };
  }
}
