import { GiveUp, RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { isOrdinaryNumber } from '#libs/speech/ordinary-number.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { claimOnlyText, findConsent } from '../sql/consents.ts';
import { isHeld } from '../sql/replies.ts';
import { findText, type NewText, saveOutcome, saveText } from '../sql/texts.ts';
import { recordConsent } from './consent.ts';
import { concernOf, teamStopped, textFailed } from './problems.ts';
import { hasStopped, quietUntil } from './rules.ts';
import { NotSent, OPTED_OUT, Twilio } from './twilio.ts';

interface Manner {
  /** It does not wait for quiet hours to end. */
  atOnce?: boolean;
  /** The number may be anybody's, so it gets this text only if it has had no other. */
  unproven?: boolean;
}

// How long Twilio is given to list a text whose answer was lost, before it is taken for unsent.
const SETTLE_MS = 30_000;

/** Why a number may not get a kind of text, in words for the owner. */
export async function refusalOf(
  { sql, site }: Context,
  { kind, phone }: Pick<NewText, 'kind' | 'phone'>,
): Promise<string | undefined> {
  const consent = await findConsent(sql, site.id, phone);
  if (hasStopped(consent)) return 'This number has opted out of texts. Only a reply of START from it can undo that.';
  // The team's numbers come from the settings, and not from a caller.
  if (kind === 'notice') return undefined;
  if (!(await isOrdinaryNumber(phone, site.country)))
    return "Texts go only to ordinary numbers in the site's own country.";
  const isAskedFor = kind === 'code' || kind === 'pass';
  return consent?.text_ok === false && !isAskedFor ? 'This number has said no to texts.' : undefined;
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

/** Logs a text and hands it to Twilio. `words` are sent in place of its body, where that is masked. */
export async function handToTwilio(context: Context, twilio: Twilio, text: NewText, words = text.body): Promise<void> {
  const { site, sql, now, publicUrl } = context;
  await saveText(sql, site.id, text, 'sending', now);
  try {
    const sid = await twilio.send(
      text.phone,
      words,
      context.installation.env.FOYER_PUBLIC_URL ? `${publicUrl}/twilio/${site.id}` : undefined,
    );
    await saveOutcome(sql, site.id, text.key, { status: 'sent', sid });
  } catch (error) {
    if (error instanceof NotSent) await recordRefusal(context, text, error);
    throw error;
  }
}

/** Sends a text once. It runs in a job of the text's own, so two tries never overlap. */
export async function sendText(context: Context, text: NewText, { atOnce, unproven }: Manner = {}): Promise<void> {
  const { site, sql, now } = context;
  const { key, kind, phone } = text;
  if (!site.twilio) throw new GiveUp('A text could not be sent, as the site file has no `twilio` section.');
  const twilio = new Twilio(site.twilio);

  const earlier = await findText(sql, site.id, key);
  if (earlier?.status === 'sending') {
    const sid = await twilio.findSent(earlier.phone, earlier.body, earlier.tried_at);
    if (sid) return saveOutcome(sql, site.id, key, { status: 'sent', sid });
    const unsettledMs = +earlier.tried_at + SETTLE_MS - +now;
    if (unsettledMs > 0) throw new RetryLater(Math.min(unsettledMs, SETTLE_MS));
  } else if (earlier && earlier.status !== 'waiting') return;

  const error = await refusalOf(context, text);
  if (error && kind === 'notice') context.raise(teamStopped, { concerns: concernOf(site.id, phone) });
  if (error) return saveOutcome(sql, site.id, key, { status: 'failed', error });
  if (kind !== 'notice' && (await isHeld(sql, site.id, phone))) throw new RetryLater(MINUTE_MS);
  const morning = atOnce ? undefined : quietUntil(site.texts.quiet_hours, now, site.timezone);
  if (morning) throw new RetryLater(Math.max(+morning - +now, 1000));
  if (unproven && !(await claimOnlyText(sql, site.id, phone, key))) return;

  await handToTwilio(context, twilio, text).catch((error) => {
    if (!(error instanceof NotSent && error.refusal)) throw error;
  });
}
