// What the model wrote down of a caller's details, checked.

import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { spokenDigits } from '#libs/speech/digits.ts';
import { spokenEmail } from '#libs/speech/email.ts';
import { spokenName } from '#libs/speech/name.ts';
import { spokenPhone } from '#libs/speech/phone.ts';
import { callerNumber, isOwnNumber } from '#libs/vapi/caller-number.ts';
import { type Details, NO_DETAILS } from './rules/customer.ts';
import { isRelation } from './rules/relation.ts';

// What a model writes when the caller gave nothing, or meant only themselves.
const NOT_GIVEN =
  /^(?:none|no email|n\/?a|null|unknown|anonymous|declined|me|(?:my)?self|(?:the )?caller|not (?:provided|given|available))\.?$/i;

function given(said: string | undefined): string | undefined {
  return said && !NOT_GIVEN.test(said) ? said : undefined;
}

export function heardName(said: string | undefined): string | undefined {
  const name = spokenName(given(said) ?? '');
  return /\p{L}/u.test(name) ? name : undefined;
}

/** A name that a customer may be found or filed under. */
export function customerName(said: string | undefined): string | undefined {
  const name = heardName(said);
  if (name && isRelation(name))
    throw new Failure('invalid', "That is a relation. Ask for the person's first and last name, and send only that.");
  return name;
}

export function heardEmail(said: string | undefined): string | undefined {
  const text = given(said);
  const email = text && spokenEmail(text);
  if (text && !email)
    throw new Failure('invalid', 'Write the email as text, such as ann.lee@example.com. If unsure, have it spelled.');
  return email;
}

/** With caller id, words such as "this number" add nothing. Neither does the business's own number. */
function heardPhone(site: Site, call: Call, said: string | undefined): string | undefined {
  const text = given(said);
  if (!text || (callerNumber(site, call) && !spokenDigits(text))) return undefined;
  const phone = spokenPhone(text, site.country);
  if (!phone) throw new Failure('invalid', 'Write the whole phone number in digits. If unsure, ask for it again.');
  return isOwnNumber(site, call, phone) ? undefined : phone;
}

export function heardDetails(site: Site, call: Call, args: { email?: string; phone_number?: string }): Details {
  const phones = [heardPhone(site, call, args.phone_number) ?? []].flat();
  const email = heardEmail(args.email) ?? null;
  return { ...NO_DETAILS, phones, unverified_phones: phones, email, email_spoken: !!email };
}
