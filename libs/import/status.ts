import { type Field, spaced } from './fields.ts';
import { cellText, quoted, type Row, RowProblem } from './row.ts';

const OF = '^(?:appointment|appt|visit|visitor|guest|invite|invitation|job|booking|event|scheduled?|rsvp|approval)?';

export const STATUS_FIELDS = {
  status: { label: 'Status', headings: [new RegExp(`${OF}status$`), 'rsvp', 'attending', 'approved'], decides: true },
  cancelled: { label: 'Cancelled (yes or no)', headings: [/^(?:is)?cancell?ed$/], decides: true },
} satisfies Record<string, Field>;

type StatusRow = Pick<Row<keyof typeof STATUS_FIELDS>, 'take' | 'written'> & {
  table: { layout: { get(field: 'status'): { at: number }[] | undefined } };
};

/** What `yes` calls a status that is empty. */
const BLANK = 'blank';

const YES = /^(?:y|yes|true|1|x|✓|✔)$/i;
const NO = /^(?:n|no|f|false|0)$/i;

// Whole statuses only: "Not approved" and "Pending approval" hold a word that means yes.
const MEANINGS = Object.entries({
  on: /^(?:approved|accepted|confirmed|scheduled|booked|expected|attending|going|registered|invited|active|upcoming|open|today|in progress|checked in|arrived|not cancell?ed|ok)$/,
  off: /^(?:(?:(?:client|customer|user|pro|late) )?cancell?ed(?: by \w+)?|deleted|declined|denied|rejected|revoked|voided|void)$/,
  missed: /^(?:no ?show(?:ed)?|missed)$/,
  done: /^(?:done|complete|completed|complete (?:un)?rated|finished|closed|archived)$/,
});

export type Status = 'on' | 'off' | 'missed' | 'done' | 'blank';

/** A column of yes and no. Anything else stops the row, as it may mean either. */
export function readFlag(written: string | undefined, what: string): boolean {
  if (!written || NO.test(written)) return false;
  if (YES.test(written)) return true;
  throw new RowProblem(`${quoted(written)} does not say whether it is ${what}. Write yes or no.`);
}

/** `yes` lists the owner's own statuses that mean that it goes ahead. An unknown one stops the row. */
export function readStatus(row: StatusRow, yes: string[]): Status {
  const [cancelled] = [row.take('cancelled'), row.take('status')];
  // The column may hold the day on which it was cancelled.
  if (cancelled && !NO.test(cancelled)) return 'off';
  const [column] = row.table.layout.get('status') ?? [];
  if (!column) return 'on';
  // As it is written: "Unknown" and "?" count as empty in other columns.
  const written = cellText(row.written[column.at] ?? '');
  const status = written ? spaced(written) : BLANK;
  if (YES.test(written) || yes.some((each) => spaced(each) === status)) return 'on';
  if (!written) return 'blank';
  const meaning = NO.test(written) ? 'off' : MEANINGS.find(([, words]) => words.test(status))?.[0];
  if (meaning) return meaning as Status;
  throw new RowProblem(`The status ${quoted(written)} is not known to mean yes. If it does, list it under "yes".`);
}
