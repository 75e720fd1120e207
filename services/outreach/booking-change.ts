import { parsePhoneNumberFromString } from 'libphonenumber-js/min';
import { z } from 'zod';
import { nameIn } from '#libs/config/fields.ts';
import type { Site } from '#libs/config/site.ts';
import { appointmentState } from '#libs/contracts/calendar.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import type { Contact } from '#libs/contracts/identity.ts';
import type { bookingFeed } from '#libs/contracts/outreach.ts';
import { type Language, languageAt, PHRASES } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import { contactOf } from '#libs/service/people.ts';
import { REPEATS } from '#libs/time/repeats.ts';
import { writtenTime } from '#libs/time/written.ts';

export type BookingChange = FactOf<(typeof bookingFeed.types)[number]>;
export type Appointment = NonNullable<z.output<typeof appointmentState.reply>['appointment']>;

const CHANGES = {
  'appointment.booked': 'booked',
  'appointment.moved': 'moved',
  'appointment.cancelled': 'cancelled',
} as const;

export function changeOf({ type }: BookingChange): (typeof CHANGES)[BookingChange['type']] {
  return CHANGES[type];
}

/** A reason to write to a customer. What is written follows from the calendar at that time. */
export const occasion = z.object({
  occasion: z.enum(['booked', 'moved', 'cancelled', 'reminder']),
  appointment_id: z.string(),
  /** The change was to this visit and all that follow. */
  repeat: z.enum(REPEATS).optional(),
  /** Somebody else booked it, and may be the one who reads this. */
  booked_by: z.string().optional(),
});
export type Occasion = z.infer<typeof occasion>;

export function occasionOf(fact: BookingChange): Occasion {
  return {
    occasion: changeOf(fact),
    appointment_id: fact.id,
    repeat: fact.data.repeat,
    booked_by: fact.data.booked_by,
  };
}

/** What a customer is to be told. */
export interface Update extends Occasion {
  appointment: Appointment;
  customer: Contact;
  language: Language;
  /** The same for two updates that say the same. */
  news: string;
}

/** Facts come in any order and quick changes fold into one, so an update tells how the appointment stands now. */
export async function updateOn(context: Context, planned: Occasion): Promise<Update | undefined> {
  const { appointment } = await context.ask(appointmentState, { id: planned.appointment_id });
  const isCancelled = appointment?.status === 'cancelled';
  if (!appointment || (isCancelled && planned.occasion === 'reminder')) return undefined;
  const customer = await contactOf(context, appointment.customer_id);
  if (!customer) return undefined;
  const standing = planned.occasion === 'cancelled' ? 'booked' : planned.occasion;
  return {
    ...planned,
    occasion: isCancelled ? 'cancelled' : standing,
    appointment,
    customer,
    language: languageAt(context.site, customer.language),
    news: `${isCancelled ? 'cancelled' : (appointment.window?.start ?? appointment.start_time).toISOString()} ${planned.repeat ?? ''} ${appointment.staff ?? ''}`,
  };
}

/** Whether it is too late to tell. */
export function hasBegun({ start_time, window, status }: Appointment, now: Date): boolean {
  return (window?.end ?? start_time) <= now || (status !== 'booked' && status !== 'cancelled');
}

/** The time that the customer was promised. */
export function writtenWhen(
  { start_time, window }: Pick<Appointment, 'start_time' | 'window'>,
  site: Site,
  language: Language,
): string {
  if (!window) return writtenTime(start_time, site, language);
  const clock = (moment: Date): string => writtenTime(moment, site, language, 'clock');
  return PHRASES[language].written.window(
    writtenTime(window.start, site, language, 'day'),
    clock(window.start),
    clock(window.end),
  );
}

export function writtenService({ service }: Appointment, site: Site, language: Language): string {
  return nameIn(site.reception?.services.find(({ name }) => name === service) ?? { name: service }, language);
}

/** The news, and then what else the customer needs to know. */
export function sentencesOf(
  { occasion, repeat, booked_by, appointment, customer, language }: Update,
  site: Site,
): [string, ...string[]] {
  const words = PHRASES[language].written;
  let service = writtenService(appointment, site, language);
  if (appointment.staff) service = words.with(service, appointment.staff);
  // The name came from a caller, so only its letters are written.
  if (booked_by) service = words.for(service, /[\p{L}'-]+/u.exec(customer.name)?.[0] ?? '');
  // Some languages end a time with a full stop of its own.
  const news = words[occasion](service, writtenWhen(appointment, site, language)).replace(/\.\.$/, '.');
  const office = parsePhoneNumberFromString(site.office_phone ?? '')?.formatNational();
  if (occasion === 'cancelled') return [news, ...(repeat ? [words.laterCancelled] : []), words.toRebook(office)];
  return [news, ...(repeat ? [words.repeats[repeat]] : []), words.toChange(office)];
}
