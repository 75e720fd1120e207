// The crews' time that the database does not know of: a batch's own, and that of a dry run's earlier batches.
import type { Jotting, Scratch } from '#libs/db/scratch.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import type { Occupied } from '../changes.ts';
import type { Ledger } from '../ledger.ts';
import { planSeries, type SeriesPlan } from '../series.ts';
import type { Appointment } from '../sql/appointments.ts';
import type { MatchedJob } from './known.ts';

/** Work is filed under the number of each day that it touches. */
function daysOf({ start_time, free_at }: Occupied): number[] {
  const [first, last] = [Math.floor(+start_time / DAY_MS), Math.floor(+free_at / DAY_MS)];
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

function takesPlace({ status }: Appointment): boolean {
  return status !== 'cancelled';
}

function meet(one: Occupied, other: Occupied): boolean {
  return one.crew_id === other.crew_id && one.start_time < other.free_at && other.start_time < one.free_at;
}

/** For each piece of work, the crews that a dry run's earlier batches took then. */
export async function draftedCrews({ sql, context }: Ledger, work: Occupied[], drafts: Scratch): Promise<string[][]> {
  const spans = work.map((each) => ({ days: daysOf(each), since: each.start_time, until: each.free_at }));
  const rows = await sql.rows<{ crews: string[] }>`
    select array(
      select distinct substr(member, 49) from unnest(days) as day, lateral (
        select member from import_scratch
        where run = ${drafts.run} and key = 'busy ' || day and site = ${context.site.id}
          and member > since || '~' and substr(member, 25, 24) < until
        offset 0) as busy
    ) as crews
    from rows from (json_to_recordset(${JSON.stringify(spans)}) as (days int[], since text, until text))
      with ordinality as span
    order by ordinality`;
  return rows.map(({ crews }) => crews);
}

/** Each is its end, its start and its crew in one text, so that the index finds those that end after a moment. */
export function draftWork({ sql }: Ledger, rows: Appointment[], drafts: Scratch): Promise<void> {
  const jottings = new Map<string, Jotting<null>>();
  for (const row of rows.filter(takesPlace)) {
    const member = row.free_at.toISOString() + row.start_time.toISOString() + row.crew_id;
    for (const day of daysOf(row)) jottings.set(`${day} ${member}`, { key: `busy ${day}`, member, value: null });
  }
  return drafts.put(sql, [...jottings.values()]);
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

  const drafted = drafts && (await draftedCrews(ledger, visits, drafts));
  const busy = new Map<number, Occupied[]>(visits.flatMap(daysOf).map((day) => [day, []]));
  const around = (work: Occupied): Occupied[][] => daysOf(work).map((day) => busy.get(day) ?? []);
  for (const [, row] of placed) if (takesPlace(row)) for (const day of around(row)) day.push(row);
  for (const [at, visit] of visits.entries()) {
    const days = around(visit);
    const isTaken = drafted?.[at]?.includes(visit.crew_id) || days.flat().some((work) => meet(work, visit));
    if (isTaken) Object.assign(visit, { status: 'cancelled', skipped: 'taken' });
    else for (const day of days) day.push(visit);
  }
  return plans;
}
