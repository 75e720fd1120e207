import { bookEvent, checkAvailability } from '#libs/contracts/calendar.ts';
import type { Report } from '#libs/contracts/call.ts';
import type { CallOutcome, CallResult } from '#libs/contracts/crm.ts';
import { type Ending, endingOf } from '#libs/vapi/ending.ts';
import type { DeskWork } from '../sql/calls.ts';

const BOOKING_TOOLS = [checkAvailability.verb, bookEvent.verb];

export interface Change {
  appointment_id: string;
  change: 'booked' | 'rescheduled' | 'cancelled';
}

/** What the call left in the calendar: a booking that was then moved is a booking, and then cancelled is not. */
export function calendarOutcomes(changes: Change[]): CallOutcome[] {
  const net = new Map<string, Change['change']>();
  for (const { appointment_id, change } of changes) {
    if (change !== 'rescheduled' || !net.has(appointment_id)) net.set(appointment_id, change);
  }
  const left = new Set(net.values());
  return (['booked', 'rescheduled', 'cancelled'] as const).filter((change) => left.has(change));
}

/** A warm transfer that reaches somebody always ends the call as forwarded. After a blind one, Vapi may say anything. */
export function wasTransferMissed({ transfer }: DeskWork, ending: Ending): boolean {
  return !!transfer && (ending === 'transfer_unanswered' || (transfer === 'warm' && ending !== 'forwarded'));
}

/** The tools show it for certain. The model's category catches a caller who never got as far as a time. */
function wantedWork({ call, line, outputs, tool_calls }: Report, desk: DeskWork): boolean {
  if (line !== 'reception' || call.outbound || outputs.category === 'spam') return false;
  const used = [...desk.tools, ...tool_calls.map(({ name }) => name)];
  return outputs.category === 'booking' || used.some((name) => BOOKING_TOOLS.includes(name));
}

/** `decided` is what the calendar or the door did. Nothing that a model said about the call changes its `outcome`. */
export function resultsOf(
  report: Report,
  decided: CallOutcome[],
  desk: DeskWork,
): { outcome: CallOutcome; besides: CallResult[] } {
  const ending = endingOf(report);
  const outcomes = new Set(decided);
  if (desk.blocked) outcomes.add('blocked');
  if (desk.promised) outcomes.add('callback_promised');
  if (ending === 'forwarded' || (desk.transfer && !wasTransferMissed(desk, ending))) outcomes.add('transferred');
  const [outcome = 'no_action', ...others] = outcomes;
  const besides: CallResult[] = others;
  if (desk.left_message) besides.push('message');
  if (outcome === 'no_action' && wantedWork(report, desk)) besides.push('lead');
  return { outcome, besides };
}
