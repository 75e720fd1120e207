import { fold } from '#libs/speech/name.ts';
import { looksLikeDate } from './dates.ts';
import type { Field } from './fields.ts';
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

const YES = /^(?:y|yes|true|1|[✓✔✅]\ufe0f?)$/iu;
const NO = /^(?:n|no|f|false|0)$/i;

// Whole statuses only: "Not approved" and "Pending approval" hold a word that means yes.
const MEANINGS = Object.entries({
  on: /^(?:approved|accepted|confirmed|scheduled|booked|expected|attending|going|registered|invited|active|upcoming|open|today|in progress|checked in|arrived|not cancell?ed|ok)$/,
  off: /^(?:(?:(?:client|customer|user|pro|late) )?cancell?ed(?: by \w+)?|deleted|declined|denied|rejected|revoked|voided|void)$/,
  missed: /^(?:no ?show(?:ed)?|missed)$/,
  done: /^(?:done|complete|completed|complete (?:un)?rated|finished|closed|archived)$/,
});

const REFUSAL = /^(?:banned|barred|blocked|blacklisted|refused|not \w+ed|not attending|pending)$/;

const BARRING =
  /\b(?:banned|barred|blocked|(?:black|block|watch|deny) ?list(?:ed)?|denied|declined|refused|revoked|cancell?ed|trespass\w*|no (?:entry|access|admittance)|(?:not|never|don['’]?t) (?:to )?(?:be )?(?:admit\w*|allow\w*|approved|let|buzz\w*|enter|welcome|coming|attending))\b/;

export type Status = 'on' | 'off' | 'missed' | 'done' | 'blank';

/** Marks count, as "Confirmed?" is not confirmed, and one emoji is not another. */
function plain(status: string): string {
  return fold(status.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '))
    .replace(/[\s_.,:!()-]+/g, ' ')
    .trim();
}

function meaningOf(written: string): Status | undefined {
  return MEANINGS.find(([, words]) => words.test(plain(written)))?.[0] as Status | undefined;
}

export function isYesOrNo(written: string): boolean {
  return !/\d/.test(written) && (YES.test(written) || NO.test(written));
}

/** Whether a cell, under any heading, says that something is not to take place. */
export function soundsLikeRefusal(written: string): boolean {
  return meaningOf(written) === 'off' || REFUSAL.test(plain(written));
}

/** Whether some words, anywhere in a text, may say that a person is not to be let in. */
export function mayBar(written: string): boolean {
  return BARRING.test(plain(written));
}

/** A column of yes and no. Anything else stops the row, as it may mean either. */
export function readFlag(written: string | undefined, what: string): boolean {
  if (!written || NO.test(written)) return false;
  // Under a heading that asks a question, a cross ticks the box. As a status, it may as well strike the row out.
  if (YES.test(written) || /^x$/i.test(written)) return true;
  throw new RowProblem(`${quoted(written)} does not say whether it is ${what}. Write yes or no.`);
}

function isCancelled(written: string | undefined): boolean {
  if (!written) return false;
  // The column may hold the day on which it was cancelled, or a status.
  if (looksLikeDate(written) || meaningOf(written) === 'off') return true;
  return meaningOf(written) !== 'on' && readFlag(written, 'cancelled');
}

/** `yes` lists the owner's own statuses that mean that it goes ahead. An unknown one stops the row. */
export function readStatus(row: StatusRow, yes: string[]): Status {
  const [cancelled] = [row.take('cancelled'), row.take('status')];
  if (isCancelled(cancelled)) return 'off';
  const [column] = row.table.layout.get('status') ?? [];
  if (!column) return 'on';
  // As it is written: "N/A" and "-" count as empty in other columns.
  const written = cellText(row.written[column.at] ?? '');
  const status = written ? plain(written) : BLANK;
  if (YES.test(written) || yes.some((each) => plain(each) === status)) return 'on';
  if (!written) return 'blank';
  const meaning = NO.test(written) ? 'off' : meaningOf(written);
  if (meaning) return meaning;
  throw new RowProblem(`The status ${quoted(written)} is not known to mean yes. If it does, list it under "yes".`);
}
