import type { Context } from '#libs/service/context.ts';
import { contactOf, isErased } from '#libs/service/people.ts';
import type { BookingChange } from './booking-change.ts';
import { bookingNotice, raiseOnce } from './notices/raise.ts';
import { recordConsent } from './texts/consent.ts';
import { planTexts } from './texts/customers.ts';

/** Keeps the caller's answer about texts, plans their texts, and tells the owner. */
export async function followBooking(context: Context, fact: BookingChange): Promise<void> {
  const { site } = context;
  const { call_id, customer_id, data } = fact;
  const text_ok = fact.type === 'appointment.booked' ? fact.data.text_ok : undefined;
  const tellOwner = site.owner_notices?.bookings && data.source !== 'import';
  if (data.source === 'erasure' || !(site.twilio || tellOwner || text_ok !== undefined)) return;
  if (await isErased(context, fact)) return;

  const customer = tellOwner || text_ok !== undefined ? await contactOf(context, customer_id) : undefined;
  if (text_ok !== undefined && customer?.phone) {
    const consent = { phone: customer.phone, text_ok, source: 'call', changed_at: new Date(fact.at) } as const;
    await recordConsent(context, consent, { call_id, customer_id });
  }
  await context.transaction(async (transaction) => {
    if (site.twilio) planTexts(context, transaction, fact);
    if (tellOwner)
      await raiseOnce(context, transaction, fact.uid, bookingNotice(fact, customer, site), { customer_id });
  });
}
