import { z } from 'zod';
import type { About } from '#libs/contracts/facts.ts';
import { defineJob } from '#libs/service/jobs.ts';
import type { Callback } from '../sql/callbacks.ts';

// Both are keyed by the callback's id.
export const escalationJob = defineJob('escalate-callback', z.object({ id: z.string() }), {
  task: 'Telling the team of an overdue callback',
});
export const outboundCallJob = defineJob('place-callback', z.object({ id: z.string(), attempt: z.number() }), {
  task: 'Ringing a caller back',
});

/** A callback's facts and jobs point to the call that asked for it, whatever work raises them. */
export function about({ call_id, customer_id }: Callback): About {
  return { call_id, customer_id: customer_id ?? undefined };
}
