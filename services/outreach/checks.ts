import type { Site } from '#libs/config/site.ts';
import { type SmtpError, withSmtp } from './email/smtp.ts';
import { Twilio } from './texts/twilio.ts';

/** Reads the account and its number without texting. Gives a description, or throws an error that names the fix. */
export async function checkTwilio(site: Site): Promise<string> {
  if (!site.twilio) return 'not set up';
  const { from, messaging_service_sid } = site.twilio;
  const twilio = new Twilio(site.twilio);
  const { friendly_name, status, type } = await twilio.account();
  if (status !== 'active') throw new Error(`The Twilio account is ${status}. Reactivate it in Twilio's console.`);
  if (from && !(await twilio.textingNumber(from))) {
    throw new Error(`This account cannot text from ${from}. Put one of its SMS numbers in twilio.from.`);
  }
  const trial = type === 'Trial' ? '; a trial account texts only verified numbers' : '';
  return `account "${friendly_name}", sending from ${from ?? messaging_service_sid}${trial}`;
}

const SMTP_PATIENCE_MS = 10_000;

/** Importing a number into Vapi replaces its messaging webhook, and replies, STOP among them, then never arrive. */
export async function checkReplies({ id, twilio }: Site, publicUrl: string): Promise<string> {
  const wanted = `${publicUrl}/twilio/${id}`;
  const number = twilio?.from && (await new Twilio(twilio).textingNumber(twilio.from));
  if (!number) return `not checked; the Messaging Service must post incoming messages to ${wanted}`;
  if (number.sms_url?.split(/[?#]/)[0] === wanted && number.sms_method !== 'GET') return `replies come to ${wanted}`;
  const unless = twilio.messaging_service_sid ? ', and have the Messaging Service defer to it' : '';
  throw new Error(
    `Replies to ${twilio.from} do not come to Foyer. Importing a number into Vapi replaces its messaging webhook. In Twilio, set it to ${wanted}, by POST${unless}.`,
  );
}

/** Signs in to the mail server without sending anything. */
export async function checkEmail({ email }: Site): Promise<string> {
  if (!email) return 'not set up';
  await withSmtp(email, AbortSignal.timeout(SMTP_PATIENCE_MS)).catch(({ code, message }: SmtpError) => {
    const part = code === 'EAUTH' ? 'user and password' : 'host and port';
    throw new Error(`The mail server cannot be used (${message}). Check the ${part} in email.smtp_url.`);
  });
  return `the mail server answers, for ${email.from}`;
}
