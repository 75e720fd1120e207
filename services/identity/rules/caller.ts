import { doubleMetaphone } from 'double-metaphone';
import type { Contact } from '#libs/contracts/identity.ts';
import { nameKey, nameSound, nameWords, soundKey } from '#libs/speech/name.ts';

/** What is on file about a live call. */
export interface CallState {
  bound: Contact | null;
  /** The customers who hold the caller's number. */
  holders: Contact[];
  /** The ids of up to two who held it when the call began. */
  first_holders: string[];
  blocked: boolean;
}

/** The customer on a call, without asking them anything. A number that becomes shared during it changes nothing. */
export function knownCaller({ bound, holders, first_holders }: CallState): Contact | undefined {
  const possible = first_holders.length === 1 ? holders.filter(({ id }) => id === first_holders[0]) : holders;
  return bound ?? (possible.length === 1 ? possible[0] : undefined);
}

/** Recognisers mangle surnames most, and it is the first name that tells relatives apart. */
function firstAndRoughLast(name: string): string {
  const [first = '', ...rest] = nameWords(name);
  const last = rest.at(-1) ?? '';
  return `${soundKey(first)} ${(/^[a-z]+$/.test(last) && doubleMetaphone(last)[0]) || last}`;
}

/** Ways to compare two names, strictest first. */
const NAME_KEYS = [nameKey, nameSound, firstAndRoughLast];

/** The one holder of a shared number whom a name fits best. A name that fits two equally picks neither. */
export function holderNamed<Holder extends { name: string }>(holders: Holder[], name: string): Holder | undefined {
  for (const keyOf of NAME_KEYS) {
    const key = keyOf(name);
    const fitting = holders.filter((holder) => keyOf(holder.name) === key);
    if (fitting.length > 0) return fitting.length === 1 ? fitting[0] : undefined;
  }
  return undefined;
}

/** What is on file about a call that has ended. */
export interface PastCall {
  call_erased: boolean;
  phone_erased_at: Date | null;
  bound_id: string | null;
  /** The two who have held the number longest. */
  holders: { id: string; since: string }[];
}

/** Whose a call was. A number that became shared after the call began still names its first holder. */
export function whoseCall(call: PastCall, began: Date | undefined): { customer_id: string | null; erased: boolean } {
  if (call.call_erased) return { customer_id: null, erased: true };
  if (call.bound_id) return { customer_id: call.bound_id, erased: false };
  const [first, second] = call.holders;
  // A call with no time counts as an old one, until the number is a customer's again.
  if (call.phone_erased_at && (began ? began <= call.phone_erased_at : !first))
    return { customer_id: null, erased: true };
  const wasAlone = !second || (first && began && new Date(first.since) <= began && began < new Date(second.since));
  return { customer_id: (wasAlone && first?.id) || null, erased: false };
}
