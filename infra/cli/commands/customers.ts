import type { Command } from 'commander';
import type { Wire } from '#libs/api-client/routes.ts';
import type { CustomerView } from '#libs/contracts/identity.ts';
import { connectSite, paging, type SiteClient } from '../client.ts';
import { importCommand } from '../import-command.ts';
import { csvCommand, type ListOptions, listCommand, type SiteOptions, siteCommand } from '../options.ts';
import { print, printFile, printList } from '../print.ts';
import { erasureCommands } from './erasure.ts';

interface DetailOptions extends SiteOptions {
  name?: string;
  phone?: string[];
  email?: string;
  address?: string[];
}

async function showCustomer(
  options: SiteOptions,
  ask: (site: SiteClient) => Promise<Wire<CustomerView>>,
): Promise<void> {
  const customer = await ask(await connectSite(options, 'reception'));
  const { id, name, phones, unverified_phones, email, addresses } = customer;
  const numbers = phones.map((phone) => (unverified_phones.includes(phone) ? `${phone} (only spoken)` : phone));
  print(options, customer, [`${name} (${id})`, ...numbers, email, ...addresses].filter(Boolean).join('\n  '));
}

function detailCommand(customers: Command, usage: string, description: string): Command {
  return siteCommand(customers, usage, description)
    .option('--phone <number...>', 'numbers that identify them')
    .option('--email <address>', 'their email')
    .option('--address <address...>', 'where work is done, each in quotes');
}

function details({ name, phone, email, address }: DetailOptions): object {
  return { name, phones: phone, email, addresses: address };
}

function recordCommands(customers: Command): void {
  listCommand(customers, 'list [search...]', 'list or search customers, newest first').action(
    async (search: string[], options: ListOptions) => {
      const site = await connectSite(options, 'reception');
      const page = await site.send('GET customers', { ...paging(options), q: search.join(' ') });
      printList(options, page, ['id', 'name', 'phone', 'email']);
    },
  );

  siteCommand(customers, 'show <id>', 'show a customer').action((id: string, options: SiteOptions) =>
    showCustomer(options, (site) => site.send('GET customers/:id', { id })),
  );

  detailCommand(customers, 'add <name...>', 'add a customer').action((name: string[], options: DetailOptions) =>
    showCustomer(options, (site) => site.send('POST customers', details({ ...options, name: name.join(' ') }))),
  );

  detailCommand(customers, 'edit <id>', 'replace the details that you give, and lift a lock on their email check')
    .option('--name <name>', 'their name')
    .action((id: string, options: DetailOptions) =>
      showCustomer(options, (site) =>
        site.send('PATCH customers/:id', { id, ...details(options), verify_phones: options.phone }),
      ),
    );

  importCommand(customers, {
    description: 'add customers from a CSV file',
    route: 'POST customers/import',
    line: 'reception',
  });

  csvCommand(customers, 'csv', 'print every customer as CSV').action(async (options: SiteOptions) => {
    const site = await connectSite(options, 'reception');
    await printFile(await site.open('GET customers.csv'));
  });
}

function duplicateCommands(customers: Command): void {
  listCommand(customers, 'duplicates', 'list customers who may be one person').action(async (options: ListOptions) => {
    const site = await connectSite(options, 'reception');
    const page = await site.send('GET customers/duplicates', paging(options));
    const items = page.items.map(({ reason, customer, other }) => ({
      same: reason,
      id: customer.id,
      name: customer.name,
      other_id: other.id,
      other_name: other.name,
    }));
    printList(options, { ...page, items }, ['same', 'id', 'name', 'other_id', 'other_name']);
  });

  siteCommand(customers, 'merge <id> <into>', 'make the first customer part of the second').action(
    (id: string, into: string, options: SiteOptions) =>
      showCustomer(options, (site) => site.send('POST customers/:id/merge', { id, into })),
  );
}

function blockCommands(customers: Command): void {
  siteCommand(customers, 'block <phone>', 'turn a number away')
    .option('--note <text>', 'why')
    .action(async (phone: string, options: SiteOptions & { note?: string }) => {
      const site = await connectSite(options, 'reception');
      const blocked = await site.send('POST blocked-numbers', { phone, note: options.note });
      print(options, blocked, `Blocked ${blocked.phone}.`);
    });

  siteCommand(customers, 'unblock <phone>', 'answer a number again').action(
    async (phone: string, options: SiteOptions) => {
      const site = await connectSite(options, 'reception');
      print(options, await site.send('DELETE blocked-numbers/:phone', { phone }), `Unblocked ${phone}.`);
    },
  );

  listCommand(customers, 'blocked', 'list the numbers that are turned away', 1000).action(
    async (options: ListOptions) => {
      const site = await connectSite(options, 'reception');
      printList(options, await site.send('GET blocked-numbers', paging(options)), ['phone', 'note']);
    },
  );
}

export function customerCommands(program: Command): void {
  const customers = program.command('customers').description('find, add, import, block and erase customers');
  recordCommands(customers);
  duplicateCommands(customers);
  blockCommands(customers);
  erasureCommands(customers);
}
