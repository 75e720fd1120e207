import type { Contact } from '#libs/contracts/identity.ts';
import { type NameFit, nameFit } from '#libs/names/match.ts';
import { nameWords } from '#libs/speech/name.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import type { Customer } from './customer.ts';

/** Eighteen months. Carriers give a disused number to someone else. */
export const STALE_MS = 548 * DAY_MS;

/** How a customer holds a number. The times are in milliseconds. */
export interface Holding {
  since: number;
  seen_at: number;
  /** A caller put them on a number that had a holder already. */
  added: boolean;
}

export type Reachable = Pick<
  Customer,
  'id' | 'name' | 'company' | 'phones' | 'unverified_phones' | 'mobile' | 'email' | 'email_spoken' | 'addresses'
> & { language: string | null };

/** A customer who holds the caller's number, or whom the call has named. */
export interface Member extends Reachable {
  trusted: boolean;
  holding: Holding | null;
  named: boolean;
  /** This call made the customer, so it may also correct them. */
  created: boolean;
  /** They gave a code on this call. */
  verified: boolean;
}

export interface Binding {
  /** Whose call it is. Null while the speaker is someone other than the number's holder. */
  customer_id: string | null;
  speaker_id: string | null;
  by_email: boolean;
}

/** What is on file about a live call. */
export interface CallState {
  number: string | undefined;
  began: number;
  binding: Binding | null;
  members: Member[];
  blocked: boolean;
}

export function isStale({ seen_at }: Holding, at: number): boolean {
  return at - seen_at > STALE_MS;
}

/** Whom caller id alone names. A number that becomes shared during a call still names its first holder. */
function defaultHolder<Holder extends { holding: Holding | null }>(
  people: Holder[],
  began: number,
): Holder | undefined {
  const holders = people.filter(({ holding }) => holding && !holding.added && !isStale(holding, began));
  const earlier = holders.filter(({ holding }) => holding && holding.since <= began);
  const [only, another] = earlier.length > 0 ? earlier : holders;
  return another ? undefined : only;
}

export function memberOf({ members }: CallState, id: string | null | undefined): Member | undefined {
  return members.find((member) => member.id === id);
}

/** The customer on the line. There is none after a caller has given a name that fits no holder. */
export function speakerOf(state: CallState): Member | undefined {
  const { binding, members, began } = state;
  return binding ? memberOf(state, binding.speaker_id) : defaultHolder(members, began);
}

/** Everyone whom the call may act for by naming them. An email proves one person only. */
export function household({ binding, members }: CallState): Member[] {
  return members.filter(({ id, holding, named }) => (binding?.by_email ? id === binding.speaker_id : holding || named));
}

/** Someone else may have a stale number now, so a first name alone is not enough there. */
function fitOf(heard: string, { name, holding }: Pick<Member, 'name' | 'holding'>, at: number): NameFit {
  const [words, stored] = [nameWords(heard), nameWords(name)];
  if (words.length > 1 || stored.length === 1) return nameFit(heard, name);
  const fit = nameFit(heard, name);
  if (fit === 'none') return words[0] === stored.at(-1) ? 'near' : 'none';
  return holding && isStale(holding, at) ? 'near' : fit;
}

/**
 * The one person whom a name means. An exact spelling wins, and then a nickname or a mishearing. A name that is only
 * near may be a sibling's, so the caller must say whether that person is new.
 */
export function personNamed<Person extends Pick<Member, 'name' | 'holding'>>(
  people: Person[],
  name: string,
  at: number,
  isNew?: boolean,
): Person | 'ambiguous' | 'nobody' {
  const fits = people.map((person) => fitOf(name, person, at));
  const grades: NameFit[] = isNew ? ['exact'] : ['exact', 'alike', 'near'];
  const best = grades.find((grade) => fits.includes(grade));
  const [person, another] = people.filter((_, index) => fits[index] === best);
  if (!person) return 'nobody';
  if (another) return 'ambiguous';
  if (best !== 'near') return person;
  return isNew === false && !(person.holding && isStale(person.holding, at)) ? person : 'ambiguous';
}

/** `calling` is their number that is on the line, which is the best one to reach them on. */
export function asContact(person: Reachable, calling?: string): Contact {
  const { id, name, company, phones, unverified_phones, email, email_spoken, addresses, language } = person;
  const phone = calling ?? person.mobile ?? person.phones[0] ?? null;
  return { id, name, company, phone, phones, unverified_phones, email, addresses, language, email_spoken };
}

/** What is on file about a call that has ended. */
export interface PastCall {
  call_erased: boolean;
  phone_erased_at: Date | null;
  binding: Pick<Binding, 'customer_id'> | null;
  holders: { id: string; holding: Holding }[];
  code_sent: boolean;
}

/** Whose a call was. */
export function whoseCall(
  call: PastCall,
  began: Date | undefined,
  now: Date,
): { customer_id: string | null; erased: boolean } {
  if (call.call_erased) return { customer_id: null, erased: true };
  if (call.binding) return { customer_id: call.binding.customer_id, erased: false };
  // A call with no time counts as an old one, until the number is a customer's again.
  if (call.phone_erased_at && (began ? began <= call.phone_erased_at : call.holders.length === 0))
    return { customer_id: null, erased: true };
  return { customer_id: defaultHolder(call.holders, (began ?? now).getTime())?.id ?? null, erased: false };
}
