import type { z } from 'zod';
import { Failure } from '#libs/contracts/failure.ts';
import type { clientLookup, createClient, updateClient } from '#libs/contracts/identity.ts';
import type { Tool } from '#libs/contracts/requests.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { spokenLastFour } from '#libs/speech/phone.ts';
import { sayEmail, sayPhone } from '#libs/speech/say-contact.ts';
import { isOpen } from './callers.ts';
import { customerName, heardDetails, heardEmail } from './heard.ts';
import { storeCustomer } from './history.ts';
import { LiveCall, readCallState } from './live-call.ts';
import { asking } from './questions.ts';
import { openRequest } from './requests.ts';
import { type CallState, household, type Member, personNamed, speakerOf } from './rules/caller.ts';
import { type Customer, withEmail } from './rules/customer.ts';
import { notePeople } from './sql/calls.ts';
import { checkEmail, ownerOfEmail } from './sql/email-checks.ts';

type Args<Declared extends Tool> = z.output<Declared['args']>;
type Result<Declared extends Tool> = z.input<Declared['reply']>;
type Identified = { status: 'identified'; name?: string; say: string; instruction: string };

const GO_ON = 'Go on with their request.';
const CORRECT_IT = 'If it is wrong, send it again, corrected. Otherwise go on with their request.';

function identified({ phrases: { identity } }: ToolContext, name: string | undefined): Identified {
  return { status: 'identified', name, say: `${identity.thanks(name)} ${identity.howCanIHelp}`, instruction: GO_ON };
}

/** A call that an email identified stays that person's, whoever else is named. */
function heldTo({ phrases }: ToolContext, { name }: Member): Identified {
  return { ...asking('identified', phrases, 'onlyOne'), name };
}

function inWords({ phrases, site }: ToolContext, { name, email, phones }: Partial<Customer>): string {
  const numbers = (phones ?? []).map((phone) => sayPhone(phone, site.country, phrases));
  return phrases.time.and([name ?? [], email ? sayEmail(email, phrases) : [], numbers].flat());
}

/** The answer to a lookup that needs no write, if there is one. */
function answerAtOnce(
  context: ToolContext,
  state: CallState,
  args: Args<typeof clientLookup>,
  hasProof: boolean,
): Result<typeof clientLookup> | undefined {
  const { site, phrases } = context;
  const speaker = speakerOf(state);
  const holders = household(state);
  if (args.name && holders.length > 0) {
    const named = personNamed(holders, args.name, state.began, args.new_person);
    if (speaker && named === speaker) return identified(context, speaker.name);
    if (speaker && state.binding?.by_email) return heldTo(context, speaker);
    return named === 'ambiguous' && !hasProof ? asking('ambiguous', phrases, 'askSpelling') : undefined;
  }
  if (speaker) return identified(context, isOpen(site, speaker) ? speaker.name : undefined);
  if (hasProof) return undefined;
  if (args.email) return asking('verify', phrases, 'askLastFour');
  if (holders.length > 0) return asking('verify', phrases, 'askName');
  const mayBeNew = state.number && !args.last_four && !args.phone_number;
  return mayBeNew ? asking('unknown', phrases, 'notFound') : asking('verify', phrases, 'askProof');
}

export async function lookUpClient(
  context: ToolContext,
  said: Args<typeof clientLookup>,
): Promise<Result<typeof clientLookup>> {
  const { site, call, now, phrases } = context;
  const args = { ...said, name: customerName(said.name), email: heardEmail(said.email) };
  const lastFour = spokenLastFour(args.last_four ?? args.phone_number ?? '');
  const hasProof = !!(args.email && lastFour);
  const quick = answerAtOnce(context, await readCallState(context, call), args, hasProof);
  if (quick) return quick;

  return context.once(async ({ sql }) => {
    const live = await LiveCall.lock(context, sql, call);
    const { state } = live;
    const settled = answerAtOnce(context, state, args, hasProof);
    if (settled) return settled;
    const named = args.name && personNamed(household(state), args.name, state.began, args.new_person);
    if (typeof named === 'object') {
      await live.switchTo(named);
      return identified(context, named.name);
    }
    await live.disown();
    if (!args.email || !lastFour) return asking('unknown', phrases, 'notFound');

    const proved = await checkEmail(sql, site.id, args.email, lastFour, now);
    if (proved) {
      await live.prove(proved.id);
      return identified(context, proved.name);
    }
    // The call now holds their email, so it is listed when they are erased. Unknown, wrong and locked sound the same.
    await notePeople(sql, site.id, call.id, await ownerOfEmail(sql, site.id, args.email));
    return asking('unknown', phrases, 'notVerified');
  });
}

