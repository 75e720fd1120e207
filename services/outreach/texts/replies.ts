import { hash, randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { writtenPhone } from '#libs/config/written-phone.ts';
import { textReceived } from '#libs/contracts/events/outreach.ts';
import { existing } from '#libs/contracts/failure.ts';
import { storable } from '#libs/contracts/fields.ts';
import type { listReplies, TextReply } from '#libs/contracts/outreach.ts';
import { newestFirst, type Page } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { contactOf } from '#libs/service/people.ts';
import { DAY_MS, HOUR_MS } from '#libs/time/zone.ts';
import { findConsent, markReplied } from '../sql/consents.ts';
import { addReply, markRead, repliesBefore } from '../sql/replies.ts';
import { recordConsent } from './consent.ts';
import { concernOf, teamStopped } from './problems.ts';
import { isBareCommand, type Meaning, readReply } from './read-reply.ts';
import { LONGEST_TEXT } from './twilio.ts';

// From one number. Past it, only what may be an opt-out is kept.
const REPLIES_A_DAY = 50;
const LOOKUP_MS = 1000;

const TITLES = {
  stop: 'Opted out of texts',
  doubtful: 'A text that may be an opt-out',
  start: 'New text',
  plain: 'New text',
};

async function followMeaning(context: Context, phone: string, meaning: Meaning | null): Promise<void> {
  if (meaning !== 'stop' && meaning !== 'start') return;
  await recordConsent(context, { phone, text_ok: meaning === 'start', source: 'reply', changed_at: context.now });
  if (meaning === 'start') context.resolve(teamStopped, concernOf(context.site.id, phone));
}

/** Keeps a reply, acts on what it says about texts, and tells the owner of one that needs reading. */
export async function takeReply(context: Context, form: Record<string, string | undefined>): Promise<void> {
  const { site, sql, now } = context;
  const { From: phone, Body = '', OptOutType, MessageSid, NumMedia } = form;
  if (!phone) return;
  const body = storable(Body.slice(0, LONGEST_TEXT)).trim() || (Number(NumMedia) > 0 ? '(A picture or a file)' : '');
  const meaning = readReply(OptOutType ?? '') ?? readReply(body) ?? null;
  await followMeaning(context, phone, meaning);

  const earlier = await repliesBefore(sql, site.id, { phone, limit: REPLIES_A_DAY });
  const within = (ms: number): TextReply[] => earlier.filter(({ received_at }) => Math.abs(+now - +received_at) < ms);
  const isFlood = within(DAY_MS).length === REPLIES_A_DAY;
  const isNewDoubt = meaning === 'doubtful' && !earlier.some((each) => each.meaning === meaning && !each.read_at);
  if (!body || (isFlood && !isNewDoubt)) return;

  const customer_id = (await findConsent(sql, site.id, phone))?.customer_id ?? null;
  const customer = await contactOf(context.within(LOOKUP_MS), customer_id).catch(() => undefined);
  const id = MessageSid ? hash('sha1', MessageSid) : randomUUID();
  const needsReading = !isBareCommand(body);
  await context.transaction(async (transaction) => {
    const reply = { id, phone, body, meaning, customer_id, received_at: now, read_at: needsReading ? null : now };
    if (!(await addReply(transaction.sql, site.id, reply))) return;
    if (meaning !== 'doubtful') await markReplied(transaction.sql, site.id, phone);
    if (!needsReading) return;
    const about = { customer_id: customer_id ?? undefined };
    transaction.emit(textReceived, id, { phone, body, holds_texts: meaning === 'doubtful' || undefined }, about);
    // Several texts in a row are one notice.
    if (within(HOUR_MS).some(({ read_at }) => !read_at)) return;
    const text = `${customer?.name ?? 'Someone'}, ${phone}.\n${body}`;
    transaction.notify(
      { to: ['owner'], topic: 'inbox', page: 'inbox', title: TITLES[meaning ?? 'plain'], text, phone },
      about,
    );
  });
}

export function pageOfReplies(
  { sql, site }: Context,
  request: z.output<typeof listReplies.request>,
): Promise<Page<TextReply>> {
  const filter = { unread: request.unread, phone: request.phone && writtenPhone(site, request.phone) };
  return newestFirst('seq', request, (seq, limit) => repliesBefore(sql, site.id, { ...filter, seq, limit }));
}

export async function markReplyRead({ sql, site, now }: Context, { id }: { id: string }): Promise<TextReply> {
  return existing(await markRead(sql, site.id, id, now), 'reply');
}
