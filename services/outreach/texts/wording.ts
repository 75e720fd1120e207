import { parsePhoneNumberFromString } from 'libphonenumber-js/min';
import type { Site } from '#libs/config/site.ts';
import { shorten } from '#libs/text/shorten.ts';
import { writtenTime } from '#libs/time/written.ts';
import type { Occasion } from './rules.ts';

// Twilio's limit.
const MAX_LENGTH = 1600;

/** It never asks for a reply other than STOP: carriers take CANCEL for an opt-out. */
export function customerText(occasion: Occasion, service: string, start: Date, site: Site): string {
  const when = writtenTime(start, site);
  const news = {
    booked: `${service} is booked for ${when}.`,
    moved: `${service} has moved to ${when}.`,
    cancelled: `${service} on ${when} is cancelled.`,
    reminder: `Reminder of ${service} on ${when}.`,
  };
  const office = parsePhoneNumberFromString(site.office_phone ?? '')?.formatNational() ?? 'us';
  const help = occasion === 'cancelled' ? `To rebook, call ${office}.` : `To change it, call ${office}.`;
  return `${site.name}: ${news[occasion]} ${help} Reply STOP to opt out.`;
}

export function teamText(
  { title, text, urgent }: { title: string; text: string; urgent: boolean },
  site: Site,
): string {
  return shorten(`${urgent ? 'URGENT ' : ''}${site.name}: ${title}\n${text}`.trim(), MAX_LENGTH);
}
