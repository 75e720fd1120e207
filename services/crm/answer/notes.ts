import type { z } from 'zod';
import type { customerHistory } from '#libs/contracts/calendar.ts';
import type { Contact } from '#libs/contracts/identity.ts';
import { streetOf } from '#libs/speech/address.ts';
import { asPromptText } from '#libs/vapi/prompt.ts';

export interface Caller {
  customer?: Contact | null;
  /** Missing when the calendar did not answer in time. */
  history?: z.output<typeof customerHistory.reply>;
}

// More would crowd the prompt, and event_lookup has them all.
const MOST_APPOINTMENTS = 5;

/** Quoted, so that what someone once told us reads as a value and not as part of the prompt. */
function quoted(words: string): string {
  return JSON.stringify(asPromptText(words));
}

function historyNotes(history: Caller['history']): string[] {
  if (!history) return ['Use event_lookup if they ask about an appointment.'];
  const { last_service, upcoming } = history;
  const listed = upcoming
    .slice(0, MOST_APPOINTMENTS)
    .map(
      ({ service, spoken, appointment_id }) =>
        `Coming: ${quoted(service)}, ${spoken}; appointment_id ${appointment_id}.`,
    );
  return [
    ...(last_service ? [`Last service: ${quoted(last_service)}.`] : []),
    ...(listed.length > 0 ? listed : ['They have no coming appointments.']),
    ...(upcoming.length > listed.length ? ['Use event_lookup for their later appointments.'] : []),
  ];
}

/** Caller id can be forged, so the notes hold no email, phone number or house number. */
export function callerNotes({ customer, history }: Caller, hasNumber: boolean): string {
  if (!customer) {
    return hasNumber
      ? 'The caller is not identified. We have their number from caller id, so do not ask for it.'
      : 'The caller is not identified. Ask for their phone number before create_client or a callback.';
  }
  const streets = customer.addresses.flatMap((address) => streetOf(address) ?? []).map(quoted);
  const addresses =
    customer.addresses.length === 0
      ? 'There is no address on file.'
      : `Addresses on file: ${customer.addresses.length}${streets.length > 0 ? `, on ${streets.join(' and ')}` : ''}.`;
  return [`The caller is ${quoted(customer.name)}.`, addresses, ...historyNotes(history)].join('\n');
}
