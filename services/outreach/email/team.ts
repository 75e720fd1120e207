import { z } from 'zod';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { headline, linkOf, type RaisedNotice } from '#libs/service/notice.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { shorten } from '#libs/text/shorten.ts';
import { sendEmail } from './send.ts';

const queued = z.object({
  key: z.string(),
  address: z.string(),
  subject: z.string(),
  text: z.string(),
  customer_id: z.string().optional(),
});
export const emailTeamJob = defineJob('email_team', queued, { task: 'Emailing the team' });

export function queueTeamEmails(context: Context, transaction: Transaction, notice: RaisedNotice): void {
  const { uid, customer_id, data } = notice;
  const subject = shorten(`${context.site.name}: ${headline(data)}`, 200);
  const text = `${data.text}\n\nOpen in Foyer: ${linkOf(context, notice)}`;
  for (const address of data.channels.email) {
    const key = `notice/${uid}/${address}`;
    transaction.schedule(emailTeamJob, key, { key, address, subject, text, customer_id }, { customer_id });
  }
}

export function emailTeam(context: Context, email: z.infer<typeof queued>): Promise<boolean> {
  return sendEmail(context, { ...email, kind: 'notice', call_id: context.callId });
}
