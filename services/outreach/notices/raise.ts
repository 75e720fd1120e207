import type { Site } from '#libs/config/site.ts';
import type { About } from '#libs/contracts/facts.ts';
import type { Contact } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import type { Notice } from '#libs/service/notice.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { writtenTime } from '#libs/time/written.ts';
import { type BookingChange, changeOf } from '../booking-change.ts';
import { markRaised } from '../sql/raised-notices.ts';

const TITLES = { booked: 'New booking', moved: 'Booking moved', cancelled: 'Booking cancelled' };

export function bookingNotice(fact: BookingChange, customer: Contact | undefined, site: Site): Notice {
  const change = changeOf(fact);
  const when = `${change === 'moved' ? 'Now ' : ''}${writtenTime(fact.data.start_time, site)}`;
  const who = customer ? `\n${customer.name}${customer.phone ? `, ${customer.phone}` : ''}` : '';
  return { to: ['owner'], topic: 'bookings', title: `${TITLES[change]}: ${fact.data.service}`, text: when + who };
}

/** Sends a notice to the owner's channels, unless one with this key has gone. */
export async function raiseOnce(
  { site, now }: Context,
  transaction: Transaction,
  key: string,
  notice: Notice,
  about?: About,
): Promise<void> {
  if (!(await markRaised(transaction.sql, site.id, key, now))) return;
  transaction.notify(notice, about);
}
