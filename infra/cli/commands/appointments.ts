import { type Command, Option } from 'commander';
import type { Item } from '#libs/api-client/routes.ts';
import { connectSite, paging, type SiteClient } from '../client.ts';
import { importCommand } from '../import-command.ts';
import { type ListOptions, listCommand, type SiteOptions, siteCommand } from '../options.ts';
import { type Column, print, printList } from '../print.ts';

interface FilterOptions extends ListOptions {
  from?: string;
  until?: string;
  customer?: string;
  series?: string;
  status?: string;
}

function jobColumns(site: SiteClient): Column<Item<'GET appointments'>>[] {
  return ['id', ['start', ({ start_time }) => site.clock(start_time)], 'service', 'crew', 'customer_name'];
}

async function listAppointments(options: FilterOptions): Promise<void> {
  const { until, customer, series, status } = options;
  const from = options.from ?? (until || customer ? undefined : new Date().toISOString());
  const site = await connectSite(options, 'reception');
  const page = await site.send('GET appointments', {
    ...paging(options),
    from,
    until,
    customer_id: customer,
    series_id: series,
    status,
  });
  printList(options, page, [
    ...jobColumns(site),
    'customer_phone',
    ['status', ({ status, skipped }) => (skipped ? 'skipped' : status)],
    'repeat',
    'conflict',
  ]);
}

async function listConflicts(options: ListOptions): Promise<void> {
  const site = await connectSite(options, 'reception');
  const page = await site.send('GET conflicts', paging(options));
  printList(options, page, [...jobColumns(site), 'conflict']);
}

async function listSeries(options: ListOptions & { customer?: string }): Promise<void> {
  const site = await connectSite(options, 'reception');
  const page = await site.send('GET series', { ...paging(options), customer_id: options.customer });
  printList(options, page, ['id', 'pattern', 'time', 'service', 'crew', 'customer_name', 'status']);
}

async function showHistory(id: string, options: SiteOptions): Promise<void> {
  const site = await connectSite(options, 'reception');
  printList(options, await site.send('GET appointments/:id/history', { id }), [
    ['at', ({ at }) => site.clock(at)],
    'change',
    'scope',
    ['by', ({ actor, source }) => actor ?? source],
    ['was', ({ before }) => before && `${site.clock(before.start_time)}, ${before.crew}`],
  ]);
}

export function appointmentCommands(program: Command): void {
  const appointments = program
    .command('appointments')
    .description('list appointments, series and conflicts, and import appointments');

  listCommand(appointments, 'list', 'list appointments by start time')
    .option('--from <time>', 'such as 2027-01-31 (default: now, unless --until or --customer is given)')
    .option('--until <time>', 'a time, or the last date to include')
    .option('--customer <id>', "only this customer's")
    .option('--series <id>', "only this series' visits")
    .addOption(new Option('--status <status>', 'only these').choices(['booked', 'cancelled', 'done', 'no_show']))
    .action(listAppointments);

  listCommand(appointments, 'series', 'list standing visits')
    .option('--customer <id>', "only this customer's")
    .action(listSeries);
  listCommand(appointments, 'conflicts', 'list jobs that are in conflict, and skipped visits').action(listConflicts);
  siteCommand(appointments, 'history <id>', 'show who changed an appointment').action(showHistory);

  importCommand(appointments, 'appointments', 'add the appointments');

  siteCommand(appointments, 'feed', 'print the private address of the iCal feed')
    .option('--reset', 'make a new address; the old one stops working')
    .action(async (options: SiteOptions & { reset?: boolean }) => {
      const site = await connectSite(options, 'reception');
      const link = await site.send(options.reset ? 'POST calendar-feed/reset' : 'GET calendar-feed');
      print(options, link, link.url);
    });
}
