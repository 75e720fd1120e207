import { Failure } from '#libs/contracts/failure.ts';
import type { RawReply, RawRequest } from '#libs/contracts/requests.ts';
import type { Context } from '#libs/service/context.ts';
import { saveReceipt } from '../sql/texts.ts';
import { recordConsent } from './consent.ts';
import { concernOf, textFailed } from './problems.ts';
import { takeReply } from './replies.ts';
import { OPTED_OUT, Twilio } from './twilio.ts';

type Form = Record<string, string | undefined>;

// Twilio itself confirms STOP and START.
const SAY_NOTHING: RawReply = { headers: { 'content-type': 'text/xml' }, body: '<Response/>' };

async function takeReceipt(context: Context, { To, MessageSid: sid, MessageStatus, ErrorCode }: Form): Promise<void> {
  const { sql, site, now } = context;
  if (MessageStatus === 'delivered') await saveReceipt(sql, site.id, { sid, status: 'delivered' });
  if (MessageStatus !== 'failed' && MessageStatus !== 'undelivered') return;
  const optedOut = Number(ErrorCode) === OPTED_OUT;
  if (optedOut && To) await recordConsent(context, { phone: To, text_ok: false, source: 'carrier', changed_at: now });
  const error = `Twilio could not deliver it, with error ${ErrorCode}.`;
  if ((await saveReceipt(sql, site.id, { sid, status: 'failed', error })) && !optedOut) {
    context.raise(textFailed, { why: error, concerns: concernOf(site.id, To ?? '') });
  }
}

export async function receiveFromTwilio(context: Context, { url, headers, body }: RawRequest): Promise<RawReply> {
  const { twilio } = context.site;
  if (!twilio) throw new Failure('not_found', 'This site has no `twilio` section.');
  const fields = new URLSearchParams(body);
  if (!new Twilio(twilio).isSigned(url, fields, headers['x-twilio-signature'] ?? '')) {
    throw new Failure('unauthorized', 'The signature is wrong. Check twilio.auth_token and FOYER_PUBLIC_URL.');
  }
  const form: Form = Object.fromEntries(fields);
  await (form.MessageStatus && form.MessageStatus !== 'received' ? takeReceipt : takeReply)(context, form);
  return SAY_NOTHING;
}
