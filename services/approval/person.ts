import { z } from 'zod';
import type { Person } from '#libs/contracts/person.ts';
import { eraseWork } from '#libs/db/erase-work.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { plainMessage } from './messages.ts';
import { type Posted, workspaceOf } from './slack/workspace.ts';
import { deleteMessagesAbout, messagesAbout } from './sql/messages.ts';

export const blankMessageJob = defineJob('blank_message', z.object({ channel: z.string(), ts: z.string() }), {
  task: "Removing an erased person's words from Slack",
});

/** Messages are blanked afterwards, so that an outage at Slack cannot hold up an erasure. */
export function erasePerson(context: Context, person: Person): Promise<Record<string, number>> {
  return context.transaction(async (transaction) => {
    await eraseWork(transaction.sql, context.site.id, person);
    const messages = await deleteMessagesAbout(transaction.sql, context.site.id, person);
    for (const message of messages) transaction.schedule(blankMessageJob, `${message.channel}/${message.ts}`, message);
    return { slack_messages: messages.length };
  });
}

export async function blankMessage({ site }: Context, message: Posted): Promise<void> {
  if (site.slack) await (await workspaceOf(site.slack)).update(message, plainMessage('This message was erased.'));
}

export async function exportPerson({ sql, site }: Context, person: Person): Promise<Record<string, unknown[]>> {
  return { slack_messages: await messagesAbout(sql, site.id, person) };
}
