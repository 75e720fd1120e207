import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { Failure } from '#libs/contracts/failure.ts';
import type { sendCode as sendCodeRpc } from '#libs/contracts/outreach.ts';
import { languageAt, PHRASES } from '#libs/language/languages.ts';
import { safeMessage } from '#libs/logging/log.ts';
import type { Context } from '#libs/service/context.ts';
import { sendEmail } from './email/send.ts';
import { handToTwilio, refusalOf } from './texts/send.ts';
import { Twilio } from './texts/twilio.ts';

interface Message {
  to: { phone: string } | { email: string };
  kind: 'code' | 'pass';
  /** For an email. It is logged, so it must not hold the secret. */
  subject: string;
  text: string;
  /** The part of the text that is never stored. */
  secret: string;
  customer_id?: string;
}

function unavailable(cause: unknown): never {
  throw new Failure('unavailable', `It could not be sent. ${safeMessage(cause)}`, { cause });
}

/** Sends a secret at any hour, in one try and with no job, so that nothing keeps it. A `Failure` says why not. */
export async function sendNow(
  context: Context,
  { to, kind, subject, text, secret, customer_id }: Message,
): Promise<void> {
  const { site, callId } = context;
  const logged = { key: `${kind}/${randomUUID()}`, kind, call_id: callId, customer_id };
  if ('email' in to) {
    if (!site.email) throw new Failure('conflict', 'Email is not set up for this site.');
    const isSent = await sendEmail(context, { ...logged, address: to.email, subject, text }).catch(unavailable);
    if (!isSent) throw new Failure('conflict', 'The mail server refused that address.');
    return;
  }
  if (!site.twilio) throw new Failure('conflict', 'Texts are not set up for this site.');
  const refusal = await refusalOf(context, { kind, ...to });
  if (refusal) throw new Failure('conflict', refusal);
  const masked = { ...logged, ...to, body: text.replaceAll(secret, '[hidden]') };
  await handToTwilio(context, new Twilio(site.twilio), masked, text).catch(unavailable);
}

export async function sendCode(
  context: Context,
  request: z.output<typeof sendCodeRpc.request>,
): Promise<{ sent: boolean }> {
  const { site } = context;
  const { to, code, language, customer_id } = request;
  const words = PHRASES[languageAt(site, language)].written;
  const message = { subject: words.codeSubject(site.name), text: words.code(site.name, code), secret: code };
  try {
    await sendNow(context, { to, kind: 'code', customer_id, ...message });
    return { sent: true };
  } catch (error) {
    if (error instanceof Failure) return { sent: false };
    throw error;
  }
}
