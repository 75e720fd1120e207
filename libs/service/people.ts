// What services ask identity about the people in their records.

import type { callEnded } from '#libs/contracts/events/shared.ts';
import type { About, FactOf } from '#libs/contracts/facts.ts';
import {
  type Acting,
  actFor,
  type Contact,
  getContacts,
  MOST_PEOPLE_A_REQUEST,
  type PastCaller,
  type TurnedBack,
  whoCalled,
} from '#libs/contracts/identity.ts';
import { beganAt } from '#libs/vapi/began-at.ts';
import type { Context } from './context.ts';
import type { ToolContext } from './tool-context.ts';

const NOTICE_PATIENCE_MS = 3000;

/** Only booking adds people, so only it can reach their limit. */
type TurnedBackFrom<To> = To extends 'book' ? TurnedBack : TurnedBack & { status: 'unidentified' | 'ambiguous' };

/** Whom a tool acts for. A reply with a `status` is the tool's whole result. */
export function actingFor<To extends 'book' | 'manage'>(
  context: ToolContext,
  to: To,
  { name, new_person, phone_number }: { name?: string; new_person?: boolean; phone_number?: string } = {},
): Promise<Acting | TurnedBackFrom<To>> {
  const { call, language } = context;
  return context.ask(actFor, { call, language, to, name, new_person, phone_number }) as Promise<
    Acting | TurnedBackFrom<To>
  >;
}

/** Nothing is given for a customer who has been erased. */
export async function contactOf(context: Context, id: string | null | undefined): Promise<Contact | undefined> {
  return id ? (await context.ask(getContacts, { ids: [id] })).contacts[0] : undefined;
}

/** The customers of some rows, by id. */
export async function contactsOf(
  context: Context,
  rows: { customer_id: string | null }[],
): Promise<Map<string | null, Contact>> {
  const ids = [...new Set(rows.flatMap(({ customer_id }) => customer_id ?? []))];
  const found = new Map<string | null, Contact>();
  while (ids.length > 0) {
    const { contacts } = await context.ask(getContacts, { ids: ids.splice(0, MOST_PEOPLE_A_REQUEST) });
    for (const contact of contacts) found.set(contact.id, contact);
  }
  return found;
}

/** Whose a call was, when only its id is known. */
export function whoseCallId(context: Context, id: string): Promise<PastCaller> {
  return context.askTogether(whoCalled, { call: { id, web: false, outbound: false } });
}

/** Whose a reported call was. */
export function whoseReport(context: Context, report: FactOf<typeof callEnded>): Promise<PastCaller> {
  return context.askTogether(whoCalled, { call: report.data.call, at: beganAt(report) });
}

/** Asked before a late fact is stored or passed on, so that it cannot bring an erased person back. */
export async function isErased(context: Context, { call_id, customer_id }: About): Promise<boolean> {
  if (call_id) return (await whoseCallId(context, call_id)).erased;
  return !!customer_id && !(await contactOf(context, customer_id));
}

/** Callbacks matter most while a service is down, so a notice goes out if identity cannot say. */
export function isNoticeErased(context: Context, about: About): Promise<boolean> {
  return isErased(context.within(NOTICE_PATIENCE_MS), about).catch(() => false);
}
