import type { z } from 'zod';
import type { Call } from '#libs/contracts/call.ts';
import { listCustomers, whoIsCalling } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import { contactsOf } from '#libs/service/people.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { spokenName } from '#libs/speech/name.ts';
import { fetchCall } from '#libs/vapi/calls.ts';
import { isAnswerBlank } from './sql/answers.ts';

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

export type Identified = z.output<typeof whoIsCalling.reply>;

export function lookUpCaller(context: Context, call: Call, name?: string): Promise<Identified | undefined> {
  return withoutFailing(context, context.ask(whoIsCalling, { call, name }));
}

/**
 * Whose a callback or a message is, by the name that they gave and by caller id. It works without identity.
 * What a caller asks for after their erasure is new, so it is filed apart from the call, of which nothing is kept.
 */
export async function whoIsSpeaking(
  context: ToolContext,
  givenName: string | undefined,
): Promise<{ call_id: string; customer_id: string | null; name: string | null; phone: string | undefined }> {
  const { sql, site, call } = context;
  const [identified, isErased] = await Promise.all([
    lookUpCaller(context.within(LOOKUP_MS), call, givenName),
    isAnswerBlank(sql, site.id, call.id),
  ]);
  const customer = identified?.customer;
  return {
    call_id: isErased ? `${call.id}-after-erasure` : call.id,
    customer_id: customer?.id ?? null,
    name: spokenName(givenName ?? '') || (customer?.name ?? null),
    phone: context.callerId ?? customer?.phone ?? undefined,
  };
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

const MOST_CUSTOMERS_SEARCHED = 300;

/** The customers that a search finds. Calls are still worth searching without them. */
export async function customersMatching(context: Context, q: string): Promise<string[]> {
  const found = await withoutFailing(context, context.ask(listCustomers, { q, limit: MOST_CUSTOMERS_SEARCHED }));
  return found?.items.map(({ id }) => id) ?? [];
}
