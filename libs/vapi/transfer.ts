import type { Site } from '#libs/config/site.ts';
import type { Answer } from '#libs/contracts/answer.ts';
import type { Call } from '#libs/contracts/call.ts';
import { sameNumber } from './caller-number.ts';

export type Destination = {
  type: 'number';
  number: string;
  message: string;
  transferPlan: { mode: 'blind-transfer' };
};

/** The empty message turns off Vapi's own announcement. */
export function silentTransferTo(number: string): Destination {
  return { type: 'number', number, message: '', transferPlan: { mode: 'blind-transfer' } };
}

/** Nothing for a web call, nor for the number that forwarded the call, which would send it straight back. */
export function transferTo(site: Site, call: Call, number: string | undefined): Destination | undefined {
  if (!number || call.web) return undefined;
  const cameThrough = [call.forwarded_from, call.from, call.dialled].some((each) => sameNumber(site, each, number));
  return cameThrough ? undefined : silentTransferTo(number);
}

/** The answer to a call that no assistant will take: the office, or an apology where that cannot be. */
export function answerWithOffice(site: Site, call: Call): Answer {
  const destination = transferTo(site, call, site.office_phone);
  return destination
    ? { destination }
    : { error: 'Sorry, we cannot take your call just now. Please try again shortly.' };
}
