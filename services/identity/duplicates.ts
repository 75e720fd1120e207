import { Failure } from '#libs/contracts/failure.ts';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { loadCustomers } from './sql/customers.ts';
import { type DuplicateRow, markDismissed, openDuplicates } from './sql/duplicates.ts';

interface Pair {
  id: string;
  reason: DuplicateRow['reason'];
  customer: CustomerView;
  other: CustomerView;
}

export async function pageOfDuplicates({ sql, site }: Context, paging: Paging): Promise<Page<Pair>> {
  const page = await newestFirst('seq', paging, (before, limit) => openDuplicates(sql, site.id, before, limit));
  const ids = page.items.flatMap(({ customer_id, other_id }) => [customer_id, other_id]);
  const customers = new Map((await loadCustomers(sql, site.id, ids)).map((each) => [each.id, each]));
  const items = page.items.flatMap(({ seq, reason, customer_id, other_id }) => {
    const [other, customer] = [other_id, customer_id]
      .flatMap((id) => customers.get(id) ?? [])
      .sort((a, b) => a.created_at.localeCompare(b.created_at));
    return customer && other ? [{ id: String(seq), reason, customer, other }] : [];
  });
  return { items, next: page.next };
}

export async function dismissPair({ sql, site }: Context, { id }: { id: string }): Promise<void> {
  const dismissed = /^\d{1,15}$/.test(id) && (await markDismissed(sql, site.id, Number(id)));
  if (!dismissed) throw new Failure('not_found', 'There is no such pair.');
}
