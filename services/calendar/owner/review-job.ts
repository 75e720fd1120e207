import { z } from 'zod';
import { defineJob } from '#libs/service/jobs.ts';
import type { Transaction } from '#libs/service/transaction.ts';

export const reviewJob = defineJob('review-stranded', z.object({}), { task: 'Checking bookings against the settings' });

/** Has the whole diary looked through for conflicts, which is too slow for the owner to wait for. */
export function reviewLater(transaction: Transaction): void {
  transaction.schedule(reviewJob, 'all', {});
}
