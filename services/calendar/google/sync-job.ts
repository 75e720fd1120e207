import { z } from 'zod';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { usesGoogle } from './calendars.ts';

export const syncJob = defineJob('google-sync', z.object({ id: z.string() }), {
  task: 'Sending an appointment to Google Calendar',
  timeoutMs: 60_000,
});

/** Has an appointment's event brought up to date after the commit. The job names nobody, so it outlives an erasure. */
export function sendToGoogle(context: Context, transaction: Transaction, id: string): void {
  if (usesGoogle(context.site)) transaction.schedule(syncJob, id, { id }, { call_id: undefined });
}
