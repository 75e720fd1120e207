import type { Call } from '#libs/contracts/call.ts';
import { type Contact, whoIsCalling } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import { contactsOf } from '#libs/service/people.ts';
import { fetchCall } from '#libs/vapi/calls.ts';

/** How long a caller waits for anything that can be done without. */
export const LOOKUP_MS = 700;

/** Gives nothing when a service is slow or down. */
export async function withoutFailing<Reply>(context: Context, lookup: Promise<Reply>): Promise<Reply | undefined> {
  try {
    return await lookup;
  } catch (err) {
    context.log.warn({ err }, 'A lookup failed, and was done without');
    return undefined;
  }
}

export function lookUpCaller(
  context: Context,
  call: Call,
  name?: string,
): Promise<{ customer: Contact | null; blocked: boolean } | undefined> {
  return withoutFailing(context, context.ask(whoIsCalling, { call, name }));
}

/** A live call as Vapi knows it, or nothing if Vapi cannot say in time. */
export function lookUpCall(context: Context, id: string, withinMs: number): Promise<Call | undefined> {
  return withoutFailing(context, fetchCall(context.within(withinMs), id));
}

/** Customers' names by id. A list is still worth showing without them. */
export async function customerNames(
  context: Context,
  rows: { customer_id: string | null }[],
): Promise<Map<string | null, string>> {
  const contacts = await withoutFailing(context, contactsOf(context, rows));
  return new Map([...(contacts ?? [])].map(([id, { name }]) => [id, name]));
}
