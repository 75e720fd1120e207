import type { LogEntry } from '#libs/contracts/door.ts';
import type { Decision } from '#libs/contracts/events/door.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Expiry } from '#libs/contracts/person.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { resultOf, showEntry } from './rules/visit.ts';
import { deleteEndedNames } from './sql/passes.ts';
import { countVisitsBefore, deleteVisitsBefore, findVisit, visitsBefore } from './sql/visits.ts';

export async function pageOfLog({ sql, site }: Context, paging: Paging): Promise<Page<LogEntry>> {
  const { items, next } = await newestFirst('seq', paging, (before, limit) =>
    visitsBefore(sql, site.id, before, limit),
  );
  return { items: items.map(showEntry), next };
}

export async function readEntry({ sql, site }: Context, callId: string): Promise<LogEntry> {
  const visit = await findVisit(sql, site.id, callId);
  if (!visit) throw new Failure('not_found', 'The door log has no such call.');
  return showEntry(visit);
}

export function readGreetings(
  { sql, site }: Context,
  calls: { call_id: string }[],
): Promise<{ greeting: string | null }[]> {
  return Promise.all(
    calls.map(async ({ call_id }) => ({ greeting: (await findVisit(sql, site.id, call_id))?.greeting ?? null })),
  );
}

export async function readOutcome(
  { sql, site }: Context,
  { call_id }: { call_id: string },
): Promise<{ decision: Decision | null }> {
  const visit = await findVisit(sql, site.id, call_id);
  return { decision: visit ? resultOf(visit) : null };
}

/** Name passes that ended as long ago go too, as they also say who came. */
export async function expireLog(context: Context, { before, dry_run }: Expiry): Promise<{ count: number }> {
  const site = context.site.id;
  if (dry_run) return { count: await countVisitsBefore(context.sql, site, before) };
  return context.transaction(async ({ sql }) => {
    await deleteEndedNames(sql, site, before);
    return { count: await deleteVisitsBefore(sql, site, before) };
  });
}
