import type { Call } from '#libs/contracts/call.ts';
import type { Acting, Contact, TurnedBack } from '#libs/contracts/identity.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { callerNumber } from '#libs/vapi/caller-number.ts';
import { type CallState, knownCaller, whoseCall } from './rules/caller.ts';
import { loadCallState, loadPastCall } from './sql/calls.ts';

export function callState({ site }: Context, sql: Sql, call: Call): Promise<CallState> {
  return loadCallState(sql, site.id, call, callerNumber(site, call));
}

/** One statement and no write: it is on the path of every booking tool. */
export async function identifyCaller(
  context: Context,
  { call }: { call: Call },
): Promise<{ customer: Contact | null; discreet: boolean; blocked: boolean }> {
  const state = await callState(context, context.sql, call);
  return { customer: knownCaller(state) ?? null, discreet: false, blocked: state.blocked };
}

export async function actFor(context: Context, { call }: { call: Call }): Promise<Acting | TurnedBack> {
  const state = await callState(context, context.sql, call);
  const person = knownCaller(state);
  if (!person) return { status: 'unidentified', say: 'May I have your name?', instruction: 'Use client_lookup.' };
  const reach = callerNumber(context.site, call) ?? person.phone ?? person.email;
  const shared = state.holders.length > 1;
  return { person, caller_id: person.id, customer_ids: [person.id], reach, trusted: false, verified: false, shared };
}

export async function identifyPastCaller(
  { site, sql }: Context,
  { call, at }: { call: Call; at?: Date },
): Promise<ReturnType<typeof whoseCall>> {
  return whoseCall(await loadPastCall(sql, site.id, call.id, callerNumber(site, call)), at);
}
