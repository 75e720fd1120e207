import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { takeMessage } from '#libs/contracts/crm.ts';
import { inboxOpened } from '#libs/contracts/events/crm.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { readUnderLock } from '#libs/db/locks.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { chooseTeam } from '../callbacks/teams.ts';
import { whoIsSpeaking } from '../lookups.ts';
import { addEntry, entriesOfCalls } from '../sql/inbox.ts';

// Each one reaches somebody's phone at once.
const MOST_A_CALL = 5;

/** For what needs no call back, such as running late or a gate code. */
export async function leaveMessage(
  context: ToolContext,
  { message: text, ...args }: z.output<typeof takeMessage.args>,
): Promise<z.input<typeof takeMessage.reply>> {
  const { site, call, now, phrases } = context;
  const caller = await whoIsSpeaking(context, args.name);
  return context.once(async (transaction) => {
    const { sql } = transaction;
    const earlier = await readUnderLock(sql.lock(`message ${site.id} ${call.id}`), () =>
      entriesOfCalls(sql, site.id, [call.id]),
    );
    if (!earlier.some((entry) => entry.text === text)) {
      if (earlier.length >= MOST_A_CALL) throw new Failure('invalid', 'No more can be taken. Offer a callback.');
      const id = randomUUID();
      const about = { customer_id: caller.customer_id ?? undefined };
      await addEntry(sql, site.id, { ...caller, id, kind: 'message', call_id: call.id, text, created_at: now });
      transaction.emit(inboxOpened, id, { kind: 'message' }, about);
      const from = [caller.name ?? 'A caller', caller.phone].filter(Boolean).join(', ');
      const notice = { title: 'New message', text: `${from}.\n${text}`, phone: caller.phone, page: 'inbox' };
      transaction.notify({ ...notice, to: [{ team: chooseTeam(site).name }], topic: 'inbox', at_once: true }, about);
    }
    return { status: 'noted', say: `${phrases.desk.messageTaken} ${phrases.desk.anythingElse}`, instruction: '' };
  });
}
