import { setTimeout as sleep } from 'node:timers/promises';
import type { StoredMessage, StoredMessages } from '#libs/bus/stored.ts';
import { PARKED_STREAM } from '#libs/bus/streams.ts';
import { textConsentChanged } from '#libs/contracts/events/outreach.ts';
import { callEnded } from '#libs/contracts/events/shared.ts';
import type { About, Fact, FactOf, FactType } from '#libs/contracts/facts.ts';
import { customerIdsOf, type Person } from '#libs/contracts/person.ts';
import type { Context } from '#libs/service/context.ts';
import { whoseReport } from '#libs/service/people.ts';
import { callerNumber } from '#libs/vapi/caller-number.ts';
import { logConsent, logTextConsent } from '../consent/log.ts';

/** A fact or parked work that JetStream still holds. */
export interface Held extends StoredMessage, About {
  report?: FactOf<typeof callEnded>;
  textConsent?: FactOf<typeof textConsentChanged>;
}

const PATIENCE_MS = 3000;

function asFact<Type extends FactType>(type: Type, fact: Fact | null | undefined): FactOf<Type> | undefined {
  const data = fact?.type === type.name ? type.data.safeParse(fact.data).data : undefined;
  return data ? ({ ...fact, data } as FactOf<Type>) : undefined;
}

function parse(message: StoredMessage): Held {
  const content = JSON.parse(message.text);
  const fact = message.stream === PARKED_STREAM ? content.payload : content;
  const { call_id, customer_id } = content as About;
  return {
    ...message,
    call_id,
    customer_id,
    report: asFact(callEnded, fact),
    textConsent: asFact(textConsentChanged, fact),
  };
}

async function concerns(context: Context, person: Person, held: Held): Promise<boolean> {
  const { call_id, customer_id, report, textConsent } = held;
  if (call_id && person.call_ids.includes(call_id)) return true;
  if (customer_id && customerIdsOf(person).includes(customer_id)) return true;
  if (textConsent) return person.phones.includes(textConsent.data.phone);
  if (!report || !person.phones.includes(callerNumber(context.site, report.data.call) ?? '')) return false;
  // No service has stored this call yet, and another customer may have made it from their phone.
  return (await whoseReport(context, report)).erased;
}

/** The messages about a person whose tombstones are written. */
export async function findMessages(stored: StoredMessages, context: Context, person: Person): Promise<Held[]> {
  const found: Held[] = [];
  for await (const message of stored.readAll(`${context.site.id}.>`)) {
    const held = parse(message);
    if (await concerns(context, person, held)) found.push(held);
  }
  return found;
}

/** A consumer may be at work on it. A fact leaves its stream once every consumer has finished with it. */
export function isInFlight({ stream }: Held): boolean {
  return stream !== PARKED_STREAM;
}

/** Gives consumers a moment to finish, and returns the messages that are still there. */
export async function letDrain(stored: StoredMessages, messages: Held[]): Promise<Held[]> {
  let left = messages;
  for (const limit = Date.now() + PATIENCE_MS; left.some(isInFlight) && Date.now() < limit; ) {
    await sleep(25);
    const found = await Promise.all(left.map(({ stream, seq }) => stored.find(stream, seq)));
    left = left.filter((_, at) => found[at]);
  }
  return left;
}

/** The consent log outlives erasure, so it gets its rows from these messages first. */
export async function eraseMessages(stored: StoredMessages, context: Context, messages: Held[]): Promise<void> {
  for (const message of messages) {
    if (message.report) await logConsent(context, message.report.data);
    if (message.textConsent) await logTextConsent(context, message.textConsent);
    await stored.erase(message);
  }
}
