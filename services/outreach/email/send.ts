import { hash } from 'node:crypto';
import type { SendMailOptions } from 'nodemailer';
import type { SentEmail } from '#libs/contracts/outreach.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import { safeMessage } from '#libs/logging/log.ts';
import { GiveUp } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { emailsBefore, findEmail, type LoggedEmail, saveEmail } from '../sql/emails.ts';
import { handOver, type SmtpError, withSmtp } from './smtp.ts';

export interface Email extends LoggedEmail, Pick<SendMailOptions, 'headers' | 'icalEvent' | 'attachments'> {
  text: string;
}

const emailRefused = defineProblem(
  'email_refused',
  'The mail server refused an email. Check the address, or ring whoever it was for.',
);
const emailUnsure = defineProblem(
  'email_unsure',
  'An email was cut off as it was being sent. It may not have arrived, and was not sent again.',
);

// Kept for writing down how it went.
const SPARE_MS = 500;

/** Whether the server refused this one email for good, and not the connection or the sender. */
function isRefusal({ responseCode = 0, code, command }: SmtpError): boolean {
  return responseCode >= 500 && (code === 'EMESSAGE' || command === 'RCPT TO');
}

/**
 * Sends an email at most once, and gives whether the server took it. It throws if a later try may work.
 * SMTP cannot tell a repeat from a new message, so one that was cut off in its last moment is not sent again.
 */
export async function sendEmail(context: Context, email: Email): Promise<boolean> {
  const { site, sql, now } = context;
  if (!site.email) throw new GiveUp('An email could not be sent, as the site file has no `email` section.');
  const { from } = site.email;
  const { key, address, subject, text, headers, icalEvent, attachments, call_id } = email;
  const id = hash('sha1', `${site.id}/${key}`);
  const earlier = await findEmail(sql, site.id, key);
  if (earlier?.status === 'sending') context.raise(emailUnsure, { concerns: id, call_id });
  if (earlier && earlier.status !== 'waiting') return earlier.status === 'sent';

  const save = (status: SentEmail['status'], error?: string): Promise<void> =>
    saveEmail(sql, site.id, email, { status, error, tried_at: now });
  const messageId = `<${id}@${from.replace(/.*@|>/g, '')}>`;
  const mail = {
    from,
    to: { name: '', address },
    subject,
    text,
    icalEvent,
    attachments,
    messageId,
    headers: { 'Auto-Submitted': 'auto-generated', ...headers },
  };
  let isCommitted = false;
  async function committing(): Promise<void> {
    await save('sending');
    isCommitted = true;
  }
  try {
    const { signal } = context.within(context.deadline - Date.now() - SPARE_MS);
    await withSmtp(site.email, signal, (connection) => handOver(connection, mail, committing));
  } catch (error) {
    const cause = error as SmtpError;
    if (isRefusal(cause)) {
      await save('failed', safeMessage(cause));
      context.raise(emailRefused, { concerns: id, call_id, cause });
      return false;
    }
    if (!isCommitted || cause.responseCode) await save('waiting', safeMessage(cause));
    throw error;
  }
  await save('sent');
  return true;
}

export function pageOfEmails({ sql, site }: Context, paging: Paging): Promise<Page<SentEmail>> {
  return newestFirst('id', paging, (before, limit) => emailsBefore(sql, site.id, before, limit));
}
