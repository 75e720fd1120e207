import type { FactOf } from '#libs/contracts/facts.ts';
import type { bookingFeed } from '#libs/contracts/outreach.ts';

export type BookingChange = FactOf<(typeof bookingFeed.types)[number]>;

const CHANGES = {
  'appointment.booked': 'booked',
  'appointment.moved': 'moved',
  'appointment.cancelled': 'cancelled',
} as const;

export function changeOf({ type }: BookingChange): (typeof CHANGES)[BookingChange['type']] {
  return CHANGES[type];
}
