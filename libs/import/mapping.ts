import { Failure } from '#libs/contracts/failure.ts';
import { IGNORE } from '#libs/contracts/import.ts';
import { type Field, type FileKind, squash } from './fields.ts';

export interface Column<Name extends string> {
  at: number;
  /** As it is written, or such as "Column B" where there is none. */
  heading: string;
  /** What is written, as `squash` gives it. */
  key: string;
  field: Name | undefined;
  /** Of its heading among the field's. The owner's choice comes before all. */
  rank: number;
}

const CHOSEN = -1;
const LONGEST_HEADING = 200;

function suggest<Name extends string>({ fields }: FileKind<Name>, key: string): Pick<Column<Name>, 'field' | 'rank'> {
  for (const [field, { headings }] of Object.entries<Field>(fields)) {
    const rank = headings.findIndex((each) => (typeof each === 'string' ? each === key : each.test(key)));
    if (rank >= 0) return { field: field as Name, rank };
  }
  return { field: undefined, rank: 0 };
}

/** As a spreadsheet names a column. */
function lettersOf(at: number): string {
  return at < 0 ? '' : lettersOf(Math.floor(at / 26) - 1) + String.fromCharCode(65 + (at % 26));
}

export function isChosen({ rank }: Column<string>): boolean {
  return rank === CHOSEN;
}

/** The owner's choices by heading, as `squash` gives it. */
export type Choices<Name extends string> = Map<string, Name | undefined>;

export function readChoices<Name extends string>(
  { fields }: FileKind<Name>,
  given: Record<string, string>,
): Choices<Name> {
  const choices = Object.entries(given).map(([heading, field]): [string, Name | undefined] => {
    if (field === IGNORE) return [squash(heading), undefined];
    if (Object.hasOwn(fields, field)) return [squash(heading), field as Name];
    const names = [...Object.keys(fields), IGNORE].join(', ');
    throw new Failure('invalid', `"${heading}" cannot be read as "${field}". Choose from: ${names}.`);
  });
  return new Map(choices);
}

/** A field for each heading: the owner's choice, else a suggestion. */
export function mapColumns<Name extends string>(
  kind: FileKind<Name>,
  headings: string[],
  choices: Choices<Name>,
): Column<Name>[] {
  const columns = headings.map((cell, at): Column<Name> => {
    const written = cell.slice(0, LONGEST_HEADING).trim();
    const [heading, key] = [written || `Column ${lettersOf(at)}`, squash(written)];
    const chosenAs = key || squash(heading);
    if (choices.has(chosenAs)) return { at, heading, key, field: choices.get(chosenAs), rank: CHOSEN };
    return { at, heading, key, ...(key ? suggest(kind, key) : { field: undefined, rank: 0 }) };
  });
  // Two dates or two ends cannot both be right. The second is left out, and so is asked about.
  const taken = new Set<Name>();
  for (const column of columns.toSorted((a, b) => a.rank - b.rank)) {
    if (!column.field || !kind.fields[column.field].decides) continue;
    if (taken.has(column.field)) Object.assign(column, { field: undefined, rank: 0 });
    else taken.add(column.field);
  }
  return columns;
}
