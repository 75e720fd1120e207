import type { Context } from '#libs/service/context.ts';
import { spokenTime } from '#libs/speech/spoken-time.ts';
import { isoWithOffset, MINUTE_MS } from '#libs/time/zone.ts';
import { findOffers, insteadOf } from '../offers.ts';
import type { Job } from '../rules.ts';
import { searchFor } from '../situation.ts';
import { slotIdsOf } from '../slot-ids.ts';
import type { Appointment } from '../sql/appointments.ts';

export interface SpokenSlot {
  slot_id: string;
  start_time: string;
  end_time: string;
  spoken: string;
}

export interface SpokenAppointment {
  appointment_id: string;
  service: string;
  start_time: string;
  spoken: string;
}

export const OFFER_CALLBACK = 'Offer to have someone call back, and use request_callback if they agree.';

export function speakAppointment({ id, service, start_time, end_time }: Appointment, zone: string): SpokenAppointment {
  const spoken = spokenTime(start_time, end_time, zone);
  return { appointment_id: id, service, start_time: isoWithOffset(start_time, zone), spoken };
}

export async function speakSlots(context: Context, job: Job, starts: number[]): Promise<SpokenSlot[]> {
  const ids = await slotIdsOf(context);
  const zone = context.site.timezone;
  return starts.map((at) => {
    const [start, end] = [new Date(at), new Date(at + job.duration * MINUTE_MS)];
    return {
      slot_id: ids.issue(job.service, at, job.moving?.id),
      start_time: isoWithOffset(start, zone),
      end_time: isoWithOffset(end, zone),
      spoken: spokenTime(start, end, zone),
    };
  });
}

/** The answer when a time has gone. It carries others, which saves the caller a turn. */
export async function taken(
  context: Context,
  job: Job,
  start: number,
): Promise<{ status: 'taken'; slots: SpokenSlot[]; instruction: string }> {
  const { starts } = await findOffers(searchFor(context, job), insteadOf(start, context.site.timezone));
  const outcome = job.moving ? 'their appointment stays as it was' : 'nothing was booked';
  const next = starts.length > 0 ? 'Offer the first two of these instead.' : OFFER_CALLBACK;
  const instruction = `Apologise: that time is no longer free, so ${outcome}. ${next}`;
  return { status: 'taken', slots: await speakSlots(context, job, starts), instruction };
}
