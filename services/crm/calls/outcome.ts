import type { CallOutcome } from '#libs/contracts/crm.ts';
import type { Ending } from '#libs/vapi/ending.ts';
import type { DeskWork } from '../sql/calls.ts';

export interface Change {
  appointment_id: string;
  change: 'booked' | 'rescheduled' | 'cancelled';
}

/** What the call left in the calendar: a booking that was then moved is a booking, and then cancelled is not. */
export function calendarOutcome(changes: Change[]): CallOutcome | undefined {
  const net = new Map<string, Change['change']>();
  for (const { appointment_id, change } of changes) {
    if (change !== 'rescheduled' || !net.has(appointment_id)) net.set(appointment_id, change);
  }
  const left = new Set(net.values());
  return (['booked', 'rescheduled', 'cancelled'] as const).find((change) => left.has(change));
}

/** `decided` is what the calendar or the door did. Nothing that a model said about the call counts. */
export function outcomeOf(decided: CallOutcome | undefined, desk: DeskWork, ending: Ending): CallOutcome {
  if (decided) return decided;
  if (desk.blocked) return 'blocked';
  if (desk.promised) return 'callback_promised';
  const transferred = ending === 'forwarded' || (desk.transferred && ending !== 'transfer_unanswered');
  return transferred ? 'transferred' : 'no_action';
}
