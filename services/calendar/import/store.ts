import { readUnderLock } from '#libs/db/locks.ts';
import type { Scratch } from '#libs/db/scratch.ts';
import type { Stored } from '#libs/import/import.ts';
import type { Context } from '#libs/service/context.ts';
import { Changes } from '../changes.ts';
import { isComing } from '../ledger.ts';
import { type SeriesPlan, writeSeries } from '../series.ts';
import type { Appointment } from '../sql/appointments.ts';
import { lockDiary } from '../sql/locks.ts';
import { draftKnown, type MatchedJob, withoutRepeats } from './known.ts';
import { draftedCrews, draftWork, planRepeats } from './unstored-work.ts';

function notesOn(row: Appointment, plan: SeriesPlan | undefined, now: Date): string[] {
  const skipped = plan?.later.filter((visit) => visit.skipped === 'taken').length;
  return [
    row.clashes && isComing(row, now) && `Taken, but it clashes with another job of ${row.crew}. Move one of them.`,
    skipped && `${row.crew} has other work during ${skipped} of its later visits, which are skipped.`,
  ].flatMap((note) => note || []);
}

/** Adds the jobs that are new, or in a dry run drafts them, and says what becomes of each. */
export function storeJobs(context: Context, jobs: MatchedJob[], drafts: Scratch | undefined): Promise<Stored[]> {
  const site = context.site.id;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    if (!drafts && jobs.some(({ recurrence }) => recurrence)) await lockDiary(sql, site);
    const outcomes = await readUnderLock(sql.lock(`import ${site}`), () => withoutRepeats(context, sql, jobs, drafts));
    const fresh = jobs.filter((job) => outcomes.get(job)?.outcome === 'added');
    const changes = new Changes(context, transaction, 'import');
    const rows = await changes.place(
      fresh.map(({ person: _person, recurrence: _recurrence, ...job }) => job),
      drafts && ((work) => draftedCrews(changes, work, drafts)),
    );
    const placed = rows.map((row, at): [MatchedJob, Appointment] => [fresh[at] as MatchedJob, row]);
    const plans = await planRepeats(changes, placed, drafts);
    for (const [job, row] of placed) outcomes.get(job)?.notes?.push(...notesOn(row, plans.get(row), context.now));

    if (drafts) {
      const later = [...plans.values()].flatMap((plan) => plan.later);
      await Promise.all([draftKnown(sql, placed, drafts), draftWork(changes, [...rows, ...later], drafts)]);
    } else {
      changes.add(rows.filter((row) => !plans.has(row)));
      for (const [row, plan] of plans) writeSeries(changes, row, plan, { routine: true });
    }
    return [...outcomes.values()];
  });
}
