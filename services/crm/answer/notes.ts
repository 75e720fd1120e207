import type { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import type { customerHistory } from '#libs/contracts/calendar.ts';
import type { Contact } from '#libs/contracts/identity.ts';
import { asPromptText } from '#libs/vapi/prompt.ts';

export interface Caller {
  hasNumber: boolean;
  /** Missing where the prompt may not say who it is. */
  customer?: Contact;
  /** Their number is a customer's, whom the prompt may not name. */
  discreet?: boolean;
  /** Missing when the calendar did not answer in time. */
  history?: z.output<typeof customerHistory.reply>;
  /** The number's answer about texts, if it has given one. */
  textOk?: boolean;
}

// More would crowd the prompt, and event_lookup has them all.
const MOST_APPOINTMENTS = 3;

const CODE_FIRST = 'To tell or change an appointment, use verify_code first, with no lookup. Booking needs no code.';

/** Quoted, so that what someone once told us reads as a value and not as part of the prompt. */
function quoted(words: string): string {
  return JSON.stringify(asPromptText(words));
}

function historyNotes(history: Caller['history']): string[] {
  if (!history) return ['Use event_lookup if they ask about an appointment.'];
  const { last_service, last_staff, upcoming } = history;
  const listed = upcoming
    .slice(0, MOST_APPOINTMENTS)
    .map(({ service, spoken, appointment_id, for: whom, staff, repeat }) => {
      const details = [
        quoted(service),
        whom && `for ${quoted(whom)}`,
        staff && `with ${quoted(staff)}`,
        spoken,
        repeat,
      ].filter(Boolean);
      return `Coming: ${details.join(', ')}; appointment_id ${appointment_id}.`;
    });
  const withWhom = last_staff ? ` with ${quoted(last_staff)}` : '';
  return [
    ...(last_service ? [`Last service: ${quoted(last_service)}${withWhom}.`] : []),
    ...(listed.length > 0 ? listed : ['They have no coming appointments.']),
    ...(upcoming.length > listed.length ? ['event_lookup has more.'] : []),
  ];
}

function identityNotes({ hasNumber, customer, discreet, history }: Caller): string[] {
  if (discreet) return ['Their number is on file, so do not ask for it or use client_lookup.'];
  if (!customer) {
    return hasNumber
      ? ['The caller is not identified. We have their number, so do not ask for it.']
      : ['The caller is not identified. Ask for their phone number before a booking or a callback.'];
  }
  const { name, addresses } = customer;
  return [`The caller is ${quoted(name)}. Addresses on file: ${addresses.length}.`, ...historyNotes(history)];
}

/** Caller id can be forged, so the notes hold no email, phone number or street. */
export function callerNotes({ twilio, texts, reception }: Site, caller: Caller): string {
  const asksAboutTexts = twilio && (texts.confirmations || texts.reminders) && caller.textOk === undefined;
  const aboutTexts = asksAboutTexts ? 'Before booking, ask if we may text them, for text_ok.' : 'Do not offer texts.';
  const aboutCodes = reception?.identity === 'code' && !caller.customer ? [CODE_FIRST] : [];
  return [...identityNotes(caller), ...aboutCodes, aboutTexts].join('\n');
}
