import { z } from 'zod';
import { instant } from '#libs/contracts/fields.ts';
import { discardRecording } from '#libs/contracts/recording.ts';
import type { ToolResult } from '#libs/contracts/requests.ts';
import { GiveUp, RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { insertObjection, isLogged } from '../sql/consents.ts';
import { deleteAtVapi } from '../vapi.ts';

const objection = z.object({ call_id: z.string(), at: instant });
export const objectionJob = defineJob('objection', objection);

// Vapi ends every call within twelve hours, so a report that has not come in a day never will.
const REPORT_LIMIT_MS = 24 * 3_600_000;
const LOOK_AGAIN_MS = 60_000;

export function noteObjection(context: ToolContext): Promise<ToolResult & { status: 'noted' }> {
  const { site, call, now } = context;
  return context.once(async (transaction) => {
    await insertObjection(transaction.sql, site.id, call.id, now);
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
  const reported = await isLogged(sql, site.id, call_id);
  if (!reported && now.getTime() - at.getTime() < REPORT_LIMIT_MS) throw new RetryLater(LOOK_AGAIN_MS);
  if (!site.vapi.api_key) {
    throw new GiveUp('A caller declined to be recorded, and Vapi still has the audio. Set vapi.api_key to delete it.');
  }
  await deleteAtVapi(context, call_id);
}
