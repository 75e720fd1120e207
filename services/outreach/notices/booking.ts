import { appointmentState } from '#libs/contracts/calendar.ts';
import type { Contact } from '#libs/contracts/identity.ts';
import { en } from '#libs/language/en.ts';
import type { Context } from '#libs/service/context.ts';
import type { Notice } from '#libs/service/notice.ts';
import { type BookingChange, changeOf, writtenWhen } from '../booking-change.ts';

const TITLES = { booked: 'New booking', moved: 'Booking moved', cancelled: 'Booking cancelled' };

export async function bookingNotice(
  context: Context,
  fact: BookingChange,
  customer: Contact | undefined,
): Promise<Omit<Notice, 'to'>> {
  const { id, data } = fact;
  const change = changeOf(fact);
  const { appointment } = await context.ask(appointmentState, { id });
  const lines = [
    `${change === 'moved' ? 'Now ' : ''}${writtenWhen(data, context.site, 'en')}`,
    data.repeat &&
      (change === 'cancelled' ? 'The visits after it are cancelled too.' : en.written.repeats[data.repeat]),
    customer && [customer.name, customer.phone].filter(Boolean).join(', '),
    appointment?.address,
    appointment?.notes,
  ];
  const title = `${TITLES[change]}: ${data.service}${data.by_name ? ` with ${data.crew}` : ''}`;
  return { topic: 'bookings', page: `schedule?open=${id}`, title, text: lines.filter(Boolean).join('\n') };
}
