import type { Site } from '#libs/config/site.ts';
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
  type Update,
  updateOn,
} from '../booking-change.ts';
import { choiceOf, lastEmailAbout } from '../sql/emails.ts';
import { type Email, sendEmail } from './send.ts';

export const emailCustomerJob = defineJob('email_customer', occasion, { task: 'Emailing a customer' });

export function planEmail(transaction: Transaction, fact: BookingChange): void {
  transaction.schedule(emailCustomerJob, fact.id, occasionOf(fact), { customer_id: fact.customer_id });
}

/** A calendar replaces the event that has the same id and a lower sequence. */
async function invitation(
  site: Site,
  update: Update,
  from: string,
  to: string,
  now: Date,
): Promise<Email['icalEvent']> {
  const { default: ical, ICalCalendarMethod, ICalEventStatus } = await import('ical-generator');
  const { service, start_time, end_time, window, revision, status, address } = update.appointment;
  const isCancelled = status === 'cancelled';
  const method = isCancelled ? ICalCalendarMethod.CANCEL : ICalCalendarMethod.REQUEST;
  const calendar = ical({ prodId: '//Foyer//Appointments//EN', method });
  calendar.createEvent({
    id: `${update.appointment_id}@customer.foyer`,
    sequence: revision,
    stamp: now,
    status: isCancelled ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
    start: window?.start ?? start_time,
    end: window?.end ?? end_time,
    summary: `${site.name}: ${service}`,
    location: address,
    organizer: { name: site.name, email: from.replace(/.*<|>/g, '') },
    attendees: [{ email: to, rsvp: false }],
  });
  return { method, content: calendar.toString() };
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
    icalEvent: await invitation(site, update, site.email.from, customer.email, now),
  });
}
