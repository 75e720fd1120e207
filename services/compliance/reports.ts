import { z } from 'zod';
import type { callEnded } from '#libs/contracts/events/shared.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { whoseReport } from '#libs/service/people.ts';
import { logConsent } from './consent/log.ts';
import { objectionJob } from './consent/objections.ts';
import { scheduleSweep } from './erasure/sweep.ts';

export const vapiDeletionJob = defineJob('delete-at-vapi', z.object({ call_id: z.string() }), {
  task: "Deleting Vapi's copy of a call",
});

/** Logs a call's consent, and starts the deletions that were waiting for the call to end. */
export async function takeReport(context: Context, fact: FactOf<typeof callEnded>): Promise<void> {
  const { call } = fact.data;
  const [{ objected }, { erased }] = await Promise.all([logConsent(context, fact.data), whoseReport(context, fact)]);
  if (!objected && !erased) return;
  await context.transaction(async (transaction) => {
    const call_id = call.id;
    if (!erased) return transaction.schedule(objectionJob, call_id, { call_id, at: context.now });
    scheduleSweep(transaction, call_id, { call_ids: [call_id], phones: [] });
    // This job is not marked with the call, or the sweep would erase it.
    if (context.site.vapi.api_key) transaction.schedule(vapiDeletionJob, call_id, { call_id }, { call_id: undefined });
  });
}
