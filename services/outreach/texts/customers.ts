import { z } from 'zod';
import { appointmentState } from '#libs/contracts/calendar.ts';
import { instant } from '#libs/contracts/fields.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import { contactOf } from '#libs/service/people.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { type BookingChange, changeOf } from '../booking-change.ts';
import { type Occasion, reminderTime, stillHolds } from './rules.ts';
import type { Sender } from './send.ts';
import { customerText } from './wording.ts';

const planned = z.object({
  key: z.string(),
  occasion: z.enum(['booked', 'moved', 'cancelled', 'reminder']),
  appointment_id: z.string(),
  start_time: instant,
});
export const textCustomerJob = defineJob('text_customer', planned, { task: 'Texting a customer' });

/** Nothing is ever unplanned, as facts come in any order: each text is checked against the calendar when it is due. */
export function planTexts({ site }: Context, transaction: Transaction, fact: BookingChange): void {
  const { id, customer_id, data } = fact;
  const { start_time } = data;
  const plan = (occasion: Occasion, version: string | number, at?: Date): void => {
    const key = `${occasion}/${id}/${version}`;
    transaction.schedule(textCustomerJob, key, { key, occasion, appointment_id: id, start_time }, { at, customer_id });
  };
  const change = changeOf(fact);
  if (site.texts.confirmations && data.source !== 'import') plan(change, data.revision);
  const remindAt = reminderTime(start_time, site.texts.remind_at, site.timezone);
  if (site.texts.reminders && change !== 'cancelled' && remindAt > new Date(fact.at)) {
    plan('reminder', start_time.toISOString(), remindAt);
  }
}

export async function textCustomer(send: Sender, context: Context, text: z.output<typeof planned>): Promise<void> {
  const { site, now, callId } = context;
  const { key, occasion, start_time } = text;
  if (!site.twilio || !(occasion === 'reminder' ? site.texts.reminders : site.texts.confirmations)) return;
  const { appointment } = await context.ask(appointmentState, { id: text.appointment_id });
  if (!appointment || !stillHolds(occasion, start_time, appointment, now)) return;
  const customer = await contactOf(context, appointment.customer_id);
  if (!customer?.phone) return;
  const body = customerText(occasion, appointment.service, start_time, site);
  await send(context, { key, kind: occasion, phone: customer.phone, body, call_id: callId, customer_id: customer.id });
}
