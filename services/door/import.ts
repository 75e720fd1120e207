import { doorOf } from '#libs/config/sites.ts';
import { newPass } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { ImportRequest, ImportSummary } from '#libs/contracts/import.ts';
import type { Scratch } from '#libs/db/scratch.ts';
import type { WrittenDate } from '#libs/import/dates.ts';
import type { Field } from '#libs/import/fields.ts';
import { importFile, type Stored } from '#libs/import/import.ts';
import { NAME_FIELDS, readName } from '#libs/import/names.ts';
import { quoted, type Row, RowProblem } from '#libs/import/row.ts';
import { mayDecideSchedule, readMoment, ZONE_FIELD, zoneOf } from '#libs/import/schedule.ts';
import { isYesOrNo, mayBar, readStatus, STATUS_FIELDS } from '#libs/import/status.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS, type Day, HOUR_MS, isoWithOffset, localTime } from '#libs/time/zone.ts';
import { requireWorkable, termsOf } from './rules/new-pass.ts';
import { firstChance, keyOf, type PassTerms } from './rules/pass.ts';
import { findByKeys, insertPasses } from './sql/passes.ts';

// There is no field for a company: its name is on its van, and must not open the door.
const FIELDS = {
  ...NAME_FIELDS,
  ...STATUS_FIELDS,
  host: {
    label: 'Host',
    headings: ['host', /^(?:host(?:name|edby)|visiting|tosee|heretosee|meetingwith)$/],
    longest: 200,
  },
  date: {
    label: 'Date',
    headings: [
      'date',
      'from',
      /^(?:(?:visit|start|arrival|expected)(?:date(?:(?:and)?time)?)?|day|when|validfrom|datefrom|dateofvisit)$/,
    ],
    decides: true,
  },
  time: { label: 'Time', headings: ['time', /^(?:visit|start|arrival)time$/], decides: true },
  end_date: {
    label: 'Last date',
    headings: [
      'until',
      /^(?:(?:end|departure|expiry)(?:date(?:(?:and)?time)?)?|to|expires|validuntil|validto|dateto)$/,
    ],
    decides: true,
  },
  end_time: { label: 'End time', headings: [/^(?:end|departure)time$/], decides: true },
  zone: ZONE_FIELD,
  uses: { label: 'Number of uses', headings: ['uses', 'entries'], decides: true },
} satisfies Record<string, Field>;
type VisitorRow = Row<keyof typeof FIELDS>;

// Guests come early, so a pass starts before the time in the list.
const EARLY_MS = HOUR_MS;
// Each row is compared with all of its visitor's passes.
const MOST_PASSES_EACH = 400;
const LONGEST_REMARK = 10_000;

function readTimes(row: VisitorRow, { site, now }: Context): { from?: WrittenDate; until?: WrittenDate } {
  const zone = zoneOf(row.take('zone'), site.timezone);
  const today = localTime(now, site.timezone).day;
  const read = (date?: string, time?: string, usualDay?: Day): WrittenDate | undefined =>
    date || time ? readMoment(row, { date, time, usualDay }, zone) : undefined;
  const [endDate, endTime] = [row.take('end_date'), row.take('end_time')];
  const usualDay = row.table.layout.has('date') || endDate ? undefined : today;
  const from = read(row.take('date'), row.take('time'), usualDay) ?? read(usualDay);
  const until = read(endDate, endTime, from?.day);
  if (!from && !until) throw new RowProblem('The date is missing.');
  // A visit on a past day must not become one for today.
  if (from && !until && from.day < today) throw new RowProblem('That day has passed.');
  return { from: from?.at ? { ...from, at: new Date(from.at.getTime() - EARLY_MS) } : from, until };
}

function readUses(written: string | undefined): number | undefined {
  if (written === undefined) return undefined;
  const { data } = newPass.shape.uses.safeParse(written.normalize('NFKC').replace(/,0{1,2}$/, ''));
  if (!data) throw new RowProblem(`${quoted(written)} is not a number of uses. Write a whole number, such as 2.`);
  return data;
}

