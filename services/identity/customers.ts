import { withAddresses } from '#libs/address/book.ts';
import { customerMerged } from '#libs/contracts/events/identity.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import { storable } from '#libs/contracts/fields.ts';
import type { CustomerChanges, CustomerPage, CustomerView } from '#libs/contracts/identity.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { storeCustomer } from './history.ts';
import { newCustomer, searchTerms, withDetails } from './rules/customer.ts';
import { markEntered } from './sql/calls.ts';
import {
  findSharers,
  loadCustomers,
  lockCustomers,
  newestCustomers,
  retireCustomer,
  searchCustomers,
} from './sql/customers.ts';
import { forgiveMisses } from './sql/email-checks.ts';
import { withChanges } from './written.ts';

function found([customer]: CustomerView[]): CustomerView {
  return existing(customer, 'customer');
}

async function loadPage(sql: Sql, site: string, id: string): Promise<CustomerPage> {
  const customer = found(await loadCustomers(sql, site, [id]));
  return { ...customer, shares_with: await findSharers(sql, site, customer) };
}

export async function pageOfCustomers(
  context: Context,
  { q = '', ...paging }: Paging & { q?: string },
): Promise<Page<CustomerView>> {
  const site = context.site.id;
  const terms = searchTerms(q);
  if (terms.length === 0 && q.trim()) return { items: [], next: null };
  const { items, next } = await newestFirst('seq', paging, (before, limit) =>
    terms.length > 0
      ? context.transaction(({ sql }) => searchCustomers(sql, site, terms, before, limit))
      : newestCustomers(context.sql, site, before, limit),
  );
  const ids = items.map(({ id }) => id);
  return { items: await loadCustomers(context.sql, site, ids), next };
}

export function oneCustomer({ sql, site }: Context, { id }: { id: string }): Promise<CustomerPage> {
  return loadPage(sql, site.id, id);
}

export function createCustomer(context: Context, details: CustomerChanges & { name: string }): Promise<CustomerPage> {
  const customer = withChanges(context.site, newCustomer(details.name, 'owner', context.now), details);
  return context.transaction(async ({ sql }) => {
    await storeCustomer(context, sql, undefined, customer);
    return loadPage(sql, context.site.id, customer.id);
  });
}

export function changeCustomer(context: Context, changes: CustomerChanges & { id: string }): Promise<CustomerPage> {
  const { site, now } = context;
  return context.transaction(async ({ sql }) => {
    const customer = found(await lockCustomers(sql, site.id, [changes.id]));
    // After a merge, the lists that were sent would replace those of the customer who was kept.
    if (customer.id !== changes.id)
      throw new Failure(
        'conflict',
        `This customer was merged into ${customer.name}. Nothing was saved: edit them there.`,
      );
    if ((changes.revision ?? customer.revision) !== customer.revision)
      throw new Failure('conflict', 'This customer was changed meanwhile. Nothing was saved: look at them again.');
    const changed = withChanges(site, customer, changes);
    await Promise.all([
      forgiveMisses(sql, site.id, customer.id),
      storeCustomer(context, sql, customer, changed),
      (changes.phone || changes.phones) &&
        markEntered(
          sql,
          site.id,
          changed.phones.map((phone) => ({ id: customer.id, phone })),
          now,
        ),
    ]);
    return loadPage(sql, site.id, customer.id);
  });
}

export function mergeCustomers(context: Context, { id, into }: { id: string; into: string }): Promise<CustomerView> {
  const site = context.site.id;
  if (id === into) throw new Failure('invalid', 'Name two different customers.');
  return context.transaction(async (transaction) => {
    const { sql } = transaction;
    await sql.lock(`customers ${site}`);
    const duplicate = found(await lockCustomers(sql, site, [id]));
    const kept = found(await lockCustomers(sql, site, [into]));
    if (duplicate.id === kept.id) return kept;
    await retireCustomer(sql, site, duplicate.id, kept.id);
    transaction.emit(customerMerged, duplicate.id, { into: kept.id }, { customer_id: kept.id });
    await storeCustomer(context, sql, kept, withDetails(kept, duplicate), 'merged');
    return found(await loadCustomers(sql, site, [kept.id]));
  });
}

export async function addAddress(
  context: Context,
  request: { customer_id: string; address: string; instead_of?: string },
): Promise<void> {
  const { site } = context;
  const address = storable(request.address).trim();
  await context.transaction(async ({ sql }) => {
    const [customer] = await lockCustomers(sql, site.id, [request.customer_id]);
    if (!customer) return;
    await storeCustomer(context, sql, customer, {
      ...customer,
      addresses: withAddresses(
        customer.addresses.filter((each) => each !== request.instead_of),
        [address],
      ),
    });
  });
}
