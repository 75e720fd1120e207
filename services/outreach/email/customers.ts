import { PHRASES } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import {
  type BookingChange,
  hasBegun,
  type Occasion,
  occasion,
  occasionOf,
  sentencesOf,
  updateOn,
} from '../booking-change.ts';
import { choiceOf, lastEmailAbout } from '../sql/emails.ts';
import { invitationOf } from './invitation.ts';
import { sendEmail } from './send.ts';

export const emailCustomerJob = defineJob('email_customer', occasion, { task: 'Emailing a customer' });

export function planEmail(transaction: Transaction, fact: BookingChange): void {
  transaction.schedule(emailCustomerJob, fact.id, occasionOf(fact), { customer_id: fact.customer_id });
}

export async function emailCustomer(context: Context, planned: Occasion): Promise<void> {
  const { site, sql, now, publicUrl, callId } = context;
  const update = site.email?.confirmations && (await updateOn(context, planned));
  if (!site.email || !update || update.occasion === 'reminder' || hasBegun(update.appointment, now)) return;
  const { occasion: kind, appointment_id, appointment, customer, language, news } = update;
  if (!customer.email) return;
  const key = `${kind}/${appointment_id}/${appointment.revision}`;
  if ((await lastEmailAbout(sql, site.id, appointment_id, key))?.news === news) return;

  const sentences = sentencesOf(update, site);
  const subject = `${site.name}: ${sentences[0]}`;
  const logged = {
    key,
    kind,
    address: customer.email,
    subject,
    appointment_id,
    news,
    call_id: callId,
    customer_id: customer.id,
  };
  const { token, wanted, only_email } = await choiceOf(sql, site.id, logged, language);
  // An address that was only spoken may be anybody's, so it gets one email until its holder asks for more.
  const isUnproven = customer.email_spoken && !wanted;
  if (wanted === false || (isUnproven && only_email !== key)) return;

  const link = `${publicUrl}/emails/${site.id}/${token}`;
  const { confirmAt, unsubscribeAt } = PHRASES[language].written;
  await sendEmail(context, {
    ...logged,
    text: `${sentences.join(' ')}\n\n${site.name}\n\n${isUnproven ? confirmAt(link) : unsubscribeAt(link)}`,
    headers: { 'List-Unsubscribe': `<${link}>`, 'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click' },
    ...(await invitationOf(context, update, site.email.from, customer.email)),
  });
}
