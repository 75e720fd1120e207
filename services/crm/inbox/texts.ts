import { inboxOpened } from '#libs/contracts/events/crm.ts';
import type { textReceived } from '#libs/contracts/events/outreach.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import { whoCalled } from '#libs/contracts/identity.ts';
import { RetryLater } from '#libs/service/attempt.ts';
import type { Context } from '#libs/service/context.ts';
import { isErased } from '#libs/service/people.ts';
import { addEntry } from '../sql/inbox.ts';
import { holdOffErasure } from '../sql/person.ts';

const HOLDS_TEXTS = 'This may be an opt-out, so they get no texts until it is marked done.';

/** Lists a reply that outreach has received, under whoever a call from its number would belong to. */
export async function listText(context: Context, fact: FactOf<typeof textReceived>): Promise<void> {
  const { id, data } = fact;
  const { phone, body: text, holds_texts } = data;
  const created_at = new Date(fact.at);
  const checkedAt = performance.now();
  const sender = await context.askTogether(whoCalled, {
    call: { id, from: phone, web: false, outbound: false },
    at: created_at,
  });
  if (sender.erased || (await isErased(context, fact))) return;
  const customer_id = fact.customer_id ?? sender.customer_id;
  const note = holds_texts ? HOLDS_TEXTS : null;
  await context.transaction(async (transaction) => {
    const { sql } = transaction;
    // Someone was erased after the tombstones were read, so they must be read again.
    if ((await holdOffErasure(sql, context.site.id)) <= performance.now() - checkedAt) throw new RetryLater(0);
    const entry = { id, kind: 'text' as const, call_id: null, customer_id, phone, text, note, created_at };
    if (await addEntry(sql, context.site.id, entry)) {
      transaction.emit(inboxOpened, id, { kind: 'text' }, { customer_id: customer_id ?? undefined });
    }
  });
}
