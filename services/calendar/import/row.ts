import { hash } from 'node:crypto';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { WrittenPerson } from '#libs/contracts/import.ts';
import type { Field } from '#libs/import/fields.ts';
import { PERSON_FIELDS, readNotes, readPerson } from '#libs/import/person.ts';
import { quoted, type Row, RowProblem } from '#libs/import/row.ts';
import { readFlag, readStatus, STATUS_FIELDS } from '#libs/import/status.ts';
import { shorten } from '#libs/text/shorten.ts';
import type { Recurrence } from '#libs/time/repeats.ts';
import { called } from '../bookable-services.ts';
import type { Arranged } from '../changes.ts';
import { REPEAT_FIELDS, readPattern, readRecurrence } from './recurrence.ts';
import { OF, readTimes, TIME_FIELDS } from './times.ts';

const LONGEST_NOTES = 2000;

export const FIELDS = {
  ...PERSON_FIELDS,
  ...TIME_FIELDS,
  service: {
    label: 'Service',
    headings: [
      /^services?(?:name|type)?$/,
      'lineitems',
      new RegExp(`${OF}(?:title|subject)$`),
      'job',
      'work',
      new RegExp(`${OF}type(?:name)?$`),
    ],
    longest: 200,
  },
  crew: {
    label: 'Crew or staff',
    headings: [
      /^(?:crew|technician|tech|staff|employee|assignee|(?:visits?)?assigned(?:to|employees?|team)?)(?:name|members?)?$/,
      'calendar',
      'username',
      /^team(?:name|members?)?$/,
    ],
  },
  notes: {
    label: 'Notes',
    headings: [
      new RegExp(
        `${OF}(?:meeting|client)?(?:notes?|instructions|description|comments?|details)(?:from(?:client|customer|business))?$`,
      ),
    ],
  },
  ...STATUS_FIELDS,
  no_show: { label: 'No-show (yes or no)', headings: [/^(?:markedas)?noshow$/], decides: true },
  ...REPEAT_FIELDS,
} satisfies Record<string, Field>;

type JobRow = Row<keyof typeof FIELDS>;

export interface WrittenJob extends Omit<Arranged, 'customer_id'> {
  person: WrittenPerson;
  import_key: string;
  recurrence: Recurrence | undefined;
}

const UNSTATED_MINUTES = 60;
const STATUSES = { on: 'booked', blank: 'booked', off: 'cancelled', missed: 'no_show', done: 'done' } as const;

/** One row of an owner's file. A service that the site does not list keeps its name. */
export function readJob(row: JobRow, site: Site, yes: string[]): WrittenJob {
  const { services, crews } = receptionOf(site);
  const {
    addresses: [address, ...otherAddresses],
    ...person
  } = readPerson(row, site.country);
  const {
    name,
    phones: [phone],
    email,
  } = person;
  if (!name && !phone && !email) throw new RowProblem('It names no customer. Give a name, a phone or an email.');
  if (otherAddresses.length > 0)
    row.note(`A job has one address, so ${quoted(otherAddresses.join('; '))} is left out.`);

  const [written, assigned] = [row.take('service'), row.take('crew')];
  const allNotes = readNotes(row) ?? '';
  if (allNotes.length > LONGEST_NOTES) row.note('The notes are cut to 2,000 characters.');
  const notes = shorten(allNotes, LONGEST_NOTES) || undefined;
  // Some products give the work only as the job's description.
  const listed = called(services, written ?? allNotes) ?? (written || services.length > 1 ? undefined : services[0]);
  const crew = assigned && called(crews, assigned)?.name;
  if (assigned && !crew) row.note(`${quoted(assigned)} is not one of your crews, so a free one takes it.`);
  const stated = STATUSES[readStatus(row, yes)];
  const status = readFlag(row.take('no_show'), 'a no-show') && stated !== 'cancelled' ? 'no_show' : stated;
  const pattern = status === 'booked' ? readPattern(row) : undefined;
  const times = readTimes(row, listed?.duration ?? UNSTATED_MINUTES, site.timezone, pattern);
  const recurrence = pattern && readRecurrence(row, pattern, times, site.timezone);
  const { start, end } = times;

  // These are stored, and know a row again after its appointment has been moved.
  const telling = [
    { name: name || undefined, phone, email: email ?? undefined },
    written?.toLowerCase(),
    start,
    address,
    assigned,
    status === 'cancelled',
  ];
  const import_key = hash('sha256', JSON.stringify(telling), 'base64url');
  const service = listed?.name ?? written ?? 'Appointment';
  return {
    person: { ...person, addresses: [] },
    import_key,
    service,
    crew,
    start,
    end,
    address,
    notes,
    status,
    recurrence,
  };
}
