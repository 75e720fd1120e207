import type { Context } from '#libs/service/context.ts';
import type { RaisedNotice } from '#libs/service/notice.ts';
import { isNoticeErased } from '#libs/service/people.ts';
import { queueTeamEmails } from '../email/team.ts';
import { queueTeamTexts } from '../texts/team.ts';

/** Queues a notice on the channels that this service delivers. */
export async function deliverNotice(context: Context, notice: RaisedNotice): Promise<void> {
  const { sms, email } = notice.data.channels;
  // Where there are texts, the ceiling on pages must learn of every caller.
  const isCounted = context.site.twilio && (notice.data.caller_id ?? notice.data.phone);
  if ((sms.length + email.length === 0 && !isCounted) || (await isNoticeErased(context, notice))) return;
  await context.transaction(async (transaction) => {
    await queueTeamTexts(context, transaction, notice);
    queueTeamEmails(context, transaction, notice);
  });
}
