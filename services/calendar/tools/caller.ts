import type { Acting } from '#libs/contracts/identity.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import type { Appointment } from '../sql/appointments.ts';

export const LOOK_IT_UP =
  "The caller has no such coming appointment. Use event_lookup, with `name` if it is another's.";

export function notFound({ phrases }: ToolContext): { status: 'not_found'; say: string; instruction: string } {
  return { status: 'not_found', say: phrases.booking.notFound, instruction: LOOK_IT_UP };
}

/** An appointment that is theirs, or that they booked. Anyone else's is the same as none. */
export function ownedBy(
  { customer_ids }: Pick<Acting, 'customer_ids'>,
  appointment: Appointment | undefined,
): Appointment | undefined {
  const isTheirs = customer_ids.some((id) => id === appointment?.customer_id || id === appointment?.booked_by);
  return isTheirs ? appointment : undefined;
}
