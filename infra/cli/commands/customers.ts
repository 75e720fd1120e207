import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import type { BlockedNumber, CustomerView } from '#libs/contracts/identity.ts';
import type { Page } from '#libs/db/page.ts';
import { connectSite, senderFor } from '../client.ts';
import { importCommand } from '../import-command.ts';
import { group, type SiteOptions, siteCommand } from '../options.ts';
import { print, printList } from '../print.ts';

interface DetailOptions extends SiteOptions {
  name?: string;
  phone?: string[];
  email?: string;
  address?: string[];
}

const send = senderFor('reception');

function pathOf(id: string): string {
  return `customers/${encodeURIComponent(id)}`;
}

function printCustomer(options: SiteOptions, customer: CustomerView): void {
  const { id, name, phones, unverified_phones, email, addresses } = customer;
  const numbers = phones.map((phone) => (unverified_phones.includes(phone) ? `${phone} (only spoken)` : phone));
  print(options, customer, [`${name} (${id})`, ...numbers, email ?? [], ...addresses].flat().join('\n  '));
}

function withDetails(command: Command): Command {
  return command
    .option('--phone <number...>', 'numbers that identify them')
    .option('--email <address>', 'their email')
    .option('--address <address...>', 'where work is done, each in quotes');
}

function details({ name, phone, email, address }: DetailOptions): object {
  return { name, phones: phone, email, addresses: address };
}

function recordCommands(customers: Command): void {
  siteCommand(customers, 'list [search...]', 'list or search customers, newest first')
    .option('--limit <n>', 'how many', '50')
    .action(async (search: string[], options: SiteOptions & { limit: string }) => {
      const query = { q: search.join(' '), limit: options.limit };
      const page = await send<Page<CustomerView>>(options, 'GET', 'customers', { query });
      printList(options, page, ['id', 'name', 'phone', 'email']);
    });

  siteCommand(customers, 'show <id>', 'show a customer').action(async (id: string, options: SiteOptions) =>
    printCustomer(options, await send(options, 'GET', pathOf(id))),
  );

  withDetails(siteCommand(customers, 'add <name...>', 'add a customer')).action(
    async (name: string[], options: DetailOptions) => {
      const body = details({ ...options, name: name.join(' ') });
      printCustomer(options, await send(options, 'POST', 'customers', { body }));
    },
  );

  withDetails(siteCommand(customers, 'edit <id>', "replace a customer's details, and lift a lock on their email check"))
    .option('--name <name>', 'their name')
    .action(async (id: string, options: DetailOptions) => {
      const body = { ...details(options), verify_phones: options.phone };
      printCustomer(options, await send(options, 'PATCH', pathOf(id), { body }));
    });
}

function duplicateCommands(customers: Command): void {
  type Pair = { reason: string; customer: CustomerView; other: CustomerView };
  siteCommand(customers, 'duplicates', 'list customers who may be one person').action(async (options: SiteOptions) => {
    const page = await send<Page<Pair>>(options, 'GET', 'customers/duplicates');
    const items = page.items.map(({ reason, customer, other }) => ({
      same: reason,
      id: customer.id,
      name: customer.name,
      other_id: other.id,
      other_name: other.name,
    }));
    printList(options, { ...page, items }, ['same', 'id', 'name', 'other_id', 'other_name']);
  });

  siteCommand(customers, 'merge <id> <into>', 'make a duplicate part of another customer').action(
    async (id: string, into: string, options: SiteOptions) =>
      printCustomer(options, await send(options, 'POST', `${pathOf(id)}/merge`, { body: { into } })),
  );
}

function blockCommands(customers: Command): void {
  siteCommand(customers, 'blocked', 'list the numbers that are turned away').action(async (options: SiteOptions) => {
    const page = await send<Page<BlockedNumber>>(options, 'GET', 'blocked-numbers', { query: { limit: 1000 } });
    printList(options, page, ['phone', 'note']);
  });

  siteCommand(customers, 'block <phone>', 'turn a number away')
    .option('--note <text>', 'why')
    .action(async (phone: string, options: SiteOptions & { note?: string }) => {
      const body = { phone, note: options.note };
      const blocked = await send<BlockedNumber>(options, 'POST', 'blocked-numbers', { body });
      print(options, blocked, `Blocked ${blocked.phone}.`);
    });

  siteCommand(customers, 'unblock <phone>', 'answer a number again').action(
    async (phone: string, options: SiteOptions) =>
      print(options, await send(options, 'DELETE', `blocked-numbers/${encodeURIComponent(phone)}`), 'Unblocked.'),
  );
}

export function customerCommands(program: Command): void {
  const customers = group(program, 'customers', 'find, add, import and merge customers');
  recordCommands(customers);
  importCommand(customers, {
    description: 'add customers from a CSV file',
    path: 'customers/import',
    line: 'reception',
  });
  siteCommand(customers, 'csv', 'print every customer as CSV').action(async (options: SiteOptions) => {
    const api = await connectSite(options, 'reception');
    await pipeline(await api.open('GET', 'customers.csv'), process.stdout).catch((error) => {
      // The reader, such as `head`, has had enough.
      if (error.code !== 'EPIPE') throw error;
    });
  });
  duplicateCommands(customers);
  blockCommands(customers);
}
