import { hash } from 'node:crypto';
import parseDuration from 'parse-duration';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { AppointmentStatus } from '#libs/contracts/calendar.ts';
import { readDate, type WrittenDate } from '#libs/csv/dates.ts';
import { ADDRESS_COLUMNS, PERSON_COLUMNS, readAddresses, readPerson } from '#libs/csv/people.ts';
import { quoted, type Row, RowProblem } from '#libs/csv/row.ts';
import { isCalledOff, STATUS_COLUMNS } from '#libs/csv/status.ts';
import { DAY_MINUTES, DAY_MS, localTime, MINUTE_MS } from '#libs/time/zone.ts';
import { called } from '../bookable-services.ts';
import type { Arranged } from '../changes.ts';

// What may stand before a heading's own name, as in "Job start time".
const OF = '^(?:appointment|appt|visit|job|booking|event|scheduled?)?';

export const COLUMNS = {
  ...PERSON_COLUMNS,
  ...ADDRESS_COLUMNS,
  date: ['date', new RegExp(`${OF}(?:start)?(?:date|day)$`)],
  start: ['start', new RegExp(`${OF}(?:starts?|begins?|from|when|(?:start)?(?:date(?:and)?)?times?)(?:at)?$`)],
  end_date: [new RegExp(`${OF}(?:end|finish)date$`)],
  end: [new RegExp(`${OF}(?:ends?|finish|until|to)(?:at|(?:date)?time)?$`)],
  duration: [new RegExp(`${OF}(?:duration|length)(?:in)?(?:min(?:ute)?s?|h(?:ou)?rs?)?$|^minutes$|^hours$`)],
  service: [
    /^services?(?:name|type)?$/,
    'line items',
    new RegExp(`${OF}(?:title|subject)$`),
    'job',
    'work',
    'type',
    'appointment type',
  ],
  crew: [/^(?:crew|team|technician|tech|staff|employee|assignee|assigned(?:to)?)(?:name|members?)?$/],
  notes: [new RegExp(`${OF}(?:notes?|instructions|description|comments?|details)$`)],
  ...STATUS_COLUMNS,
};

type JobRow = Row<keyof typeof COLUMNS>;

export interface WrittenJob extends Omit<Arranged, 'customer_id'> {
  line: number;
  person: { name?: string; phone?: string; email?: string };
  import_key: string;
}

const NO_TIME = 'It has a date but no time. Add one, such as 14:30.';
const UNSTATED_MINUTES = 60;
const LONGEST_DAYS = 14;
const TIME_ALONE = /^\d\d?(?:[:.h]\d\d(?::\d\d)?)? ?(?:[ap]\.?m?\.?)?$/i;
// "9am - 11am", perhaps after a date. A hyphen without spaces divides only times, as dates have hyphens too.
const TIME_RANGE =
  /^(.*\d(?: ?[ap]\.?m\.?| ?[:.]\d\d))\s*(?:[–—]| - | to |(?<=(?:^|\s)\d\d?(?:[:.]\d\d)? ?(?:[ap]\.?m\.?)? ?)-(?!\d{4}))\s*(\d\d?[\d:. apm]*)$/i;
// A range that says am or pm once.
const SHARED_HALF = /(?<=^|\s)((?:1[0-2]|0?[1-9])(?:[:.]\d\d)?) ?(?:[-–—]|to) ?(\d\d?(?:[:.]\d\d)?) ?([ap])\.?m\.?$/i;
// A spreadsheet may save a time as a fraction of a day.
const DAY_FRACTION = /^0[.,]\d{3,}$|^0[.,](?:5|25|75)$/;
const HAS_DATE = /\d\D+\d+\D+\d|^\d{5}/;
// Nobody books a job of this many hours by a bare number.
const SURELY_MINUTES = 15;
// parse-duration passes over what it does not know, and so reads "1½ hours" as a minute.
const AMOUNTS = /^(?:pt?)?(?:(?:\d{1,5}(?:[.:]\d+)?|\.\d+) ?[wdhms][a-z]*\.?(?: and)? ?){1,4}(?:\d\d)?$/i;
// Programs write a date with no time in this way.
const MIDNIGHT = /[ t]0?0:00(?::00)?$/i;

/** A moment from one cell, or from a date and a time that stand apart. */
function readMoment(row: JobRow, date: string | undefined, time: string | undefined, zone: string): Date {
  const read = (text: string): WrittenDate => readDate(text, row.table.dateOrder, zone);
  const clock = time && DAY_FRACTION.test(time) ? asClock(Number(time.replace(',', '.'))) : time;
  const isTimeAlone = clock && TIME_ALONE.test(clock);
  if (isTimeAlone && !date) throw new RowProblem('It has a time but no date.');
  if (isTimeAlone && /^\d+$/.test(clock)) throw new RowProblem(`Write the time ${quoted(clock)} as 14:30 or 2:30 pm.`);
  if (clock && !isTimeAlone && date && !HAS_DATE.test(clock)) {
    throw new RowProblem(`${quoted(clock)} is not a time. Write it as 14:30 or 2:30 pm.`);
  }
  const { at } = read(isTimeAlone && date ? `${read(date).day} ${clock}` : (clock ?? date ?? ''));
  if (!at) throw new RowProblem(NO_TIME);
  return at;
}

