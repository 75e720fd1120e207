// What other services ask about the people on a call.
import type { z } from 'zod';
import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import type * as contract from '#libs/contracts/identity.ts';
import { languageAt, PHRASES, type Phrases } from '#libs/language/languages.ts';
import type { Context } from '#libs/service/context.ts';
import { callerNumber } from '#libs/vapi/caller-number.ts';
import { customerName, heardDetails, heardName } from './heard.ts';
import { LiveCall, readCallState } from './live-call.ts';
import { asking } from './questions.ts';
import {
  asContact,
  type CallState,
  household,
  isStale,
  type Member,
  personNamed,
  speakerOf,
  whoseCall,
} from './rules/caller.ts';
import type { Details } from './rules/customer.ts';
import { shareCall } from './sql/calls.ts';
import { loadPastCalls } from './sql/past-calls.ts';

type Request = z.output<typeof contract.actFor.request>;
type Wish = Request & { heard: Details };

/** Whether a person's appointments may be told and changed. One whom this call made has none from before it. */
export function isOpen(site: Site, { verified, created }: Member): boolean {
  return site.reception?.identity !== 'code' || verified || created;
}

function contactOn({ number }: CallState, member: Member): contract.Contact {
  return asContact(member, member.holding ? number : undefined);
}

export async function identifyCaller(
  context: Context,
  request: { call: Call; name?: string },
): Promise<z.input<typeof contract.whoIsCalling.reply>> {
  const { call } = request;
  const state = await readCallState(context, call);
  const name = heardName(request.name);
  const speaker = speakerOf(state);
  const named = name ? personNamed(household(state), name, state.began) : speaker;
  const person = typeof named === 'object' ? named : undefined;

  // Without this note, the call would be filed under the number's holder.
  const mayBeAnother = name || state.members.every(({ holding }) => holding && isStale(holding, state.began));
  if (!state.binding?.speaker_id && state.members.length > 0 && mayBeAnother && (!person || person !== speaker)) {
    await context.transaction(async ({ sql }) => {
      const live = await LiveCall.lock(context, sql, call);
      await (person && !live.state.binding?.speaker_id ? live.switchTo(person) : live.disown());
    });
  } else if (state.binding?.speaker_id && named !== speaker && named !== 'ambiguous') {
    await shareCall(context.sql, context.site.id, call.id);
  }
  const discreet = !!person && !isOpen(context.site, person);
  return { customer: person ? contactOn(state, person) : null, discreet, blocked: state.blocked };
}

/** Whom a wish means, or `new`, or what to ask first. */
function choose(state: CallState, wish: Wish, phrases: Phrases): Member | 'new' | contract.TurnedBack {
  const { name, to, new_person } = wish;
  const speaker = speakerOf(state);
  if (!name) {
    if (new_person) return asking('unidentified', phrases, 'askWhoFor');
    if (speaker) return speaker;
    return asking('unidentified', phrases, to === 'book' || state.members.length > 0 ? 'askName' : 'askProof');
  }
  const named = personNamed(household(state), name, state.began, new_person);
  if (typeof named === 'object') return named;
  if (named === 'ambiguous') return asking('ambiguous', phrases, 'askSpelling');
  if (state.binding?.by_email) return asking('unidentified', phrases, 'onlyOne');
  if (to === 'manage') return asking('unidentified', phrases, state.members.length > 0 ? 'notFound' : 'askProof');
  const reach = state.number ?? wish.heard.phones[0] ?? speaker?.phones[0] ?? speaker?.email;
  return reach ? 'new' : asking('unidentified', phrases, 'askNumber');
}

function acting(site: Site, state: CallState, person: Member, wish: Wish, phrases: Phrases): contract.Acted {
  const speaker = speakerOf(state) ?? person;
  const reach = state.number ?? speaker.phones[0] ?? person.phones[0] ?? speaker.email ?? person.email;
  if (wish.to === 'book' && !reach) return asking('unidentified', phrases, 'askNumber');
  if (wish.to === 'manage' && !isOpen(site, person)) return asking('unidentified', phrases, 'needsCode');
  const people = household(state);
  return {
    person: contactOn(state, person),
    caller_id: speaker.id,
    customer_ids: people.filter((each) => (each === speaker || each.named) && isOpen(site, each)).map(({ id }) => id),
    known: !person.created,
    reach,
    trusted: speaker.trusted,
    verified: speaker.verified,
    shared: people.length > 1,
  };
}

export async function actFor(context: Context, request: Request): Promise<contract.Acted> {
  const { site } = context;
  const wish = { ...request, name: customerName(request.name), heard: heardDetails(site, request.call, request) };
  const phrases = PHRASES[languageAt(site, wish.language)];
  // The code must go to the person whose appointments are wanted, so the call turns to them.
  const mustSwitch = (person: Member): boolean => wish.to === 'manage' && !isOpen(site, person);
  const takesNumber = ({ created, phones }: Member): boolean =>
    created && wish.heard.phones.some((phone) => !phones.includes(phone));

  const state = await readCallState(context, wish.call);
  const first = choose(state, wish, phrases);
  if (first !== 'new') {
    if ('status' in first) return first;
    const isKnown = first === speakerOf(state) || (first.named && !mustSwitch(first));
    if (isKnown && !takesNumber(first)) return acting(site, state, first, wish, phrases);
  }
  return context.transaction(async ({ sql }) => {
    const live = await LiveCall.lock(context, sql, wish.call);
    const chosen = choose(live.state, wish, phrases);
    if (chosen !== 'new' && 'status' in chosen) return chosen;
    if (chosen === 'new' && live.isFull) return asking('limit', phrases, 'tooManyPeople');
    const person = chosen === 'new' ? await live.add(wish.name as string, wish.heard) : chosen;
    if (takesNumber(person)) await live.correct(person, wish.heard);
    await (mustSwitch(person) ? live.switchTo(person) : live.name(person));
    return acting(site, live.state, person, wish, phrases);
  });
}

export async function identifyPastCallers(
  { site, sql, now }: Context,
  asked: { call: Call; at?: Date }[],
): Promise<contract.PastCaller[]> {
  const calls = asked.map(({ call }) => ({ id: call.id, phone: callerNumber(site, call) }));
  return (await loadPastCalls(sql, site.id, calls)).map((past, place) => ({
    ...whoseCall(past, asked[place]?.at, now),
    code_sent: past.code_sent || undefined,
  }));
}