export function addClient(context: ToolContext, args: Args<typeof createClient>): Promise<Result<typeof createClient>> {
  const { call, phrases } = context;
  const name = customerName(args.full_name);
  if (!name) throw new Failure('invalid', "Ask for the caller's full name.");
  return context.once(async ({ sql }): Promise<Result<typeof createClient>> => {
    const live = await LiveCall.lock(context, sql, call);
    const { state } = live;
    const named = personNamed(household(state), name, state.began, args.new_person);
    const speaker = speakerOf(state);
    if (speaker && state.binding?.by_email && named !== speaker) return heldTo(context, speaker);
    if (named === 'ambiguous') return asking('ambiguous', phrases, 'askSpelling');
    if (named === 'nobody' && live.isFull) return asking('limit', phrases, 'tooManyPeople');
    if (named !== 'nobody' && !named.created) {
      await live.switchTo(named);
      return { ...identified(context, named.name), instruction: `They are on file, so nothing was added. ${GO_ON}` };
    }

    const heard = heardDetails(context.site, call, args);
    const person = named === 'nobody' ? await live.add(name, heard) : named;
    await live.switchTo(person);
    if (named !== 'nobody') await live.correct(person, heard);
    const { identity } = phrases;
    const details = inWords(context, heard);
    return {
      status: named === 'nobody' ? 'created' : 'identified',
      name: person.name,
      say: details ? identity.readBack(details) : `${identity.added(person.name)} ${identity.howCanIHelp}`,
      instruction: details ? CORRECT_IT : GO_ON,
    };
  });
}

export function changeClient(
  context: ToolContext,
  args: Args<typeof updateClient>,
): Promise<Result<typeof updateClient>> {
  const { call, phrases } = context;
  const { identity } = phrases;
  return context.once(async (transaction): Promise<Result<typeof updateClient>> => {
    const { sql } = transaction;
    const live = await LiveCall.lock(context, sql, call);
    const { state } = live;
    const speaker = speakerOf(state);
    if (!speaker)
      return { ...asking('unidentified', phrases, 'askName'), instruction: 'Send it to client_lookup first.' };
    const [heard, email] = [customerName(args.full_name), heardEmail(args.email)];
    if (!heard && !email) throw new Failure('invalid', 'Ask what should change: their name or their email.');

    // Another holder's name says who is speaking, and renames nobody.
    const people = household(state);
    const fitting = heard && personNamed(people, heard, state.began);
    // But one that is like a name which this call added is its correction.
    const added = people.filter(({ created }) => created);
    const named = heard && fitting === 'ambiguous' ? personNamed(added, heard, state.began, false) : fitting;
    const person = typeof named === 'object' ? named : speaker;
    const isRespelled = person.created && !!heard && heard !== person.name;
    await live.switchTo(isRespelled ? speaker : person);
    const customer = await live.fileOf(person);
    const change = {
      name: (person === speaker || isRespelled) && heard !== customer.name ? heard : undefined,
      // Caller id may not test guesses at the email on file, so the same one is answered like any other.
      email,
    };
    const details = inWords(context, change);
    if (!details) return { ...identified(context, person.name), status: 'updated' };

    if (person.created || person.verified) {
      const renamed = { ...customer, name: change.name ?? customer.name };
      await storeCustomer(context, sql, customer, withEmail(renamed, email, { spoken: true }));
      const say = `${identity.changed} ${identity.readBack(details)}`;
      return { status: 'updated', name: renamed.name, say, instruction: CORRECT_IT };
    }
    const request = { customer_id: person.id, asked_by: person.id, call_id: call.id };
    const held = await openRequest(context, transaction, phrases, {
      ...request,
      change: { kind: 'details', ...change },
    });
    const forAnother = change.name ? ' If that is the name of another person, use create_client instead.' : '';
    return { ...held, say: `${identity.requestedAs(details)} ${held.say}`, instruction: held.instruction + forAnother };
  });
}
