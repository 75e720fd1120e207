import { z } from 'zod';
import type { noticeRaised } from '#libs/contracts/events/shared.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { isNoticeErased } from '#libs/service/people.ts';
import type { Sender } from './send.ts';
import { teamText } from './wording.ts';

const queued = z.object({
  key: z.string(),
  phone: z.string(),
  body: z.string(),
  urgent: z.boolean(),
  customer_id: z.string().optional(),
});
export const textTeamJob = defineJob('text_team', queued, { task: 'Texting the team' });

export async function queueTeamTexts(context: Context, fact: FactOf<typeof noticeRaised>): Promise<void> {
  const { uid, customer_id, data } = fact;
  if (data.channels.sms.length === 0 || (await isNoticeErased(context, fact))) return;
  const body = teamText(data, context.site);
  await context.transaction(async (transaction) => {
    for (const phone of data.channels.sms) {
      const key = `notice/${uid}/${phone}`;
      transaction.schedule(textTeamJob, key, { key, phone, body, urgent: data.urgent, customer_id }, { customer_id });
    }
  });
}

export function textTeam(send: Sender, context: Context, { urgent, ...text }: z.infer<typeof queued>): Promise<void> {
  return send(context, { ...text, kind: 'notice', call_id: context.callId }, urgent);
}
