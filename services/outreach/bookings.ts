import type { Contact } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import { contactOf, isErased } from '#libs/service/people.ts';
import { isOrdinaryNumber } from '#libs/speech/ordinary-number.ts';
import type { BookingChange } from './booking-change.ts';
import { planEmail } from './email/customers.ts';
import { bookingNotice } from './notices/booking.ts';
import { audienceOf, raiseOnce } from './notices/raise.ts';
import { recordConsent } from './texts/consent.ts';
import { planTexts } from './texts/customers.ts';

/** A caller's answer about texts belongs to the number that was calling, or else to the one that they spoke. */
async function keepAnswer(context: Context, fact: BookingChange, customer: Contact | undefined): Promise<void> {
  if (fact.type !== 'appointment.booked' || !customer) return;
  const {
    text_ok,
    text_phone: phone = customer.phone,
    text_phone_spoken: isSpoken = customer.unverified_phones.includes(phone ?? ''),
  } = fact.data;
  if (text_ok === undefined || !phone || (isSpoken && !(await isOrdinaryNumber(phone, context.site.country)))) return;
  const consent = { phone, text_ok, source: isSpoken ? 'spoken' : 'call', changed_at: new Date(fact.at) } as const;
  await recordConsent(context, consent, { call_id: fact.call_id, customer_id: fact.customer_id });
}

/** Keeps the caller's answer about texts, plans what the customer is sent, and tells the owner. */
export async function followBooking(context: Context, fact: BookingChange): Promise<void> {
  const { site } = context;
  const { customer_id, data } = fact;
  if (data.source === 'erasure') return;
  const isNews = data.source !== 'import' && !data.quiet;
  const to = isNews ? await audienceOf(context, 'bookings') : undefined;
  const hasAnswer = 'text_ok' in data && data.text_ok !== undefined;
  if (!(site.twilio || site.email || to || hasAnswer) || (await isErased(context, fact))) return;

  const customer = to || hasAnswer ? await contactOf(context, customer_id) : undefined;
  await keepAnswer(context, fact, customer);
  const notice = to && { to, ...(await bookingNotice(context, fact, customer)) };
  await context.transaction(async (transaction) => {
    if (site.twilio) planTexts(context, transaction, fact);
    if (site.email?.confirmations && isNews) planEmail(transaction, fact);
    if (notice) await raiseOnce(context, transaction, fact.uid, notice, { customer_id });
  });
}
