import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { writtenPhone } from '#libs/config/written-phone.ts';
import { textAnswered } from '#libs/contracts/events/outreach.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { SentText } from '#libs/contracts/outreach.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { HOUR_MS } from '#libs/time/zone.ts';
import { findConsent } from '../sql/consents.ts';
import { markAllRead, repliesBefore } from '../sql/replies.ts';
import { findText, saveText } from '../sql/texts.ts';
import { refusalOf, sendText } from './send.ts';

const answer = z.object({ key: z.string(), at_once: z.boolean() });
export const answerJob = defineJob('text_answer', answer, { task: 'Sending your answer by text' });

/** Whoever answers has read what came from that number. */
export async function writeText(context: Context, request: { phone: string; body: string }): Promise<SentText> {
  const { site, sql, now } = context;
  if (!site.twilio) throw new Failure('conflict', 'Texts are not set up for this site.');
  const phone = writtenPhone(site, request.phone);
  const refusal = await refusalOf(context, { kind: 'answer', phone });
  if (refusal) throw new Failure('conflict', refusal);
  const consent = await findConsent(sql, site.id, phone);
  const [last] = await repliesBefore(sql, site.id, { phone, limit: 1 });
  if (!last && (!consent || (consent.source === 'spoken' && !consent.replied))) {
    throw new Failure('conflict', 'This number has neither written to you nor agreed to texts.');
  }
  const id = randomUUID();
  const about = { customer_id: consent?.customer_id ?? undefined };
  const text = { key: `answer/${id}`, kind: 'answer', phone, body: request.body, ...about } as const;
  // Someone who has just written is awake.
  const at_once = !!last && +now - +last.received_at < HOUR_MS;
  return context.transaction(async (transaction) => {
    await markAllRead(transaction.sql, site.id, phone, now);
    transaction.schedule(answerJob, id, { key: text.key, at_once }, about);
    transaction.emit(textAnswered, id, {}, about);
    return saveText(transaction.sql, site.id, text, 'waiting', now);
  });
}

export async function sendAnswer(context: Context, { key, at_once }: z.output<typeof answer>): Promise<void> {
  const text = await findText(context.sql, context.site.id, key);
  if (text) await sendText(context, { key, kind: 'answer', phone: text.phone, body: text.body }, { atOnce: at_once });
}
