import { hash } from 'node:crypto';
import { z } from 'zod';
import type { WebhookSettings, WebhookTopic } from '#libs/config/sections/outreach.ts';
import type { Site } from '#libs/config/site.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import type { webhookFeed } from '#libs/contracts/outreach.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { contactOf, isErased } from '#libs/service/people.ts';
import { HOUR_MS } from '#libs/time/zone.ts';
import { addDelivery, findDelivery, type StoredDelivery, saveAttempt } from '../sql/deliveries.ts';
import { type Answer, postEvent, type WebhookEvent } from './post.ts';

const webhookFailing = defineProblem(
  'webhook_failing',
  ({ name, state, result }: { name: string; state: string; result: string }) =>
    `A delivery to ${name} ${state} (${result}). Check that it is running; "foyer webhooks log" has more.`,
);

type News = FactOf<(typeof webhookFeed.types)[number]>;

export const deliverJob = defineJob('deliver_webhook', z.object({ id: z.string() }), { task: 'Sending a webhook' });

const TOPICS: Record<News['type'], WebhookTopic> = {
  'appointment.booked': 'bookings',
  'appointment.moved': 'bookings',
  'appointment.cancelled': 'bookings',
  'call.stored': 'calls',
  'callback.promised': 'callbacks',
  'callback.closed': 'callbacks',
  'approval.requested': 'door',
  'approval.settled': 'door',
  'visit.decided': 'door',
};

// About two minutes in: longer than a receiver takes to restart.
const ALERT_AT_ATTEMPT = 8;
const LONGEST_WAIT_MS = HOUR_MS;
const REMOVED: Answer = { delivered: false, result: 'no longer in the site file', gone: true };

export function webhookNamed({ webhooks }: Site, name: string): WebhookSettings | undefined {
  return Object.hasOwn(webhooks, name) ? webhooks[name] : undefined;
}

export async function queueDeliveries(context: Context, news: News): Promise<void> {
  const webhooks = Object.entries(context.site.webhooks).filter(([, { events }]) => events.includes(TOPICS[news.type]));
  const source = 'source' in news.data ? news.data.source : undefined;
  if (webhooks.length === 0 || source === 'import') return;
  // A receiver must hear that an erased customer's booking is off, but not whose it was.
  const about =
    source === 'erasure' ? { call_id: undefined, customer_id: undefined } : { customer_id: news.customer_id };
  const fact = { ...news, ...about };
  if (await isErased(context, fact)) return;
  await context.transaction(async (transaction) => {
    for (const [name] of webhooks) {
      const id = `msg_${hash('sha256', `${fact.uid}/${name}`).slice(0, 24)}`;
      if (await addDelivery(transaction.sql, id, name, fact, context.now)) {
        transaction.schedule(deliverJob, id, { id }, about);
      }
    }
  });
}

/** The customer is looked up for each attempt, so that the log holds no copy of them. */
async function eventOf(context: Context, delivery: StoredDelivery): Promise<WebhookEvent> {
  const contact = await contactOf(context, delivery.customer_id);
  const customer = contact ? { id: contact.id, name: contact.name, phone: contact.phone, email: contact.email } : null;
  const data = { site: context.site.id, ...delivery.data, call_id: delivery.call_id, customer };
  return { type: delivery.type, timestamp: delivery.occurred_at, data };
}

/** Retries by itself rather than by failing, as a delivery that runs out of tries belongs in its log, not parked. */
export async function deliver(context: Context, id: string, retryDelaysMs: number[]): Promise<void> {
  const { site, sql, now } = context;
  const delivery = await findDelivery(sql, site.id, id);
  if (delivery?.status !== 'pending') return;
  const webhook = webhookNamed(site, delivery.webhook);
  const answer = webhook ? await postEvent(webhook, id, await eventOf(context, delivery)) : REMOVED;
  const { delivered, result, gone, retryAfterMs = 0 } = answer;
  if (delivered) {
    context.resolve(webhookFailing, delivery.webhook);
    if (delivery.attempts > 0) context.resolve(webhookFailing, id);
    return saveAttempt(sql, site.id, id, { status: 'delivered', result, tried_at: now });
  }

  const delayMs = gone ? undefined : retryDelaysMs[delivery.attempts];
  const status = delayMs === undefined ? 'failed' : 'pending';
  await saveAttempt(sql, site.id, id, { status, result, tried_at: now });
  if (webhook && (status === 'failed' || delivery.attempts + 1 === ALERT_AT_ATTEMPT)) {
    const state = status === 'failed' ? 'has failed' : 'keeps failing';
    // A delivery that has failed for good is not mended by the next one's success.
    const concerns = status === 'failed' ? id : delivery.webhook;
    context.raise(webhookFailing, { name: delivery.webhook, state, result, concerns });
  }
  if (delayMs !== undefined) throw new RetryLater(Math.min(Math.max(delayMs, retryAfterMs), LONGEST_WAIT_MS));
}
