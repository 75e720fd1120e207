import type { StoredMessages } from '#libs/bus/stored.ts';
import { type Person, person } from '#libs/contracts/person.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { inStages, LOCAL_STAGES } from './steps.ts';

export const sweepJob = defineJob('sweep', person, {
  task: 'Checking that an erased person is gone',
  timeoutMs: 5 * MINUTE_MS,
});

/**
 * A sweep knows ids only: a number or a name would outlive the erasure here, and might be someone new by then.
 * Its job is not marked with a call, or it would erase itself.
 */
export function scheduleSweep(
  transaction: Transaction,
  key: string,
  { customer_id, merged_ids, call_ids }: Person,
  at?: Date,
): void {
  transaction.schedule(sweepJob, key, { customer_id, merged_ids, call_ids, phones: [] }, { at, call_id: undefined });
}

/** Removes what a live call or a running job wrote after an erasure. */
export function sweep(stored: StoredMessages, context: Context, erased: Person): Promise<void> {
  return inStages(LOCAL_STAGES, (step) => step.erase(context, erased, stored));
}
