import { z } from 'zod';
import { getDoor } from '#libs/contracts/door.ts';
import type { wordRotated } from '#libs/contracts/events/door.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { headline, linkOf, type RaisedNotice } from '#libs/service/notice.ts';
import { isNoticeErased } from '#libs/service/people.ts';
import { noticeMessage, plainMessage } from './messages.ts';
import { type Message, workspaceOf } from './slack/workspace.ts';
import { addMessage, findMessage } from './sql/messages.ts';

// Posting is a job, as jobs have a lane for each site: one site's slow Slack holds up no other's.
const notice = z.object({
  uid: z.string(),
  title: z.string(),
  text: z.string(),
  link: z.string().optional(),
  customer_id: z.string().optional(),
});
export const postNoticeJob = defineJob('post_notice', notice, { task: 'Posting a notice to Slack' });

const word = z.object({ uid: z.string(), day: z.string() });
export const postWordJob = defineJob('post_word', word, { task: "Posting the door's word to Slack" });

export async function queueNotice(context: Context, fact: RaisedNotice): Promise<void> {
  const { uid, customer_id, data } = fact;
  if (!context.site.slack || !data.channels.slack || (await isNoticeErased(context, fact))) return;
  const payload = { uid, customer_id, title: headline(data), text: data.text, link: linkOf(context, fact) };
  await context.transaction(async (transaction) => transaction.schedule(postNoticeJob, uid, payload, { customer_id }));
}

export async function queueWord(context: Context, { uid, id }: FactOf<typeof wordRotated>): Promise<void> {
  if (!context.site.slack) return;
  await context.transaction(async (transaction) => transaction.schedule(postWordJob, id, { uid, day: id }));
}

async function postOnce(context: Context, key: string, message: Message, customer_id?: string): Promise<void> {
  const { site, sql, callId, now } = context;
  if (!site.slack || (await findMessage(sql, site.id, key))) return;
  const posted = await (await workspaceOf(site.slack)).post(message);
  await addMessage(sql, site.id, key, { ...posted, call_id: callId, customer_id }, now);
}

export function postNotice(context: Context, payload: z.infer<typeof notice>): Promise<void> {
  return postOnce(context, payload.uid, noticeMessage(payload.title, payload.text, payload.link), payload.customer_id);
}

export async function postWord(context: Context, { uid, day }: z.infer<typeof word>): Promise<void> {
  const door = await context.ask(getDoor, {});
  if (door.day !== day) return;
  await postOnce(context, uid, plainMessage(`Today's word at the door of ${context.site.name}: ${door.word}`));
}
