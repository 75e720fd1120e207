import type { Command } from 'commander';
import type { Wire } from '#libs/api-client/routes.ts';
import type { CustomerPage, CustomerView } from '#libs/contracts/identity.ts';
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
  company?: string;
  mobile?: string;
  notes?: string;
  trusted?: boolean;
}

async function showCustomer(
  options: SiteOptions,
  ask: (site: SiteClient) => Promise<Wire<CustomerView & Partial<CustomerPage>>>,
): Promise<void> {
  const customer = await ask(await connectSite(options, 'reception'));
  const { id, name, company, phones, unverified_phones, mobile, extensions, email, other_emails } = customer;
  const numbers = phones.map((phone) =>
    [
      phone,
      extensions[phone] && `x${extensions[phone]}`,
      phone === mobile && '(mobile)',
      unverified_phones.includes(phone) && '(only spoken)',
    ]
      .filter(Boolean)
      .join(' '),
  );
  const sharers = (customer.shares_with ?? []).map(
    (other) => `Warning: ${other.name} holds ${other.phone} too. A call from it can act for either.`,
  );
  const heading = `${name} (${id})${customer.trusted ? ', trusted' : ''}`;
  const lines = [heading, company, numbers, email, other_emails, customer.addresses, customer.notes, sharers];
  print(options, customer, lines.flat().filter(Boolean).join('\n  '));
}

function detailCommand(customers: Command, usage: string, description: string): Command {
  return siteCommand(customers, usage, description)
    .option('--phone <number...>', 'numbers that identify them')
    .option('--email <address>', 'their email')
    .option('--address <address...>', 'where work is done, each in quotes')
    .option('--mobile <number>', 'the number that takes texts')
    .option('--company <name>', 'their company')
    .option('--notes <text>', 'notes for your team')
    .option('--trusted', 'exempt them from the ceilings on bookings and changes')
    .option('--no-trusted', 'end that');
}

function details({ name, phone, email, address, company, mobile, notes, trusted }: DetailOptions): object {
  return { name, phones: phone, email, addresses: address, company, mobile, notes, trusted };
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
        site.send('PATCH customers/:id', {
          id,
          ...details(options),
          verify_phones: options.phone,
          verify_email: !!options.email,
        }),
      ),
    );

  importCommand(customers, 'customers', 'add the customers');

  csvCommand(customers, 'csv', 'print every customer as CSV').action(async (options: SiteOptions) => {
    const site = await connectSite(options, 'reception');
    await printFile(await site.open('GET customers.csv'));
  });
}

function changeCommands(customers: Command): void {
  listCommand(customers, 'history <id>', 'list who changed what').action(async (id: string, options: ListOptions) => {
    const site = await connectSite(options, 'reception');
    printList(options, await site.send('GET customers/:id/history', { id, ...paging(options) }), [
      'id',
      ['when', ({ at }) => site.clock(at)],
      ['by', ({ by, vapi_call_id }) => by ?? (vapi_call_id ? `call ${vapi_call_id}` : '')],
      'kind',
      ['fields', ({ after }) => Object.keys(after).join(', ')],
    ]);
  });

  siteCommand(customers, 'undo <id> <change>', 'undo a change in their history').action(
    (id: string, change: string, options: SiteOptions) =>
      showCustomer(options, (site) => site.send('POST customers/:id/history/:change/undo', { id, change })),
  );

  listCommand(customers, 'requests', 'list the changes that wait for your yes').action(async (options: ListOptions) => {
    const site = await connectSite(options, 'reception');
    const page = await site.send('GET requests', { ...paging(options), status: 'open' });
    printList(options, page, ['id', 'customer_name', 'summary']);
  });

  for (const verb of ['accept', 'decline'] as const) {
    siteCommand(customers, `${verb} <request>`, `${verb} a request`).action(
      async (id: string, options: SiteOptions) => {
        const request = await (await connectSite(options, 'reception')).send(`POST requests/:id/${verb}`, { id });
        print(options, request, `${request.status}: ${request.summary}`);
      },
    );
  }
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
  changeCommands(customers);
  duplicateCommands(customers);
  blockCommands(customers);
  erasureCommands(customers);
}
