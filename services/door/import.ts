import { doorOf } from '#libs/config/sites.ts';
import { newPass } from '#libs/contracts/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { ImportOutcome, ImportRequest, ImportSummary } from '#libs/contracts/import.ts';
import { readDate, type WrittenDate } from '#libs/csv/dates.ts';
import { importCsv } from '#libs/csv/import.ts';
import { PERSON_COLUMNS, readName } from '#libs/csv/people.ts';
import { quoted, type Row, RowProblem } from '#libs/csv/row.ts';
import { isCalledOff, STATUS_COLUMNS } from '#libs/csv/status.ts';
import type { Context } from '#libs/service/context.ts';
import { shorten } from '#libs/text/shorten.ts';
import { HOUR_MS, isoWithOffset, localTime } from '#libs/time/zone.ts';
import { termsOf } from './rules/new-pass.ts';
import type { PassTerms } from './rules/pass.ts';
import { findByValues, insertPasses } from './sql/passes.ts';

const COLUMNS = {
  ...PERSON_COLUMNS,
  ...STATUS_COLUMNS,
  // A company's name is on its van, and must not open the door.
  company: [],
  phone: [],
  email: [],
  host: ['host', /^(?:host(?:name|edby)|visiting|tosee|heretosee|meetingwith)$/],
  from: ['date', 'from', /^(?:(?:visit|start|arrival|expected)(?:date)?|day|when|validfrom|datefrom|dateofvisit)$/],
  from_time: ['time', /^(?:visit|start|arrival)time$/],
  until: ['until', /^(?:(?:end|departure|expiry)(?:date)?|to|expires|validuntil|validto|dateto)$/],
  until_time: [/^(?:end|departure)time$/],
  uses: ['uses', 'entries'],
};
type VisitorRow = Row<keyof typeof COLUMNS>;

// Guests come early, so a pass starts before the time in the list.
const EARLY_MS = HOUR_MS;

function readTimes(row: VisitorRow, now: Date, zone: string): { from?: WrittenDate; until?: WrittenDate } {
  const read = (date?: string, time?: string): WrittenDate | undefined => {
    const written = date ? readDate(date, row.table.dateOrder, zone) : undefined;
    return written && time ? readDate(`${written.day} ${time}`, undefined, zone) : written;
  };
  const date = row.table.layout.has('from') || row.get('until') ? row.get('from') : localTime(now, zone).day;
  const untilTime = row.get('until_time');
  if (!date && !row.get('until')) throw new RowProblem('The date is missing.');
  const from = read(date, row.get('from_time'));
  const until = read(row.get('until') ?? (untilTime && date), untilTime);
  // A visit on a past day must not become one for today.
  return {
    from: from?.at ? { ...from, at: new Date(from.at.getTime() - EARLY_MS) } : from,
    until: until ?? (from && { day: from.day }),
  };
}

function readUses(written: string | undefined): number | undefined {
  if (written === undefined) return undefined;
  const { data } = newPass.shape.uses.safeParse(written.normalize('NFKC').replace(/,0{1,2}$/, ''));
  if (!data) throw new RowProblem(`${quoted(written)} is not a number of uses. Write a whole number, such as 2.`);
  return data;
}

function readVisitor({ site, now, actor }: Context, row: VisitorRow): PassTerms {
  const value = readName(row);
  if (!value) throw new RowProblem("The visitor's name is missing.");
  if (isCalledOff(row)) throw new RowProblem('The visit is called off, so it gets no pass. Revoke any that it has.');
  const host = row.get('host');
  const details = { host: host && shorten(host, 200), uses: readUses(row.get('uses')), by: actor };
  try {
    return termsOf({ kind: 'name', value, ...details, ...readTimes(row, now, site.timezone) }, now, site.timezone);
  } catch (error) {
    throw error instanceof Failure ? new RowProblem(error.message) : error;
  }
}

/** The same visitor at the same time is one pass, even if it has since been revoked. */
function visitKey({ value, valid_from, valid_until, lapses }: PassTerms): string {
  return [value.toLowerCase(), valid_from.getTime(), lapses || valid_until?.getTime()].join('/');
}

export async function importVisitors(context: Context, request: ImportRequest): Promise<ImportSummary> {
  const { site } = context;
  doorOf(site);
  // A dry run stores nothing, so it must remember its earlier batches.
  const inDryRun = new Set<string>();

  const store = (passes: PassTerms[]): Promise<ImportOutcome[]> =>
    context.transaction(async ({ sql }) => {
      await sql.lock(`import/${site.id}`);
      const known = request.dry_run ? inDryRun : new Set<string>();
      const values = passes.map(({ value }) => value);
      for (const pass of await findByValues(sql, site.id, values)) known.add(visitKey(pass));
      const added = new Set<PassTerms>();
      for (const pass of passes) {
        if (!known.has(visitKey(pass))) added.add(pass);
        known.add(visitKey(pass));
      }
      if (added.size > 0 && !request.dry_run) await insertPasses(sql, site.id, [...added]);
      return passes.map((pass) => (added.has(pass) ? 'added' : 'unchanged'));
    });

  return importCsv(context, request, {
    columns: COLUMNS,
    required: ['name', 'first_name', 'last_name'],
    read: (row) => readVisitor(context, row),
    store,
    show: ({ value, host, valid_from, valid_until, uses }) => ({
      name: value,
      host: host ?? '',
      from: isoWithOffset(valid_from, site.timezone),
      until: valid_until ? isoWithOffset(valid_until, site.timezone) : '',
      uses: String(uses ?? ''),
    }),
  });
}
