// Which rows of a file are here already.
import type { Scratch } from '#libs/db/scratch.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Stored } from '#libs/import/import.ts';
import type { Context } from '#libs/service/context.ts';
import { nextDay, type Recurrence } from '#libs/time/repeats.ts';
import { atLocal, localTime, MINUTE_MS } from '#libs/time/zone.ts';
import { type Appointment, importedKeys, startingWith } from '../sql/appointments.ts';
import { seriesOf } from '../sql/series.ts';
import type { WrittenJob } from './row.ts';

export type MatchedJob = WrittenJob & { customer_id: string };

/** An appointment or a series that a row may be again. */
interface Known {
  customer_id: string | null;
  service: string;
  address: string | null;
  /** Only where an import named it, so that two crews at one job are two rows. */
  crew?: string;
  start: number;
  minutes: number;
  notes: string | null;
  recurrence?: Recurrence;
}

const ONE_VISIT = 'They have this standing visit from a later day, so this row is one visit and does not repeat.';

const minutesOf = (start: Date, end: Date): number => Math.round((+end - +start) / MINUTE_MS);

function knownOf({
  customer_id,
  service,
  address = null,
  crew,
  start,
  end,
  notes = null,
  recurrence,
}: MatchedJob): Known {
  return { customer_id, service, address, crew, start: +start, minutes: minutesOf(start, end), notes, recurrence };
}

function keyOf({ customer_id, start, recurrence }: Known): string {
  return recurrence ? `series ${customer_id}` : `job ${customer_id} ${start}`;
}

function keysFor(job: MatchedJob): string[] {
  return [`series ${job.customer_id}`, `job ${job.customer_id} ${+job.start}`];
}

function takesPlaceAt({ start, recurrence }: Known, moment: number, zone: string): boolean {
  const [at, first] = [localTime(new Date(moment), zone), localTime(new Date(start), zone)];
  return recurrence ? at.minute === first.minute && nextDay(recurrence, at.day) === at.day : start === moment;
}

function isSameWork(one: Known, other: Known): boolean {
  const agree = (a?: string | null, b?: string | null): boolean => !a || !b || a === b;
  return one.service === other.service && agree(one.address, other.address) && agree(one.crew, other.crew);
}

/** What a row says that is not so of the job that is here already. */
function notesOnRepeat(mine: Known, same: Known[]): string[] {
  const { minutes, notes, address, recurrence } = mine;
  const differing = [
    !same.some((other) => other.minutes === minutes) && 'length',
    address && !same.some((other) => other.address) && 'address',
    notes && !same.some((other) => other.notes?.includes(notes)) && 'notes',
    recurrence && !same.some((other) => other.recurrence?.repeat === recurrence.repeat) && 'repeat',
  ].filter(Boolean);
  return differing.length > 0 ? [`It is here already, and is not given this row's ${differing.join(' or ')}.`] : [];
}

async function loadKnown(
  { site }: Context,
  sql: Sql,
  jobs: MatchedJob[],
  drafts: Scratch | undefined,
): Promise<Known[]> {
  const [appointments, series, drafted = []] = await Promise.all([
    startingWith(
      sql,
      site.id,
      jobs.map(({ customer_id, start }) => ({ customer_id, start_time: start })),
    ),
    seriesOf(sql, site.id, [...new Set(jobs.map(({ customer_id }) => customer_id))]),
    drafts?.get<Known>(sql, jobs.flatMap(keysFor), null),
  ]);
  const crewOf = ({ source, crew }: Pick<Appointment, 'source' | 'crew'>): string | undefined =>
    source === 'import' ? crew : undefined;
  return [
    ...appointments.map((row) => ({
      ...row,
      crew: crewOf(row),
      start: +row.start_time,
      minutes: minutesOf(row.start_time, row.end_time),
    })),
    ...series.map((each) => {
      const start = +atLocal(each.first_day, each.minute, site.timezone);
      const { address, notes } = each.details;
      return { ...each, address, notes, crew: crewOf(each), start, minutes: each.duration, recurrence: each };
    }),
    ...drafted.map(({ value }) => value),
  ];
}

/** Sorts out the jobs that are here already: imported before, wherever they are now, or booked some other way. */
export async function withoutRepeats(
  context: Context,
  sql: Sql,
  jobs: MatchedJob[],
  drafts: Scratch | undefined,
): Promise<Map<MatchedJob, Stored>> {
  const zone = context.site.timezone;
  const keys = jobs.map(({ import_key }) => import_key);
  const [stored, drafted = [], loaded] = await Promise.all([
    importedKeys(sql, context.site.id, keys),
    drafts?.get(sql, keys, 1),
    loadKnown(context, sql, jobs, drafts),
  ]);
  const imported = new Set([...stored, ...drafted.map(({ key }) => key)]);
  const known = new Map<string, Known[]>(jobs.flatMap(keysFor).map((key) => [key, []]));
  for (const each of loaded) known.get(keyOf(each))?.push(each);

  function outcomeOf(job: MatchedJob): Stored {
    const mine = knownOf(job);
    const alike = keysFor(job)
      .flatMap((key) => known.get(key) ?? [])
      .filter((other) => isSameWork(mine, other));
    const same = alike.filter((other) => takesPlaceAt(other, mine.start, zone));
    if (same.length > 0) {
      const isNews = job.status === 'cancelled' && job.end > context.now && !imported.has(job.import_key);
      return {
        outcome: 'unchanged',
        notes: isNews
          ? ['It is cancelled in the file, but stays booked here. Cancel it yourself.']
          : notesOnRepeat(mine, same),
      };
    }
    if (imported.has(job.import_key)) return { outcome: 'unchanged' };
    // A file may give every visit of a series, latest first.
    const runsIntoSeries = alike.some((other) => other.recurrence && takesPlaceAt(mine, other.start, zone));
    if (runsIntoSeries) job.recurrence = undefined;
    imported.add(job.import_key);
    if (job.status !== 'cancelled') known.get(keyOf(knownOf(job)))?.push(knownOf(job));
    return { outcome: 'added', notes: runsIntoSeries ? [ONE_VISIT] : [] };
  }
  return new Map(jobs.map((job) => [job, outcomeOf(job)]));
}

/** Lets a dry run's later batches know these jobs again. */
export function draftKnown(sql: Sql, placed: [MatchedJob, Appointment][], drafts: Scratch): Promise<void> {
  const jottings = placed.flatMap(([job, { id, crew }]) => {
    const imported = { key: job.import_key, member: id, value: true };
    const known = { ...knownOf(job), crew };
    return job.status === 'cancelled' ? imported : [imported, { key: keyOf(known), member: id, value: known }];
  });
  return drafts.put<boolean | Known>(sql, jottings);
}
