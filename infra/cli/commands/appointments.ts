import { type Command, Option } from 'commander';
import { connectSite, paging } from '../client.ts';
import { importCommand } from '../import-command.ts';
import { type ListOptions, listCommand, type SiteOptions, siteCommand } from '../options.ts';
import { print, printList } from '../print.ts';

interface FilterOptions extends ListOptions {
  from?: string;
  until?: string;
  customer?: string;
  status?: string;
}

async function listAppointments(options: FilterOptions): Promise<void> {
  const { until, customer, status } = options;
  const from = options.from ?? (until || customer ? undefined : new Date().toISOString());
  const site = await connectSite(options, 'reception');
  const page = await site.send('GET appointments', { ...paging(options), from, until, customer_id: customer, status });
  printList(options, page, [
    'id',
    ['start', ({ start_time }) => site.clock(start_time)],
    'service',
    'crew',
    'customer_name',
    'customer_phone',
    'status',
  ]);
}

export function appointmentCommands(program: Command): void {
  const appointments = program.command('appointments').description('list and import appointments');

  listCommand(appointments, 'list', 'list appointments by start time')
    .option('--from <time>', 'such as 2027-01-31 (default: now, unless --until or --customer is given)')
    .option('--until <time>', 'a time, or the last date to include')
    .option('--customer <id>', "only this customer's")
    .addOption(new Option('--status <status>', 'only these').choices(['booked', 'cancelled', 'done', 'no_show']))
    .action(listAppointments);

  importCommand(appointments, {
    description: 'add appointments from a CSV file',
    route: 'POST appointments/import',
    line: 'reception',
    dated: true,
  });

  siteCommand(appointments, 'feed', 'print the private address of the iCal feed')
    .option('--reset', 'make a new address; the old one stops working')
    .action(async (options: SiteOptions & { reset?: boolean }) => {
      const site = await connectSite(options, 'reception');
      const link = await site.send(options.reset ? 'POST calendar-feed/reset' : 'GET calendar-feed');
      print(options, link, link.url);
    });
}
