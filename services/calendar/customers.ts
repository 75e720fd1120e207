import { rememberAddress } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import { Changes } from './changes.ts';
import { lockAppointmentsOf } from './sql/appointments.ts';
import { recordMerge, survivorOf } from './sql/merges.ts';

/** The booking is made and holds the address, so a failure here must neither undo it nor hold up the reply. */
export async function keepAddress(context: Context, customer_id: string, address: string): Promise<void> {
  await context
    .within(500)
    .ask(rememberAddress, { customer_id, address })
    .catch((err) => context.log.warn({ err }, 'A new address was not put on file'));
}

export function followMerge(context: Context, customerId: string, into: string): Promise<void> {
  const site = context.site.id;
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    await sql.lock(`merges ${site}`);
    await recordMerge(sql, site, customerId, into);
    const customer_id = await survivorOf(sql, site, into);
    const changes = new Changes(context, transaction, 'owner');
    for (const each of await lockAppointmentsOf(sql, site, [customerId])) changes.amend(each, { customer_id });
  });
}
