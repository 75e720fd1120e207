import escapeHtml from 'escape-html';
import type { Site } from '#libs/config/site.ts';
import type { Contact } from '#libs/contracts/identity.ts';
import { writtenTime } from '#libs/time/written.ts';
import type { Appointment } from '../sql/appointments.ts';

export interface EventText {
  summary: string;
  location: string;
  description: string;
}

export const NO_TEXT: EventText = { summary: 'Cancelled', location: '', description: '' };

/** What a crew needs to know. Google shows a description as HTML, so it is escaped; the other fields are plain. */
export function eventText(appointment: Appointment, customer: Contact | undefined, site: Site): EventText {
  const { service, crew, address, address_flag, notes, answers, repeat, window_start, window_end } = appointment;
  const details = [
    ['Crew', crew],
    ['Service', service],
    ['Repeats', repeat?.replaceAll('_', ' ')],
    [
      'Promised to arrive',
      window_start && window_end && `${writtenTime(window_start, site)} to ${writtenTime(window_end, site)}`,
    ],
    ['Customer', customer?.name],
    ['Phone', customer?.phone],
    ['Address', address],
    ['Check the address', address_flag],
    ['Notes', notes],
    ...answers.map(({ question, answer }) => [question, answer]),
  ];
  const lines = details.filter(([, value]) => value).map(([label, value]) => `${label}: ${value}`);
  return {
    summary: customer ? `${service}: ${customer.name}` : service,
    location: address ?? '',
    description: escapeHtml(lines.join('\n')),
  };
}
