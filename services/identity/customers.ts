import { isDeepStrictEqual } from 'node:util';
import { customerMerged } from '#libs/contracts/events/identity.ts';
import { existing, Failure } from '#libs/contracts/failure.ts';
import { storable } from '#libs/contracts/fields.ts';
import type { CustomerChanges, CustomerView } from '#libs/contracts/identity.ts';
import type { RawReply } from '#libs/contracts/requests.ts';
import { csvDownload } from '#libs/csv/write.ts';
import { newestFirst, type Page, type Paging } from '#libs/db/page.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import { withAddresses } from '#libs/speech/address.ts';
import { type Customer, callerIds, newCustomer, searchTerms, withDetails } from './rules/customer.ts';
import {
  loadCustomers,
  lockCustomers,
  newestCustomers,
  replaceCustomer,
  retireCustomer,
  saveCustomers,
  searchCustomers,
} from './sql/customers.ts';
import { noteDuplicates } from './sql/duplicates.ts';
import { forgiveMisses } from './sql/email-checks.ts';
import { withChanges } from './written.ts';

function found([customer]: CustomerView[]): CustomerView {
  return existing(customer, 'customer');
}

async function store({ site, now }: Context, sql: Sql, customer: Customer): Promise<CustomerView> {
  await replaceCustomer(sql, site.id, customer, now);
  await noteDuplicates(sql, site.id, customer);
  return found(await loadCustomers(sql, site.id, [customer.id]));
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

export async function oneCustomer({ sql, site }: Context, { id }: { id: string }): Promise<CustomerView> {
  return found(await loadCustomers(sql, site.id, [id]));
}

export function createCustomer(context: Context, details: CustomerChanges & { name: string }): Promise<CustomerView> {
  const customer = withChanges(context.site, newCustomer(details.name, 'owner', context.now), details);
  return context.transaction(({ sql }) => store(context, sql, customer));
}

export function changeCustomer(context: Context, changes: CustomerChanges & { id: string }): Promise<CustomerView> {
  const { site } = context;
  return context.transaction(async ({ sql }) => {
    const customer = found(await lockCustomers(sql, site.id, [changes.id]));
    await forgiveMisses(sql, site.id, customer.id);
    return store(context, sql, withChanges(site, customer, changes));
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
    return store(context, sql, withDetails(kept, duplicate));
  });
}

export async function addAddress(context: Context, request: { customer_id: string; address: string }): Promise<void> {
  const { site, now } = context;
  const address = storable(request.address).trim();
  await context.transaction(async ({ sql }) => {
    const [customer] = await lockCustomers(sql, site.id, [request.customer_id]);
    if (!customer) return;
    const addresses = withAddresses(customer.addresses, [address]);
    if (!isDeepStrictEqual(addresses, customer.addresses))
      await saveCustomers(sql, site.id, [{ ...customer, addresses }], now);
  });
}

/** Spoken numbers have a column that the import passes over, so that a round trip does not vouch for them. */
function asCsvRow(customer: CustomerView): Record<string, string | null> {
  const { id, name, email, addresses, unverified_phones, created_at } = customer;
  const listed = (values: string[]): string => values.join(' ::: ');
  return {
    id,
    name,
    phones: listed(callerIds(customer)),
    email,
    addresses: listed(addresses),
    unverified_phones: listed(unverified_phones),
    created_at,
  };
}

async function pageOfCsvRows(context: Context, paging: Paging): Promise<Page<Record<string, string | null>>> {
  const { items, next } = await pageOfCustomers(context, paging);
  return { items: items.map(asCsvRow), next };
}

export async function customersAsCsv(context: Context): Promise<RawReply> {
  const columns = ['id', 'name', 'phones', 'email', 'addresses', 'unverified_phones', 'created_at'];
  return csvDownload(context, 'customers.csv', columns, pageOfCsvRows);
}
