import { existing, Failure } from '#libs/contracts/failure.ts';
import type { CustomerChange, CustomerView } from '#libs/contracts/identity.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { type Customer, newCustomer } from './rules/customer.ts';
import { canUndo, differenceOf } from './rules/history.ts';
import { loadCustomers, lockCustomers, replaceCustomer, saveCustomers } from './sql/customers.ts';
import { noteDuplicates } from './sql/duplicates.ts';
import { type ChangeRow, changesBefore, insertChange } from './sql/history.ts';

/** Stores a customer, who is new if there is no `before`, with a line of history. It takes one trip to Postgres. */
export async function storeCustomer(
  { site, now, actor, callId }: Context,
  sql: Sql,
  before: Customer | undefined,
  after: Customer,
  kind: CustomerChange['kind'] = before ? 'changed' : 'added',
): Promise<void> {
  const difference = differenceOf(before ?? newCustomer('', after.source, now), after);
  if (!difference && kind !== 'merged') return;
  const change = { kind, before: {}, after: {}, ...difference, actor: actor ?? null, call_id: callId ?? null, at: now };
  await Promise.all([
    before ? replaceCustomer(sql, site.id, after, now) : saveCustomers(sql, site.id, [after], now),
    insertChange(sql, site.id, after.id, before ? change : { ...change, before: {} }),
    noteDuplicates(sql, site.id, after),
  ]);
}

export function showChange(customer: Customer, row: ChangeRow): CustomerChange {
  const { seq, kind, before, after, actor, call_id, at } = row;
  const can_undo = canUndo(customer, row);
  return { id: String(seq), kind, before, after, by: actor, vapi_call_id: call_id, at: at.toISOString(), can_undo };
}

export async function pageOfHistory(
  { sql, site }: Context,
  { id, ...paging }: Paging & { id: string },
): Promise<Page<CustomerChange>> {
  const customer = existing((await loadCustomers(sql, site.id, [id]))[0], 'customer');
  const page = await newestFirst('seq', paging, (seq, limit) => changesBefore(sql, site.id, customer.id, seq, limit));
  return { ...page, items: page.items.map((row) => showChange(customer, row)) };
}

export function undoChange(context: Context, { id, change }: { id: string; change: number }): Promise<CustomerView> {
  const site = context.site.id;
  return context.transaction(async ({ sql }) => {
    const customer = existing((await lockCustomers(sql, site, [id]))[0], 'customer');
    const rows = await changesBefore(sql, site, customer.id, change + 1, 1);
    const row = existing(
      rows.find(({ seq }) => seq === change),
      'change',
    );
    if (row.kind !== 'changed') throw new Failure('conflict', 'Only a change of details can be undone.');
    if (!canUndo(customer, row)) throw new Failure('conflict', 'Those details have changed again since.');
    await storeCustomer(context, sql, customer, { ...customer, ...row.before }, 'undone');
    return existing((await loadCustomers(sql, site, [id]))[0], 'customer');
  });
}
