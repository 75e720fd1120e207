import { rememberAddress } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import { Ledger } from './ledger.ts';
import { appointmentsOf } from './sql/appointments.ts';
import { lockDiary } from './sql/locks.ts';
import { recordMerge, survivorOf } from './sql/merges.ts';
import { saveSeries, seriesOf } from './sql/series.ts';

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
    await lockDiary(sql, site);
    await recordMerge(sql, site, customerId, into);
    const customer_id = await survivorOf(sql, site, into);
    const follow = (id: string | null): string | null => (id === customerId ? customer_id : id);
    const followed = <Row extends { customer_id: string | null; booked_by: string | null }>(row: Row): Row => {
      const [owner, booker] = [follow(row.customer_id), follow(row.booked_by)];
      return { ...row, customer_id: owner, booked_by: booker === owner ? null : booker };
    };
    const edits = (await appointmentsOf(sql, site, [customerId])).map((was) => ({ was, row: followed(was) }));
    new Ledger(context, transaction, 'owner').write(edits, { routine: true });
    for (const series of await seriesOf(sql, site, [customerId])) await saveSeries(sql, followed(series));
  });
}
