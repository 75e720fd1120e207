import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { attachMessage } from '#libs/contracts/calendar.ts';
import type { takeMessage } from '#libs/contracts/crm.ts';
import { inboxOpened } from '#libs/contracts/events/crm.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { actFor } from '#libs/contracts/identity.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { chooseTeam } from '../callbacks/teams.ts';
import { LOOKUP_MS, whoIsSpeaking, withoutFailing } from '../lookups.ts';
import { addEntry, entriesOfCalls } from '../sql/inbox.ts';

type Args = z.output<typeof takeMessage.args>;

// Each one reaches somebody's phone at once.
const MOST_A_CALL = 5;

/** Puts the message on the caller's own appointment, if it is clear which. It reaches the team either way. */
async function attach(context: ToolContext, { message, appointment_id, name }: Args): Promise<string | null> {
  const briefly = context.within(LOOKUP_MS);
  const acting = await briefly.ask(actFor, { call: context.call, language: context.language, to: 'manage', name });
  if ('status' in acting) return null;
  return (await briefly.ask(attachMessage, { appointment_id, customer_ids: acting.customer_ids, message }))
    .appointment_id;
}

/** For what needs no call back, such as running late or a gate code. */
export async function leaveMessage(context: ToolContext, args: Args): Promise<z.input<typeof takeMessage.reply>> {
  const { site, call, now, phrases } = context;
  const text = args.message;
  const [caller, before] = await Promise.all([
    whoIsSpeaking(context, args.name),
    entriesOfCalls(context.sql, site.id, [call.id]),
  ]);
  const appointment_id = before.length < MOST_A_CALL ? await withoutFailing(context, attach(context, args)) : null;
  return context.once(async (transaction) => {
    const { sql } = transaction;
    const earlier = await readUnderLock(sql.lock(`message ${site.id} ${call.id}`), () =>
      entriesOfCalls(sql, site.id, [call.id]),
    );
    if (!earlier.some((entry) => entry.text === text)) {
      if (earlier.length >= MOST_A_CALL) throw new Failure('invalid', 'No more can be taken. Offer a callback.');
      const id = randomUUID();
      const about = { customer_id: caller.customer_id ?? undefined };
      await addEntry(sql, site.id, {
        ...caller,
        id,
        kind: 'message',
        call_id: call.id,
        text,
        appointment_id,
        created_at: now,
      });
      transaction.emit(inboxOpened, id, { kind: 'message' }, about);
      const from = [caller.name ?? 'A caller', caller.phone].filter(Boolean).join(', ');
      const notice = { title: 'New message', text: `${from}.\n${text}`, phone: caller.phone, page: 'inbox' };
      transaction.notify({ ...notice, to: [{ team: chooseTeam(site).name }], topic: 'inbox', at_once: true }, about);
    }
    return { status: 'noted', say: `${phrases.desk.messageTaken} ${phrases.desk.anythingElse}`, instruction: '' };
  });
}
