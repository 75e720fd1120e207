import type { Expiry } from '#libs/contracts/person.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { pruneAnswers } from './sql/answers.ts';
import { countTranscripts, deleteTranscripts } from './sql/calls.ts';
import { deleteClosedEntries } from './sql/inbox.ts';
import { pruneToolLog } from './sql/tool-log.ts';
import { pruneTransfers } from './sql/transfers.ts';

// As long as Vapi keeps a call on its smaller plans, and so as late as the poller can bring its report.
const LATEST_REPORT_MS = 14 * DAY_MS;

export async function expireTranscripts(context: Context, expiry: Expiry): Promise<{ count: number }> {
  if (!expiry.dry_run) await deleteClosedEntries(context.sql, context.site.id, expiry.before);
  const apply = expiry.dry_run ? countTranscripts : deleteTranscripts;
  return { count: await apply(context.sql, context.site.id, expiry.before) };
}

/** Drops what is kept only until a call's report comes. */
export async function pruneWorkingNotes({ sql, site, now }: Context): Promise<void> {
  const before = new Date(now.getTime() - LATEST_REPORT_MS);
  for (const prune of [pruneAnswers, pruneTransfers, pruneToolLog]) await prune(sql, site.id, before);
}
