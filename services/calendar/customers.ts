import { rememberAddress } from '#libs/contracts/identity.ts';
import type { Context } from '#libs/service/context.ts';
import type { Transaction } from '#libs/service/transaction.ts';
import { Ledger } from './ledger.ts';
import { appointmentsOf } from './sql/appointments.ts';
import { lockDiary } from './sql/locks.ts';
import { saveSeries, seriesOf } from './sql/series.ts';

/** The booking is made and holds the address, so a failure here must neither undo it nor hold up the reply. */
export async function keepAddress(
  context: Context,
  customer_id: string,
  address: string,
  instead_of?: string,
): Promise<void> {
  await context
    .within(500)
    .ask(rememberAddress, { customer_id, address, instead_of })
    .catch((err) => context.log.warn({ err }, 'A new address was not put on file'));
}

export async function moveCustomer(
  context: Context,
  transaction: Transaction,
  from: string,
  into: string,
): Promise<void> {
  const { sql } = transaction;
  const site = context.site.id;
  await lockDiary(sql, site);
  const follow = (id: string | null): string | null => (id === from ? into : id);
  const followed = <Row extends { customer_id: string | null; booked_by: string | null }>(row: Row): Row => {
    const [owner, booker] = [follow(row.customer_id), follow(row.booked_by)];
    return { ...row, customer_id: owner, booked_by: booker === owner ? null : booker };
  };
  const edits = (await appointmentsOf(sql, site, [from])).map((was) => ({ was, row: followed(was) }));
  new Ledger(context, transaction, 'owner').write(edits, { routine: true });
  for (const series of await seriesOf(sql, site, [from])) await saveSeries(sql, followed(series));
}
