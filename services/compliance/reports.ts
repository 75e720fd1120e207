import { z } from 'zod';
import type { Report } from '#libs/contracts/call.ts';
import { whoCalled } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { logConsent } from './consent-log.ts';
import { scheduleSweep } from './erasure-job.ts';
import { objectionJob } from './objections.ts';

export const vapiDeletionJob = defineJob('delete-at-vapi', z.object({ call_id: z.string() }));

/** Logs a call's consent, and starts the deletions that were waiting for the call to end. */
export async function takeReport(context: Context, report: Report): Promise<void> {
  const { call, started_at } = report;
  const [{ objected }, { erased }] = await Promise.all([
    logConsent(context, report),
    context.ask(whoCalled, { call, at: started_at }),
  ]);
  if (!objected && !erased) return;
  await context.transaction(async (transaction) => {
    const call_id = call.id;
    if (!erased) return transaction.schedule(objectionJob, call_id, { call_id, at: context.now });
    scheduleSweep(transaction, call_id, { call_ids: [call_id], phones: [] });
    if (context.site.vapi.api_key) transaction.schedule(vapiDeletionJob, call_id, { call_id }, { call_id: undefined });
  });
}
