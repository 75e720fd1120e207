import { GiveUp, RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { findConsent } from '../sql/consents.ts';
import { findText, markSending, type NewText, saveOutcome } from '../sql/texts.ts';
import { recordConsent } from './consent.ts';
import { concernOf, teamStopped, textFailed } from './problems.ts';
import { hasStopped, quietUntil } from './rules.ts';
import { NotSent, OPTED_OUT, Twilio } from './twilio.ts';

export type Sender = (context: Context, text: NewText, urgent?: boolean) => Promise<void>;

// How long Twilio is given to list a text whose answer was lost, before it is taken for unsent.
const SETTLE_MS = 30_000;

async function mayText(context: Context, { kind, phone }: NewText): Promise<boolean> {
  const consent = await findConsent(context.sql, context.site.id, phone);
  if (kind !== 'notice') return consent?.text_ok ?? false;
  if (!hasStopped(consent)) return true;
  context.raise(teamStopped, { concerns: concernOf(context.site.id, phone) });
  return false;
}

async function recordRefusal(context: Context, text: NewText, { refusal, message }: NotSent): Promise<void> {
  const { key, phone, kind, call_id, customer_id } = text;
  if (refusal === OPTED_OUT) {
    const about = kind === 'notice' ? { call_id: undefined } : { call_id, customer_id };
    await recordConsent(context, { phone, text_ok: false, source: 'carrier', changed_at: context.now }, about);
  }
  await saveOutcome(context.sql, context.site.id, key, { status: refusal ? 'failed' : 'waiting', error: message });
  if (refusal && (refusal !== OPTED_OUT || kind === 'notice'))
    context.raise(textFailed, { why: message, concerns: concernOf(context.site.id, phone) });
}

/** Gives the one way that texts go out. It runs in a job with the text's key, so two tries never overlap. */
export function textSender({ env, publicUrl }: Runtime): Sender {
  return async (context, text, urgent = false) => {
    const { site, sql, now } = context;
    if (!site.twilio) throw new GiveUp('A text could not be sent, as the site file has no `twilio` section.');
    const twilio = new Twilio(site.twilio);

    const earlier = await findText(sql, site.id, text.key);
    if (earlier?.status === 'sending') {
      const sid = await twilio.findSent(earlier.phone, earlier.body, earlier.tried_at);
      if (sid) return saveOutcome(sql, site.id, text.key, { status: 'sent', sid });
      const unsettledMs = +earlier.tried_at + SETTLE_MS - +now;
      if (unsettledMs > 0) throw new RetryLater(unsettledMs);
    } else if (earlier && earlier.status !== 'waiting') return;

    if (!(await mayText(context, text))) return;
    const morning = urgent ? undefined : quietUntil(site.texts.quiet_hours, now, site.timezone);
    if (morning) throw new RetryLater(Math.max(+morning - +now, 1000));

    await markSending(sql, site.id, text, now);
    try {
      const sid = await twilio.send(text.phone, text.body, env.FOYER_PUBLIC_URL && `${publicUrl}/twilio/${site.id}`);
      await saveOutcome(sql, site.id, text.key, { status: 'sent', sid });
    } catch (error) {
      if (!(error instanceof NotSent)) throw error;
      await recordRefusal(context, text, error);
      if (!error.refusal) throw error;
    }
  };
}
