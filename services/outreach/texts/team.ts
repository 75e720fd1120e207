import { z } from 'zod';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import type { RaisedNotice } from '#libs/service/notice.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { shorten } from '#libs/text/shorten.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { addPage, pagerOfCall, pagesAround } from '../sql/pages.ts';
import { pagesHeld } from './problems.ts';
import { sendText } from './send.ts';
import { LONGEST_TEXT } from './twilio.ts';

const queued = z.object({
  key: z.string(),
  phone: z.string(),
  body: z.string(),
  /** It does not wait for quiet hours to end. */
  urgent: z.boolean(),
  customer_id: z.string().optional(),
});
export const textTeamJob = defineJob('text_team', queued, { task: 'Texting the team' });

// In an hour, with urgent pages counted apart from the rest. An honest caller causes a new, an updated and an overdue one.
const PAGES_A_CALLER = 3;
const PAGES_WITHOUT_CALLER_ID = 4;
const DIGEST_MS = 5 * MINUTE_MS;

/** Whatever a phone would underline: a scheme, a domain or an IP address. */
const LINK = /:\/\/|[\p{L}\d][.。．]\p{L}{2}|\d\.\d+\.\d+\.\d/u;

/** A link in a text from the business's own number would be trusted, and any caller can dictate one. */
function withoutLinks(text: string): string {
  return text.replace(/\S+/g, (word) => (LINK.test(word) ? '[link removed]' : word));
}

/** Counts a notice against its caller. One from a new caller who has no caller id may be put off, but is never dropped. */
async function judgePage(
  { site }: Context,
  { sql }: Transaction,
  notice: RaisedNotice,
): Promise<'send' | 'digest' | 'drop'> {
  const { uid, at, call_id, customer_id, data } = notice;
  const caller = data.caller_id ?? data.phone;
  if (!caller) return 'send';
  await sql.lock(`pages/${site.id}`);
  // A notice that a job raises later, such as an overdue one, is its call's too.
  const pager = (await pagerOfCall(sql, site.id, call_id)) ?? { caller, has_caller_id: !!data.caller_id };
  const page = { ...pager, notice: uid, urgent: data.urgent, call_id, customer_id, raised_at: new Date(at) };
  const others = await pagesAround(sql, site.id, page);
  const own = others.filter((other) => other.caller === pager.caller).length;
  const anonymous = pager.has_caller_id ? 0 : others.filter((other) => !other.has_caller_id).length;
  const isAllowed = own < PAGES_A_CALLER && anonymous < PAGES_WITHOUT_CALLER_ID;
  await addPage(sql, site.id, { ...page, texted: isAllowed && data.channels.sms.length > 0 });
  if (isAllowed) return 'send';
  return own === 0 ? 'digest' : 'drop';
}

export async function queueTeamTexts(context: Context, transaction: Transaction, notice: RaisedNotice): Promise<void> {
  const { site, now } = context;
  const { uid, customer_id, data } = notice;
  const verdict = await judgePage(context, transaction, notice);
  if (data.channels.sms.length === 0) return;
  if (verdict !== 'send') transaction.raise(pagesHeld, { until: new Date(+now + DAY_MS) });
  const from = `${data.urgent ? 'URGENT ' : ''}${site.name}`;
  const urgent = data.urgent || !!data.at_once;
  for (const phone of data.channels.sms) {
    if (verdict === 'send') {
      const key = `notice/${uid}/${phone}`;
      const body = shorten(`${from}: ${withoutLinks(`${data.title}\n${data.text}`)}`.trim(), LONGEST_TEXT);
      transaction.schedule(textTeamJob, key, { key, phone, body, urgent, customer_id }, { customer_id });
    } else if (verdict === 'digest') {
      const at = new Date(Math.ceil(+now / DIGEST_MS) * DIGEST_MS);
      const key = `digest/${+at}/${data.urgent}/${phone}`;
      const body = `${from}: More people with no caller id are waiting to hear from you. Open Foyer to see them.`;
      transaction.schedule(textTeamJob, key, { key, phone, body, urgent }, { at, call_id: undefined });
    }
  }
}

export function textTeam(context: Context, { urgent, ...text }: z.infer<typeof queued>): Promise<void> {
  return sendText(context, { ...text, kind: 'notice', call_id: context.callId }, { atOnce: urgent });
}
