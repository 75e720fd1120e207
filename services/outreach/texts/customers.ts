import type { z } from 'zod';
import type { About } from '#libs/contracts/facts.ts';
import { instant } from '#libs/contracts/fields.ts';
import type { Contact } from '#libs/contracts/identity.ts';
import { PHRASES } from '#libs/language/languages.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { defineJob } from '#libs/service/jobs.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import {
  type BookingChange,
  hasBegun,
  type Occasion,
  occasion,
  occasionOf,
  sentencesOf,
  updateOn,
} from '../booking-change.ts';
import { latestYes, type StoredConsent } from '../sql/consents.ts';
import { addLateReminder, hasRemindersAfter, takeRemindersAfter } from '../sql/late-reminders.ts';
import { lastTextAbout } from '../sql/texts.ts';
import { reminderTime } from './rules.ts';
import { sendText } from './send.ts';

/** One with a start time, such as a reminder, holds only while the appointment has that time. */
const planned = occasion.extend({ start_time: instant.optional() });
export const textCustomerJob = defineJob('text_customer', planned, { task: 'Texting a customer' });

// A change this soon after a text waits, and is folded with any that follow it.
const FOLD_MS = 2 * MINUTE_MS;

function reminderKey(id: string, start: Date): string {
  return `reminder/${id}/${start.toISOString()}`;
}

function planReminder(
  { site }: Context,
  transaction: Transaction,
  { appointment_id, booked_by, start_time }: Omit<Occasion, 'occasion'> & { start_time: Date },
  about: About,
): void {
  const at = reminderTime(start_time, site.texts.remind_at, site.timezone);
  const reminder = { occasion: 'reminder', appointment_id, booked_by, start_time } as const;
  transaction.schedule(textCustomerJob, reminderKey(appointment_id, start_time), reminder, { at, ...about });
}

/** Nothing is ever unplanned, as facts come in any order: each text is checked against the calendar when it is due. */
export function planTexts(context: Context, transaction: Transaction, fact: BookingChange): void {
  const { texts, timezone } = context.site;
  const { id, customer_id, data } = fact;
  const change = occasionOf(fact);
  if (texts.confirmations && data.source !== 'import' && !data.quiet) {
    transaction.schedule(textCustomerJob, `change/${id}`, change, { customer_id });
  }
  const isInTime = reminderTime(data.start_time, texts.remind_at, timezone) > new Date(fact.at);
  if (texts.reminders && change.occasion !== 'cancelled' && isInTime) {
    planReminder(context, transaction, { ...change, start_time: data.start_time }, { customer_id });
  }
}

/** Plans again the reminders that were missed only because the clock had jumped ahead. */
export async function replanReminders(context: Context): Promise<void> {
  const { site, now } = context;
  if (!(await hasRemindersAfter(context.sql, site.id, now))) return;
  await context.transaction(async (transaction) => {
    for (const { call_id, customer_id, ...late } of await takeRemindersAfter(transaction.sql, site.id, now)) {
      planReminder(context, transaction, late, {
        call_id: call_id ?? undefined,
        customer_id: customer_id ?? undefined,
      });
    }
  });
}

/** A number that was only spoken may be anybody's, even if its holder has agreed to texts about their own bookings. */
function isUnproven({ phone, source, replied, customer_id }: StoredConsent, customer: Contact): boolean {
  const isAnothers = customer.unverified_phones.includes(phone) && customer_id !== customer.id;
  return !replied && (source === 'spoken' || isAnothers);
}

export async function textCustomer(context: Context, job: z.output<typeof planned>): Promise<void> {
  const { site, sql, now, callId: call_id } = context;
  const { appointment_id, start_time } = job;
  const isReminder = job.occasion === 'reminder';
  if (!site.twilio || !(isReminder ? site.texts.reminders : site.texts.confirmations)) return;
  const update = await updateOn(context, job);
  if (!update) return;
  const { appointment, customer, news } = update;
  if (start_time && (+start_time !== +appointment.start_time || update.occasion !== job.occasion)) return;
  const about = { call_id, customer_id: customer.id };
  if (hasBegun(appointment, now)) {
    if (isReminder && appointment.status === 'booked') {
      await addLateReminder(sql, site.id, { appointment_id, start_time: appointment.start_time, ...about });
    }
    return;
  }
  const consent = await latestYes(sql, site.id, customer.phones, call_id);
  if (!consent) return;

  const kind = update.occasion;
  const key = isReminder
    ? reminderKey(appointment_id, appointment.start_time)
    : `${kind}/${appointment_id}/${appointment.revision}`;
  const last = isReminder ? undefined : await lastTextAbout(sql, site.id, appointment_id, key);
  if (last?.news === news) return;
  const sinceMs = last ? +now - +last.tried_at : FOLD_MS;
  if (Math.abs(sinceMs) < FOLD_MS) throw new RetryLater(FOLD_MS - sinceMs);

  const unproven = isUnproven(consent, customer);
  const { optIn, optOut } = PHRASES[update.language].written;
  const body = [`${site.name}:`, ...sentencesOf(update, site), unproven ? optIn : optOut].join(' ');
  const told = isReminder ? {} : { appointment_id, news };
  await sendText(context, { key, kind, phone: consent.phone, body, ...told, ...about }, { unproven });
}