function asClock(fraction: number): string {
  return new Date(Math.round(fraction * DAY_MINUTES) * MINUTE_MS).toISOString().slice(11, 16);
}

function withUnit(duration: string, heading: string): string {
  if (Number.isNaN(Number(duration))) return duration;
  if (/h(?:ou)?rs?$/.test(heading)) return `${Number(duration)}h`;
  if (heading.includes('min') || Number(duration) >= SURELY_MINUTES) return `${Number(duration)}m`;
  throw new RowProblem(`The duration ${quoted(duration)} could be hours or minutes. Write 2h or 30m.`);
}

function readMinutes(row: JobRow): number | undefined {
  const [cell] = row.cells('duration');
  if (!cell) return undefined;
  const text = cell.text.replace(',', '.');
  const [, hours, past] = /^(\d+):(\d\d)(?::00)?$/.exec(text) ?? [];
  const amounts = hours ? `${hours}h ${past}m` : withUnit(text, cell.heading);
  const minutes = AMOUNTS.test(amounts) && parseDuration(amounts, 'm');
  if (!minutes) throw new RowProblem(`${quoted(cell.text)} is not a duration. Write 2h or 30m.`);
  return Math.round(minutes);
}

/** In "1:00-3:00 pm" and "11-1pm", the end's half of the day settles the start's. */
function withHalves(range: string): string {
  return range.replace(SHARED_HALF, (_all, from: string, until: string, half: string) => {
    const sameHalf = Number.parseInt(from, 10) % 12 <= Number.parseInt(until, 10) % 12;
    return `${from} ${sameHalf === /p/i.test(half) ? 'pm' : 'am'} - ${until} ${half}m`;
  });
}

function readTimes(row: JobRow, usualMinutes: number, zone: string): { start: Date; end: Date } {
  const [, from = row.get('start'), until = row.get('end')] = TIME_RANGE.exec(withHalves(row.get('start') ?? '')) ?? [];
  if (!from && !row.get('date')) throw new RowProblem('It has no date.');
  if (!until && MIDNIGHT.test(from ?? row.get('date') ?? '')) throw new RowProblem(NO_TIME);
  const start = readMoment(row, row.get('date'), from, zone);
  const end = until
    ? readMoment(row, row.get('end_date') ?? localTime(start, zone).day, until, zone)
    : new Date(start.getTime() + (readMinutes(row) ?? usualMinutes) * MINUTE_MS);
  if (!(end > start)) throw new RowProblem('It must end after it starts.');
  if (end.getTime() - start.getTime() > LONGEST_DAYS * DAY_MS) {
    throw new RowProblem(`It lasts over ${LONGEST_DAYS} days. Give each visit a row of its own.`);
  }
  return { start, end };
}

function readStatus(row: JobRow): AppointmentStatus {
  const written = row.get('status') ?? '';
  if (isCalledOff(row)) return 'cancelled';
  if (/\bno.?show|^missed/i.test(written)) return 'no_show';
  return /^done|^complete|^finished|^closed|^archived/i.test(written) ? 'done' : 'booked';
}

/** One row of an owner's file. A service that the site does not list keeps its name; such a crew is left to be chosen. */
export function readJob(row: JobRow, site: Site): WrittenJob {
  const { services, crews } = receptionOf(site);
  const { name, phones, email } = readPerson(row, site.country);
  const person = { name, phone: phones[0], email };
  if (!name && !person.phone && !email) throw new RowProblem('It names no customer. Give a name, a phone or an email.');

  const written = row.get('service');
  const onlyService = services.length === 1 ? services[0] : undefined;
  const listed = written ? called(services, written) : onlyService;
  const service = listed?.name ?? written ?? 'Appointment';
  const notes = row.get('notes');
  if (service.length > 200) throw new RowProblem('The service is over 200 characters.');
  if (notes && notes.length > 2000) throw new RowProblem('The notes are over 2,000 characters.');
  const { start, end } = readTimes(row, listed?.duration ?? UNSTATED_MINUTES, site.timezone);
  const [address] = readAddresses(row);
  const crew = crews.find(({ name }) => name.toLowerCase() === row.get('crew')?.toLowerCase())?.name;
  const status = readStatus(row);
  const telling = [person, written?.toLowerCase(), start, address, row.get('crew'), status === 'cancelled'];
  const import_key = hash('sha256', JSON.stringify(telling), 'base64url');
  return { line: row.line, person, import_key, service, crew, start, end, address, notes, status };
}
