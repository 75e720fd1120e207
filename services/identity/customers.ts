import { isDeepStrictEqual } from 'node:util';
import { customerMerged } from '#libs/contracts/events/identity.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { storable } from '#libs/contracts/fields.ts';
import type { CustomerChanges, CustomerView } from '#libs/contracts/identity.ts';
import type { RawReply } from '#libs/contracts/requests.ts';
import { csvDownload } from '#libs/csv/write.ts';
import { type Page, seqBefore, toPage } from '#libs/db/page.ts';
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
  if (!customer) throw new Failure('not_found', 'There is no such customer.');
  return customer;
}

async function store({ site, now }: Context, sql: Sql, customer: Customer): Promise<CustomerView> {
  await replaceCustomer(sql, site.id, customer, now);
  await noteDuplicates(sql, site.id, customer);
  return found(await loadCustomers(sql, site.id, [customer.id]));
}

export async function pageOfCustomers(
  context: Context,
  { q = '', after, limit }: { q?: string; after?: string; limit: number },
): Promise<Page<CustomerView>> {
  const site = context.site.id;
  const terms = searchTerms(q);
  if (terms.length === 0 && q.trim()) return { items: [], next: null };
  const listed = await (terms.length > 0
    ? context.transaction(({ sql }) => searchCustomers(sql, site, terms, seqBefore(after), limit + 1))
    : newestCustomers(context.sql, site, seqBefore(after), limit + 1));
  const { items, next } = toPage(listed, limit, ({ seq }) => seq);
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

export async function addAddress(
  context: Context,
  request: { customer_id: string; address: string },
): Promise<Record<string, never>> {
  const { site, now } = context;
  const address = storable(request.address).trim();
  await context.transaction(async ({ sql }) => {
    const [customer] = await lockCustomers(sql, site.id, [request.customer_id]);
    if (!customer) return;
    const addresses = withAddresses(customer.addresses, [address]);
    if (!isDeepStrictEqual(addresses, customer.addresses))
      await saveCustomers(sql, site.id, [{ ...customer, addresses }], now);
  });
  return {};
}

/** Spoken numbers have a column that the import passes over, so that a round trip does not vouch for them. */
export async function customersAsCsv(context: Context): Promise<RawReply> {
  async function* pages(): AsyncGenerator<Record<string, string | null>[]> {
    let after: string | undefined;
    do {
      const page = await pageOfCustomers(context.within(30_000), { after, limit: 500 });
      yield page.items.map((customer) => ({
        id: customer.id,
        name: customer.name,
        phones: callerIds(customer).join(' ::: '),
        email: customer.email,
        addresses: customer.addresses.join(' ::: '),
        unverified_phones: customer.unverified_phones.join(' ::: '),
        created_at: customer.created_at,
      }));
      after = page.next ?? undefined;
    } while (after);
  }
  const columns = ['id', 'name', 'phones', 'email', 'addresses', 'unverified_phones', 'created_at'];
  return csvDownload(context, 'customers.csv', columns, pages());
}
