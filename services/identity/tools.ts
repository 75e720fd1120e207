import type { z } from 'zod';
import { Failure } from '#libs/contracts/failure.ts';
import type { clientLookup, createClient, updateClient } from '#libs/contracts/identity.ts';
import type { Tool } from '#libs/contracts/requests.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { spokenDigits } from '#libs/speech/digits.ts';
import { spokenEmail } from '#libs/speech/email.ts';
import { nameWords, spokenName } from '#libs/speech/name.ts';
import { spokenLastFour, spokenPhone } from '#libs/speech/phone.ts';
import { callerNumber, isOwnNumber } from '#libs/vapi/caller-number.ts';
import { callState } from './callers.ts';
import { type CallState, holderNamed, knownCaller } from './rules/caller.ts';
import { newCustomer } from './rules/customer.ts';
import { bindCall } from './sql/calls.ts';
import { lockCustomers, replaceCustomer, saveCustomers } from './sql/customers.ts';
import { noteDuplicates } from './sql/duplicates.ts';
import { checkEmail } from './sql/email-checks.ts';

type Args<Declared extends Tool> = z.output<Declared['args']>;
type Result<Declared extends Tool> = Promise<z.input<Declared['reply']>>;

const ASK_FOR_PROOF = 'ask for the email on their account and the last four digits of the phone number on it';

/** Unknown, wrong and locked all get these same words. */
const NOT_VERIFIED = {
  status: 'unknown',
  instruction:
    'Say that you could not match those details, and not why. They may try again, go on as a new customer, or leave a callback with the change they want.',
} as const;

const NEW_CALLER = {
  status: 'unknown',
  instruction: `To book for a new customer, take their name and use create_client. If they say they are a customer, ${ASK_FOR_PROOF}.`,
} as const;

function verify(instruction: string): { status: 'verify'; instruction: string } {
  return { status: 'verify', instruction };
}

function identified({ name }: { name: string }): { status: 'identified'; name: string; instruction: string } {
  return {
    status: 'identified',
    name,
    instruction: 'This customer holds for the whole call. Go on with their request.',
  };
}

// What a model writes when the caller gave nothing.
const NOT_GIVEN = /^(?:none|no email|n\/?a|null|unknown|anonymous|declined|not (?:provided|given|available))\.?$/i;

function heardName(said: string): string {
  const name = spokenName(said);
  if (!/\p{L}/u.test(name) || NOT_GIVEN.test(name)) throw new Failure('invalid', "Ask for the caller's full name.");
  return name;
}

function heardEmail(said: string | undefined): string | undefined {
  if (!said || NOT_GIVEN.test(said)) return undefined;
  const email = spokenEmail(said);
  if (!email) throw new Failure('invalid', 'That is not a whole email address. Ask the caller to spell it.');
  return email;
}

/** Words such as "this number" add nothing, and neither does the business's own number. */
function heardPhone({ site, call }: ToolContext, said: string | undefined): string | undefined {
  if (!said || spokenDigits(said).length < 2) return undefined;
  const phone = spokenPhone(said, site.country);
  if (!phone) throw new Failure('invalid', 'That is not a whole phone number. Ask for it again, with the area code.');
  return isOwnNumber(site, call, phone) ? undefined : phone;
}

/** Two tools at once must not bind one call to two customers, nor two calls make two customers of one number. */
function lockCall(context: ToolContext, sql: Sql): Promise<CallState> {
  const { site, call } = context;
  const number = callerNumber(site, call);
  const locks = [sql.lock(`call ${site.id} ${call.id}`), number && sql.lock(`number ${site.id} ${number}`)];
  return readUnderLock(Promise.all(locks), () => callState(context, sql, call));
}

/** What to ask of a caller who has not yet given enough to be checked. */
function askForMore(
  context: ToolContext,
  { holders }: CallState,
  args: Args<typeof clientLookup>,
): Awaited<Result<typeof clientLookup>> {
  if (args.email)
    return verify('Ask for the last four digits of the phone number on file, and send them with the email.');
  if (holders.length > 1 && nameWords(args.name ?? '').length < 2) return verify('Ask for their first and last name.');
  const mayBeNew = callerNumber(context.site, context.call) && !args.last_four && !args.phone_number;
  return mayBeNew
    ? NEW_CALLER
    : verify(`If they are a customer, ${ASK_FOR_PROOF}. If they are new, use create_client.`);
}

export async function lookUpClient(context: ToolContext, args: Args<typeof clientLookup>): Result<typeof clientLookup> {
  const { site, call, now } = context;
  const state = await callState(context, context.sql, call);
  const known = knownCaller(state);
  if (known) return identified(known);

  const named = args.name ? holderNamed(state.holders, spokenName(args.name)) : undefined;
  const email = named ? undefined : heardEmail(args.email);
  const lastFour = spokenLastFour(args.last_four ?? args.phone_number ?? '');
  if (!named && !(email && lastFour)) return askForMore(context, state, { ...args, email });

  return context.once(async ({ sql }) => {
    const { bound } = await lockCall(context, sql);
    const customer = bound ?? (email && lastFour ? await checkEmail(sql, site.id, email, lastFour, now) : named);
    if (!customer) return NOT_VERIFIED;
    await bindCall(sql, site.id, call.id, customer.id);
    return identified(customer);
  });
}

export function addClient(context: ToolContext, args: Args<typeof createClient>): Result<typeof createClient> {
  const { site, call, now } = context;
  return context.once(async ({ sql }) => {
    const state = await lockCall(context, sql);
    const existing = knownCaller(state) ?? holderNamed(state.holders, heardName(args.full_name));
    if (existing) {
      await bindCall(sql, site.id, call.id, existing.id);
      const instruction =
        "This call already has a customer, so nothing was added. If the booking is for someone else, put that person's name in its notes.";
      return { ...identified(existing), instruction };
    }

    const number = callerNumber(site, call);
    const spoken = heardPhone(context, args.phone_number);
    const unverified_phones = spoken && spoken !== number ? [spoken] : [];
    const customer = {
      ...newCustomer(heardName(args.full_name), 'call', now),
      phones: number ? [number, ...unverified_phones] : unverified_phones,
      unverified_phones,
      email: heardEmail(args.email) ?? null,
    };
    await Promise.all([
      saveCustomers(sql, site.id, [customer], now),
      bindCall(sql, site.id, call.id, customer.id),
      noteDuplicates(sql, site.id, customer),
    ]);
    return { status: 'created', name: customer.name, instruction: 'They are on file now. Go on with their request.' };
  });
}

export function changeClient(context: ToolContext, args: Args<typeof updateClient>): Result<typeof updateClient> {
  const { site, call, now } = context;
  return context.once(async ({ sql }) => {
    const caller = knownCaller(await lockCall(context, sql));
    const [customer] = caller ? await lockCustomers(sql, site.id, [caller.id]) : [];
    if (!customer) return { status: 'unidentified', instruction: 'Identify the caller with client_lookup first.' };

    const name = args.full_name && heardName(args.full_name);
    const email = heardEmail(args.email);
    if (!name && !email) throw new Failure('invalid', 'Ask what should change: their name or their email.');
    const changed = { ...customer, name: name ?? customer.name, email: email ?? customer.email };
    await replaceCustomer(sql, site.id, changed, now);
    await Promise.all([bindCall(sql, site.id, call.id, customer.id), noteDuplicates(sql, site.id, changed)]);
    return { status: 'updated', instruction: 'Tell them that it is changed.' };
  });
}
