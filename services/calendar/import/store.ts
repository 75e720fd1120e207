import type { Scratch } from '#libs/db/scratch.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Stored } from '#libs/import/import.ts';
import type { Context } from '#libs/service/context.ts';
import { eachDay } from '#libs/time/days.ts';
import { nextDay, type Recurrence, recurringDays } from '#libs/time/repeats.ts';
import { atLocal, DAY_MS, localTime } from '#libs/time/zone.ts';
import { Changes, type Occupied } from '../changes.ts';
import { isComing } from '../ledger.ts';
import { listedDay, startSeries } from '../series.ts';
import { settingOf } from '../situation.ts';
import { type Appointment, importedKeys, startingWith } from '../sql/appointments.ts';
import { lockDiary } from '../sql/locks.ts';
import { seriesOf } from '../sql/series.ts';
import type { WrittenJob } from './row.ts';

type Job = WrittenJob & { customer_id: string };

/** An appointment or a series that a row may be again. */
interface Known {
  customer_id: string | null;
  service: string;
  address: string | null;
  /** Only where an import named it, so that two crews at one job are two rows. */
  crew?: string;
  start: number;
  recurrence?: Recurrence;
}

function knownOf({ customer_id, service, address = null, crew, start, recurrence }: Job): Known {
  return { customer_id, service, address, crew, start: +start, recurrence };
}

function keyOf({ customer_id, start, recurrence }: Known): string {
  return recurrence ? `series ${customer_id}` : `job ${customer_id} ${start}`;
}

function keysFor(job: Job): string[] {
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

async function loadKnown({ site }: Context, sql: Sql, jobs: Job[], drafts: Scratch | undefined): Promise<Known[]> {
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
    ...appointments.map((row) => ({ ...row, crew: crewOf(row), start: +row.start_time })),
    ...series.map((each) => {
      const start = +atLocal(each.first_day, each.minute, site.timezone);
      return { ...each, address: each.details.address, crew: crewOf(each), start, recurrence: each };
    }),
    ...drafted.map(({ value }) => value),
  ];
}

/** Sorts out the jobs that are here already: imported before, wherever they are now, or booked some other way. */
async function withoutRepeats(
  context: Context,
  sql: Sql,
  jobs: Job[],
  drafts: Scratch | undefined,
): Promise<Map<Job, Stored>> {
  const zone = context.site.timezone;
  const keys = jobs.map(({ import_key }) => import_key);
  const drafted = (await drafts?.get(sql, keys, 1))?.map(({ key }) => key) ?? [];
  const imported = new Set([...(await importedKeys(sql, context.site.id, keys)), ...drafted]);
  const known = new Map<string, Known[]>(jobs.flatMap(keysFor).map((key) => [key, []]));
  for (const each of await loadKnown(context, sql, jobs, drafts)) known.get(keyOf(each))?.push(each);

  function outcomeOf(job: Job): Stored {
    if (imported.has(job.import_key)) return { outcome: 'unchanged' };
    const mine = knownOf(job);
    const alike = keysFor(job)
      .flatMap((key) => known.get(key) ?? [])
      .filter((other) => isSameWork(mine, other));
    if (alike.some((other) => takesPlaceAt(other, mine.start, zone))) {
      const isNews = job.status === 'cancelled' && job.end > context.now;
      return {
        outcome: 'unchanged',
        notes: isNews ? ['It is cancelled in the file, but stays booked here. Cancel it yourself.'] : [],
      };
    }
    // A file may give every visit of a series, latest first.
    if (alike.some((other) => other.recurrence && takesPlaceAt(mine, other.start, zone))) job.recurrence = undefined;
    imported.add(job.import_key);
    if (job.status !== 'cancelled') known.get(keyOf(knownOf(job)))?.push(knownOf(job));
    return { outcome: 'added' };
  }
  return new Map(jobs.map((job) => [job, outcomeOf(job)]));
}

/** The days, on the site's clock, under which a dry run files a crew's time. */
function daysOf(start: Date, end: Date, zone: string): string[] {
  return eachDay({ first: localTime(start, zone).day, last: localTime(end, zone).day }).map((day) => `busy ${day}`);
}

/** The crews' time that a dry run's earlier batches would have taken, around these jobs. */
async function draftedWork({ site }: Context, sql: Sql, jobs: Job[], drafts: Scratch): Promise<Occupied[]> {
  // A buffer may run into the next day.
  const days = jobs.flatMap(({ start, end }) => daysOf(start, new Date(+end + DAY_MS), site.timezone));
  const found = await drafts.get<Occupied>(sql, days, null);
  return found.map(({ value }) => ({
    ...value,
    start_time: new Date(value.start_time),
    free_at: new Date(value.free_at),
  }));
}

function draft(context: Context, sql: Sql, placed: [Job, Appointment][], drafts: Scratch): Promise<void> {
  const zone = context.site.timezone;
  const last = listedDay(settingOf(context));
  const jottings = placed.flatMap(([job, { id, crew_id, crew, start_time, free_at }]) => {
    const imported = { key: job.import_key, member: id, value: true };
    if (job.status === 'cancelled') return imported;
    const { day: first, minute } = localTime(start_time, zone);
    const later = job.recurrence
      ? recurringDays(job.recurrence, { first, last })
          .slice(1)
          .map((day) => atLocal(day, minute, zone))
      : [];
    const busy = [start_time, ...later.filter((start) => start > context.now)].flatMap((start) => {
      const value = { crew_id, start_time: start, free_at: new Date(+start + +free_at - +start_time) };
      return daysOf(value.start_time, value.free_at, zone).map((key) => ({ key, member: `${id} ${+start}`, value }));
    });
    const known = { ...knownOf(job), crew };
    return [imported, { key: keyOf(known), member: id, value: known }, ...busy];
  });
  return drafts.put<boolean | Known | Occupied>(sql, jottings);
}

/** Adds the jobs that are new, or in a dry run drafts them, and says what becomes of each. */
export function storeJobs(context: Context, jobs: Job[], drafts: Scratch | undefined): Promise<Stored[]> {
  const site = context.site.id;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    if (!drafts && jobs.some(({ recurrence }) => recurrence)) await lockDiary(sql, site);
    await sql.lock(`import ${site}`);
    const outcomes = await withoutRepeats(context, sql, jobs, drafts);
    const fresh = jobs.filter((job) => outcomes.get(job)?.outcome === 'added');
    const changes = new Changes(context, transaction, 'import');
    const rows = await changes.place(
      fresh.map(({ person: _person, recurrence: _recurrence, ...job }) => job),
      drafts && (await draftedWork(context, sql, fresh, drafts)),
    );
    const placed = rows.map((row, at): [Job, Appointment] => [fresh[at] as Job, row]);
    for (const [job, row] of placed) {
      if (!row.clashes || !isComing(row, context.now)) continue;
      outcomes.set(job, {
        outcome: 'added',
        notes: [`Taken, but it clashes with another job of ${row.crew}. Move one of them.`],
      });
    }

    if (drafts) await draft(context, sql, placed, drafts);
    else {
      changes.add(placed.flatMap(([job, row]) => (job.recurrence ? [] : row)));
      for (const [{ recurrence }, row] of placed)
        if (recurrence) await startSeries(changes, row, recurrence, { routine: true });
    }
    return [...outcomes.values()];
  });
}
