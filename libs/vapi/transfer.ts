import type { Site } from '#libs/config/site.ts';
import type { Answer, Transfer } from '#libs/contracts/answer.ts';
import type { Call } from '#libs/contracts/call.ts';
import { languageAt, PHRASES } from '#libs/language/languages.ts';
import { sameNumber } from './caller-number.ts';

export type Destination = { type: 'number'; number: string; message: string; transferPlan: object };

// Vapi's guide to assistant-based warm transfer leaves these out. It has not been tried on a live line.
const BLIND_ONLY = ['telnyx', 'vonage'];

/** Whether a carrier lets Vapi hold the caller while it dials, and so take them back if nobody answers. */
export function allowsWarmTransfer(provider: string | undefined): boolean {
  return !BLIND_ONLY.includes(provider ?? '');
}

/** The empty message turns off Vapi's own announcement. */
export function destinationOf({ number, warm }: Transfer): Destination {
  const transferPlan = warm
    ? {
        mode: 'warm-transfer-experimental',
        message: warm.introduction,
        fallbackPlan: { message: warm.if_unanswered, endCallEnabled: false },
      }
    : { mode: 'blind-transfer' };
  return { type: 'number', number, message: '', transferPlan };
}

/** Nothing for a web call, nor for the number that forwarded the call, which would send it straight back. */
export function transferTo(site: Site, call: Call, number: string | undefined): Transfer | undefined {
  if (!number || call.web) return undefined;
  const cameThrough = [call.forwarded_from, call.from, call.dialled].some((each) => sameNumber(site, each, number));
  return cameThrough ? undefined : { number };
}

/** The answer to a call that no assistant will take: the office, or an apology where that cannot be. */
export function answerWithOffice(site: Site, call: Call): Answer {
  const transfer = transferTo(site, call, site.office_phone);
  return transfer ? { transfer } : { refusal: PHRASES[languageAt(site)].line.tryAgainShortly };
}
