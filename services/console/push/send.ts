import { z } from 'zod';
import type { pushFeed } from '#libs/contracts/console.ts';
import { TOPICS, type Topic } from '#libs/contracts/events/shared.ts';
import type { About, FactOf } from '#libs/contracts/facts.ts';
import { instant } from '#libs/contracts/fields.ts';
import { consoleLink } from '#libs/http/console-link.ts';
import { retryAfterMs } from '#libs/http/retry-after.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { headline, pageOf } from '#libs/service/notice.ts';
import { isNoticeErased } from '#libs/service/people.ts';
import { shorten } from '#libs/text/shorten.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { deleteDevice } from '../sql/push.ts';
import type { PushMessage } from './message.ts';
import { agentFor, postPush } from './post.ts';
import { isAtTheDoor, listenersOf } from './topics.ts';

const queued = z.object({
  device: z.string(),
  topic: z.enum(TOPICS),
  message: z.custom<PushMessage>(),
  expires_at: instant,
});
export const pushJob = defineJob('push', queued, { task: 'Sending a notification to a phone', timeoutMs: 10_000 });

interface Push extends Omit<PushMessage, 'path'>, About {
  topic: Topic;
  page: string;
  expires_at?: Date;
  /** It rings outside the hours that were chosen for the door. */
  atAnyHour?: boolean;
}

/** Queues a push for every device whose user chose its topic. */
export async function queuePush(context: Context, push: Push): Promise<void> {
  const { site, now } = context;
  const { topic, tag, urgent, call_id, customer_id, expires_at = new Date(+now + DAY_MS) } = push;
  const all = await listenersOf(context, topic);
  const listeners = topic === 'door' && !push.atAnyHour ? all.filter((each) => isAtTheDoor(context, each)) : all;
  if (listeners.length === 0) return;
  // A push service takes 4,096 bytes, and a character may need six in JSON.
  const [title, body] = [shorten(push.title, 120), shorten(`${push.body}\n${site.name}`.trim(), 400)];
  const message = { title, body, path: consoleLink('', site.id, push.page), tag, urgent };
  await context.transaction(async (transaction) => {
    for (const { id: device } of listeners) {
      transaction.schedule(
        pushJob,
        `${tag}/${device}`,
        { device, topic, message, expires_at },
        { call_id, customer_id },
      );
    }
  });
}

export async function pushFact(context: Context, fact: FactOf<(typeof pushFeed.types)[number]>): Promise<void> {
  const { uid: tag, call_id, customer_id } = fact;
  const { expires_at } = fact.data;
  if (fact.type === 'approval.requested') {
    const words = { title: 'Someone is at the door', body: 'Tap to let them in, or to turn them away.' };
    return queuePush(context, { ...words, topic: 'door', page: 'door', tag, urgent: true, expires_at, call_id });
  }
  const { topic, text: body, urgent } = fact.data;
  if ((await listenersOf(context, topic)).length === 0 || (await isNoticeErased(context, fact))) return;
  const words = { title: headline(fact.data), body, page: pageOf(fact) };
  await queuePush(context, { ...words, topic, tag, urgent, atAnyHour: urgent, expires_at, call_id, customer_id });
}

export async function sendPush(
  context: Context,
  { device, topic, message, expires_at }: z.output<typeof queued>,
): Promise<void> {
  const TTL = Math.floor((+expires_at - +context.now) / 1000);
  // Its user may have been revoked, or have changed their mind, since it was queued.
  const listener = (await listenersOf(context, topic)).find(({ id }) => id === device);
  if (!listener || TTL <= 0) return;
  const agent = agentFor(listener.endpoint, context.installation.env);
  const urgency = message.urgent ? 'high' : 'normal';
  const answer = agent && (await postPush(context, agent, listener, JSON.stringify(message), { TTL, urgency }));
  const status = answer?.statusCode ?? 0;
  if (!answer || status === 404 || status === 410) return deleteDevice(context.sql, listener.account_id, device);
  if (status === 429) throw new RetryLater(retryAfterMs(answer.headers['retry-after'] ?? null) || 1000);
  if (status >= 300) throw new Error(`The push service answered ${status}.`);
}
