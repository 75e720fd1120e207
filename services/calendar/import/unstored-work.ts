// The crews' time that the database does not know of: a batch's own, and that of a dry run's earlier batches.
import type { Scratch } from '#libs/db/scratch.ts';
import { eachDay } from '#libs/time/days.ts';
import { DAY_MS, localTime } from '#libs/time/zone.ts';
import type { Occupied } from '../changes.ts';
import type { Ledger } from '../ledger.ts';
import { planSeries, type SeriesPlan } from '../series.ts';
import type { Appointment } from '../sql/appointments.ts';
import type { MatchedJob } from './known.ts';

/** Work is filed under each day that it touches, on the site's clock. */
function keysOf({ context }: Ledger, { start_time, free_at }: Omit<Occupied, 'crew_id'>): string[] {
  const dayOf = (moment: Date): string => localTime(moment, context.site.timezone).day;
  return eachDay({ first: dayOf(start_time), last: dayOf(free_at) }).map((day) => `busy ${day}`);
}

async function load({ sql }: Ledger, keys: string[], drafts: Scratch): Promise<[key: string, work: Occupied][]> {
  return (await drafts.get<Occupied>(sql, [...new Set(keys)], null)).map(({ key, value }) => [
    key,
    { ...value, start_time: new Date(value.start_time), free_at: new Date(value.free_at) },
  ]);
}

function takesPlace({ status }: Appointment): boolean {
  return status !== 'cancelled';
}

function meet(one: Occupied, other: Occupied): boolean {
  return one.crew_id === other.crew_id && one.start_time < other.free_at && other.start_time < one.free_at;
}

/** What a dry run's earlier batches took around these jobs. */
export async function draftedWork(ledger: Ledger, jobs: MatchedJob[], drafts: Scratch): Promise<Occupied[]> {
  // A buffer may run into the next day.
  const keys = jobs.flatMap(({ start, end }) =>
    keysOf(ledger, { start_time: start, free_at: new Date(+end + DAY_MS) }),
  );
  return (await load(ledger, keys, drafts)).map(([, work]) => work);
}

export function draftWork(ledger: Ledger, rows: Appointment[], drafts: Scratch): Promise<void> {
  const jottings = rows.filter(takesPlace).flatMap(({ id, crew_id, start_time, free_at }) => {
    const value = { crew_id, start_time, free_at };
    return keysOf(ledger, value).map((key) => ({ key, member: id, value }));
  });
  return drafts.put(ledger.sql, jottings);
}

/** The series of each job that repeats. A later visit gives way to every row of the batch, and to an earlier series. */
export async function planRepeats(
  ledger: Ledger,
  placed: [MatchedJob, Appointment][],
  drafts: Scratch | undefined,
): Promise<Map<Appointment, SeriesPlan>> {
  const plans = new Map<Appointment, SeriesPlan>();
  for (const [{ recurrence }, row] of placed) if (recurrence) plans.set(row, await planSeries(ledger, row, recurrence));
  const visits = [...plans.values()].flatMap(({ later }) => later.filter(takesPlace));
  if (visits.length === 0) return plans;

  const busy = new Map<string, Occupied[]>(visits.flatMap((visit) => keysOf(ledger, visit)).map((key) => [key, []]));
  for (const [key, work] of drafts ? await load(ledger, [...busy.keys()], drafts) : []) busy.get(key)?.push(work);
  const daysOf = (work: Occupied): Occupied[][] => keysOf(ledger, work).map((key) => busy.get(key) ?? []);
  for (const [, row] of placed) if (takesPlace(row)) for (const day of daysOf(row)) day.push(row);
  for (const visit of visits) {
    const days = daysOf(visit);
    if (days.flat().some((work) => meet(work, visit))) Object.assign(visit, { status: 'cancelled', skipped: 'taken' });
    else for (const day of days) day.push(visit);
  }
  return plans;
}
