import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { attachMessage } from '#libs/contracts/calendar.ts';
import type { takeMessage } from '#libs/contracts/crm.ts';
import { inboxOpened } from '#libs/contracts/events/crm.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { actFor } from '#libs/contracts/identity.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { Context } from '#libs/service/context.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { about } from '../callbacks/jobs.ts';
import { chooseTeam, teamNamed } from '../callbacks/teams.ts';
import { LOOKUP_MS, whoIsSpeaking, withoutFailing } from '../lookups.ts';
import { addEntry, entriesOfCalls, type NewEntry } from '../sql/inbox.ts';
import { findTransfer } from '../sql/transfers.ts';

type Args = z.output<typeof takeMessage.args>;

// Each one reaches somebody's phone at once.
const MOST_A_CALL = 5;

type Message = Omit<NewEntry, 'kind' | 'created_at'> & { call_id: string; phone: string | undefined };

/** Lists a message and tells a team, once for each id. */
async function passOn({ site, now }: Context, transaction: Transaction, message: Message, team: string): Promise<void> {
  const { id, name, phone, text } = message;
  if (!(await addEntry(transaction.sql, site.id, { ...message, kind: 'message', created_at: now }))) return;
  transaction.emit(inboxOpened, id, { kind: 'message' }, about(message));
  const from = [name ?? 'A caller', phone].filter(Boolean).join(', ');
  const notice = { title: 'New message', text: `${from}.\n${text}`, phone, page: 'inbox' };
  transaction.notify({ ...notice, to: [{ team }], topic: 'inbox', at_once: true }, about(message));
}

/** Nothing tells a person from a voicemail after a blind transfer, so the team gets the request in writing too. */
export async function noteBlindTransfer(context: Context, transaction: Transaction, callId: string): Promise<void> {
  const request = (await findTransfer(transaction.sql, context.site.id, callId))?.fallback;
  if (!request) return;
  const text = `Put through to ${request.team}. Ring them back if nobody spoke to them.\n${request.reason}`;
  const message = { ...request, id: `transfer-${callId}`, text };
  await passOn(context, transaction, message, teamNamed(context.site, request.team).name);
}

/** Puts the message on the caller's own appointment, if it is clear which. It reaches the team either way. */
async function attach(context: ToolContext, { message, appointment_id, scope, name }: Args): Promise<string | null> {
  const briefly = context.within(LOOKUP_MS);
  const acting = await briefly.ask(actFor, { call: context.call, language: context.language, to: 'manage', name });
  if ('status' in acting) return null;
  return (await briefly.ask(attachMessage, { appointment_id, customer_ids: acting.customer_ids, message, scope }))
    .appointment_id;
}

/** For what needs no call back, such as running late or a gate code. */
export async function leaveMessage(context: ToolContext, args: Args): Promise<z.input<typeof takeMessage.reply>> {
  const { site, call, phrases } = context;
  const text = args.message;
  const [caller, before] = await Promise.all([
    whoIsSpeaking(context, args.name),
    entriesOfCalls(context.sql, site.id, [call.id]),
  ]);
  const appointment_id = before.length < MOST_A_CALL ? await withoutFailing(context, attach(context, args)) : null;
  return context.once(async (transaction) => {
    const { sql } = transaction;
    const earlier = await readUnderLock(sql.lock(`message ${site.id} ${call.id}`), () =>
      entriesOfCalls(sql, site.id, [caller.call_id]),
    );
    if (!earlier.some((entry) => entry.text === text)) {
      if (earlier.length >= MOST_A_CALL) throw new Failure('invalid', 'No more can be taken. Offer a callback.');
      await passOn(context, transaction, { ...caller, id: randomUUID(), text, appointment_id }, chooseTeam(site).name);
    }
    const { noteAdded, messageTaken, anythingElse } = phrases.desk;
    return { status: 'noted', say: `${appointment_id ? noteAdded : messageTaken} ${anythingElse}`, instruction: '' };
  });
}
