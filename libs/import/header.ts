// Which rows of a file are its header, and which are neither that nor data.
import { Failure } from '#libs/contracts/failure.ts';
import { giveWay } from '#libs/service/give-way.ts';
import { type FileKind, squash } from './fields.ts';
import { SEPARATORS, sampleRecords } from './file/records.ts';
import { type Choices, type Column, mapColumns } from './mapping.ts';

interface Header<Name extends string> {
  delimiter: string;
  /** Among the file's records. It is -1 in a file that has none. */
  index: number;
  columns: Column<Name>[];
}

const MOST_TITLE_ROWS = 50;
const MOST_COLUMNS = 500;
// A row with one of these is about somebody, even if it begins with Total.
const CONTACT_OR_DATE = /@|\d{3}[- .]?\d{4}|\d[-/]\d/;
const COMMENT_OR_TOTAL = /^(?:# [a-z]|```|(?:grand |sub)?totals?:?\s*$)/i;
const FOOTER =
  /^(?:page \d+(?: of \d+)?$|\d+ (?:row|record|result|customer|client|contact|job|appointment|visitor)s$|(?:report )?(?:exported|generated|printed)(?::| on | at | by | from ))/i;

const holdsData = (cells: string[]): boolean => cells.some((cell) => CONTACT_OR_DATE.test(cell));
const keyOf = (cell = ''): string => squash(cell.slice(0, 200));

/** The row, under whichever separator, that names the most fields; or where none does, the first of the widest. */
export async function findHeader<Name extends string>(
  sample: string,
  kind: FileKind<Name>,
  choices: Choices<Name>,
): Promise<Header<Name>> {
  const candidates: (Header<Name> & { width: number; score: number })[] = [];
  for (const delimiter of SEPARATORS) {
    for (const [index, cells] of sampleRecords(sample, delimiter, MOST_TITLE_ROWS).entries()) {
      await giveWay();
      const columns = mapColumns(kind, cells.slice(0, MOST_COLUMNS), choices);
      const isComplete = kind.required.some((wanted) => columns.some(({ field }) => field === wanted));
      const named = new Set(columns.flatMap(({ key, field }) => (key && field) || []));
      const width = columns.filter(({ key }) => key).length;
      candidates.push({ delimiter, index, columns, width, score: isComplete ? named.size : 0 });
    }
  }
  const [header] = candidates
    .filter(({ width }) => width > 0)
    .sort((a, b) => b.score - a.score || (a.score && a.index - b.index) || b.width - a.width || a.index - b.index);
  if (!header) throw new Failure('invalid', 'The file is empty.');
  const { delimiter, columns } = header;
  if (columns.some(({ key, field }) => key && field) || !holdsData(columns.map(({ heading }) => heading)))
    return header;
  return {
    delimiter,
    index: -1,
    columns: mapColumns(
      kind,
      columns.map(() => ''),
      choices,
    ),
  };
}

/** Empty rows, comments, code fences, totals, a report's footer, and the header again where two files were joined. */
export function isFiller(cells: string[], columns: Column<string>[]): boolean {
  const at = cells.findIndex((cell) => cell.trim());
  const first = cells[at];
  if (first === undefined) return true;
  const rest = cells.slice(at + 1);
  if (COMMENT_OR_TOTAL.test(first) || (FOOTER.test(first) && !/\p{L}{3}/u.test(rest.join()))) return !holdsData(rest);
  return columns.every(({ at, key }) => keyOf(cells[at]) === key);
}

/** Whether a row that is not the header has its headings in other places, as when unlike files were joined. */
export function reordersHeader(cells: string[], columns: Column<string>[]): boolean {
  const isHeading = (cell: string): boolean => columns.some(({ heading }) => heading === cell);
  return cells.length > 1 && new Set(cells).size > 1 && cells.every(isHeading);
}
