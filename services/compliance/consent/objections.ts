import { z } from 'zod';
import { instant } from '#libs/contracts/fields.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { discardRecording } from '#libs/contracts/recording.ts';
import type { ToolResult } from '#libs/contracts/requests.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { deleteAtVapi } from '#libs/vapi/past-calls.ts';
import { insertObjection, isLogged } from '../sql/consents.ts';

const objection = z.object({ call_id: z.string(), at: instant });
export const objectionJob = defineJob('objection', objection, {
  task: 'Deleting a recording that its caller declined',
});

// Vapi ends every call within twelve hours, so a report that has not come in a day never will.
const REPORT_LIMIT_MS = DAY_MS;
const LOOK_AGAIN_MS = 60_000;

const leftAtVapi = defineProblem(
  'recording_left_at_vapi',
  "A caller declined to be recorded. Delete this call in Vapi's dashboard, and set vapi.api_key to have Foyer do so in future.",
);

export function noteObjection(context: ToolContext): Promise<ToolResult & { status: 'noted' }> {
  const { site, call, now } = context;
  return context.once(async (transaction) => {
    const isNew = await insertObjection(transaction.sql, site.id, call.id, now);
    if (isNew && !site.vapi.api_key) transaction.raise(leftAtVapi, { concerns: call.id });
    transaction.schedule(objectionJob, call.id, { call_id: call.id, at: now });
    return {
      status: 'noted',
      instruction:
        'Say that recording cannot be stopped during the call, but that its audio will be deleted when it ends. Offer a person (transfer_to_person) or a callback (request_callback), or to carry on.',
    };
  });
}

/** Vapi can only delete a whole call, so its copy goes once we hold the report, which it could not send afterwards. */
export async function honourObjection(context: Context, { call_id, at }: z.output<typeof objection>): Promise<void> {
  const { sql, site, now } = context;
  await context.ask(discardRecording, { call_id });
  if (!site.vapi.api_key) return;
  const reported = await isLogged(sql, site.id, call_id);
  if (!reported && now.getTime() - at.getTime() < REPORT_LIMIT_MS) throw new RetryLater(LOOK_AGAIN_MS);
  await deleteAtVapi(context, call_id);
}
