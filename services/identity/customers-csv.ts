import type { CustomerView } from '#libs/contracts/identity.ts';
import type { RawReply } from '#libs/contracts/requests.ts';
import { csvDownload } from '#libs/csv/write.ts';
import type { Page, Paging } from '#libs/db/page.ts';
import type { Context } from '#libs/service/context.ts';
import { pageOfCustomers } from './customers.ts';
import { callerIds } from './rules/customer.ts';

/** Spoken numbers have a column that the import passes over, so that a round trip does not vouch for them. */
function asCsvRow(customer: CustomerView): Record<string, string | null> {
  const { id, name, email, addresses, unverified_phones, created_at, company, mobile, extensions, notes } = customer;
  const listed = (values: string[]): string => values.join(' ::: ');
  return {
    id,
    name,
    phones: listed(callerIds(customer).map((phone) => (extensions[phone] ? `${phone} x${extensions[phone]}` : phone))),
    email,
    addresses: listed(addresses),
    unverified_phones: listed(unverified_phones),
    created_at,
    company,
    mobile: mobile && unverified_phones.includes(mobile) ? null : mobile,
    other_emails: listed(customer.other_emails),
    notes,
  };
}

async function pageOfCsvRows(context: Context, paging: Paging): Promise<Page<Record<string, string | null>>> {
  const { items, next } = await pageOfCustomers(context, paging);
  return { items: items.map(asCsvRow), next };
}

export async function customersAsCsv(context: Context): Promise<RawReply> {
  const columns = [
    'id',
    'name',
    'phones',
    'email',
    'addresses',
    'unverified_phones',
    'created_at',
    'company',
    'mobile',
    'other_emails',
    'notes',
  ];
  return csvDownload(context, 'customers.csv', columns, pageOfCsvRows);
}