/** A remark may bar a visitor whatever their status is: beside their name, or in a column that nobody has looked at. */
function refuseIfBarred(row: VisitorRow, name: string): void {
  const remark = /[([].*/.exec(name)?.[0];
  if (remark && mayBar(remark))
    throw new RowProblem(`${quoted(remark)} may mean that they are not to come. If it does not, take it out.`);
  for (const { at, heading } of row.table.unread) {
    const text = row.written[at]?.slice(0, LONGEST_REMARK);
    if (text && mayBar(text))
      throw new RowProblem(
        `${heading}: ${quoted(text)} may mean that they are not to come. If it does not, ignore that column.`,
      );
  }
}

function readVisitor(row: VisitorRow, context: Context, yes: string[]): PassTerms {
  const { site, now, actor } = context;
  const value = readName(row);
  if (!value) throw new RowProblem("The visitor's name is missing.");
  const status = readStatus(row, yes);
  if (status === 'blank') throw new RowProblem('The status is empty. If that means yes, list "blank" under "yes".');
  if (status !== 'on')
    throw new RowProblem('The visit is called off or over, so it gets no pass. Revoke any that it has.');
  refuseIfBarred(row, value);
  const details = { host: row.take('host'), uses: readUses(row.take('uses')), by: actor };
  try {
    const terms = termsOf({ kind: 'name', value, ...details, ...readTimes(row, context) }, now, site.timezone);
    requireWorkable(terms, site, now);
    return terms;
  } catch (error) {
    throw error instanceof Failure ? new RowProblem(error.message) : error;
  }
}

type Known = PassTerms & { revoked_at?: Date | null };

function differences({ host, uses }: PassTerms, same: Known): string[] {
  return [
    same.revoked_at && 'Their pass for that time was revoked, and stays so.',
    host && host !== same.host && `They have this pass already, so the host ${quoted(host)} is left out.`,
    uses && uses !== same.uses && `They have this pass already, so the number of uses, ${uses}, is left out.`,
  ].flatMap((note) => note || []);
}

/** The same visitor at the same time is one pass, even if it has since lapsed or been revoked. */
function outcomeOf(pass: PassTerms, known: Known[], { site, now }: Context): Stored | RowProblem {
  const isSame = ({ valid_from, valid_until }: Known): boolean =>
    +valid_from === +pass.valid_from && (pass.lapses || Number(valid_until) === Number(pass.valid_until));
  const same = known.findLast(isSame);
  if (same) return { outcome: 'unchanged', notes: differences(pass, same) };
  if (known.length >= MOST_PASSES_EACH)
    return new RowProblem(`They have ${MOST_PASSES_EACH} passes already. Give them one with weekly hours instead.`);
  if (!known.some((other) => !other.revoked_at && firstChance([other, pass], now, site.timezone)))
    return { outcome: 'added' };
  return new RowProblem('They already have a pass for part of that time. Revoke it first, or give each visit an end.');
}

function revived(pass: PassTerms): PassTerms {
  return {
    ...pass,
    valid_from: new Date(pass.valid_from),
    valid_until: pass.valid_until && new Date(pass.valid_until),
  };
}

function store(context: Context, passes: PassTerms[], drafts: Scratch | undefined): Promise<(Stored | RowProblem)[]> {
  const site = context.site.id;
  return context.transaction(async ({ sql }) => {
    await sql.lock(`passes/${site}`);
    const known = new Map<string, Known[]>(passes.map((pass) => [keyOf(pass), []]));
    // A pass that has lapsed today must not be made again.
    const since = new Date(context.now.getTime() - 2 * DAY_MS);
    for (const pass of await findByKeys(sql, site, [...known.keys()], since)) known.get(pass.key)?.push(pass);
    const drafted = (await drafts?.get<PassTerms>(sql, [...known.keys()], null)) ?? [];
    for (const { key, value } of drafted) known.get(key)?.push(revived(value));

    const added: PassTerms[] = [];
    const outcomes = passes.map((pass) => {
      const theirs = known.get(keyOf(pass)) ?? [];
      const outcome = outcomeOf(pass, theirs, context);
      if (!(outcome instanceof RowProblem) && outcome.outcome === 'added')
        for (const list of [theirs, added]) list.push(pass);
      return outcome;
    });
    if (drafts)
      await drafts.put(
        sql,
        added.map((value) => ({
          key: keyOf(value),
          member: value.valid_from.toISOString() + value.valid_until?.toISOString(),
          value,
        })),
      );
    else if (added.length > 0) await insertPasses(sql, site, added);
    return outcomes;
  });
}

export function importVisitors(context: Context, request: ImportRequest): Promise<ImportSummary> {
  const { site } = context;
  doorOf(site);
  return importFile(context, request, {
    fields: FIELDS,
    required: ['name', 'first_name', 'last_name'],
    // In a list of visitors, any column of yes and no may say who is allowed in.
    mayDecide: (heading, values) =>
      mayDecideSchedule(heading, values) || mayBar(heading) || (values.length > 0 && values.every(isYesOrNo)),
    read: (row) => readVisitor(row, context, request.yes ?? []),
    store: (passes, drafts) => store(context, passes, drafts),
    show: ({ value, host, valid_from, valid_until, uses }) => ({
      name: value,
      host: host ?? '',
      from: isoWithOffset(valid_from, site.timezone),
      until: valid_until ? isoWithOffset(valid_until, site.timezone) : '',
      uses: String(uses ?? ''),
    }),
  });
}
