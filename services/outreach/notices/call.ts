import { getCall } from '#libs/contracts/crm.ts';
import type { callStored } from '#libs/contracts/events/crm.ts';
import type { FactOf } from '#libs/contracts/facts.ts';
import type { Context } from '#libs/service/context.ts';
import { isErased } from '#libs/service/people.ts';
import { writtenTime } from '#libs/time/written.ts';
import { audienceOf, raiseOnce } from './raise.ts';

/** Sums up a call to the receptionist for those who asked. */
export async function summariseCall(context: Context, fact: FactOf<typeof callStored>): Promise<void> {
  const to = fact.data.line === 'reception' ? await audienceOf(context, 'calls') : undefined;
  if (!to || (await isErased(context, fact))) return;
  const { customer_id, customer_name, phone, started_at, outcome, summary } = await context.ask(getCall, {
    id: fact.id,
  });
  const title = `Call from ${customer_name ?? phone ?? 'a caller with no number'}: ${outcome.replaceAll('_', ' ')}`;
  const text = [writtenTime(started_at, context.site), customer_name && phone, summary].filter(Boolean).join('\n');
  const notice = { to, topic: 'calls', title, text } as const;
  const about = { customer_id: customer_id ?? undefined };
  await context.transaction((transaction) => raiseOnce(context, transaction, `call/${fact.id}`, notice, about));
}
