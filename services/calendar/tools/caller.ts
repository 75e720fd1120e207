import { type Contact, whoIsCalling } from '#libs/contracts/identity.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import type { Appointment } from '../sql/appointments.ts';

export const UNIDENTIFIED = {
  status: 'unidentified',
  instruction:
    'The caller is not identified yet. Use client_lookup if they are a customer, or create_client if they are new; then try again.',
} as const;

export const NOT_FOUND = {
  status: 'not_found',
  instruction: 'The caller has no such coming appointment. Use event_lookup to see theirs.',
} as const;

export async function callerOf(context: ToolContext): Promise<Contact | undefined> {
  return (await context.ask(whoIsCalling, { call: context.call })).customer ?? undefined;
}

/** Someone else's appointment is the same as none. */
export function ownedBy(caller: Contact, appointment: Appointment | undefined): Appointment | undefined {
  return appointment?.customer_id === caller.id ? appointment : undefined;
}
