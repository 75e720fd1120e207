import { z } from 'zod';
import type { About } from '#libs/contracts/facts.ts';
import { defineJob } from '#libs/service/jobs.ts';

// Both are keyed by the callback's id.
export const escalationJob = defineJob('escalate-callback', z.object({ id: z.string() }), {
  task: 'Telling the team of an overdue callback',
});
export const outboundCallJob = defineJob('place-callback', z.object({ id: z.string(), attempt: z.number() }), {
  task: 'Ringing a caller back',
});

/** The facts and jobs of a call, a callback or an inbox entry point to that call, whatever work raises them. */
export function about({ call_id, customer_id }: { call_id: string | null; customer_id: string | null }): About {
  return { call_id: call_id ?? undefined, customer_id: customer_id ?? undefined };
}
