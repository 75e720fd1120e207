import { type Command, Option } from 'commander';
import type { AppointmentView } from '#libs/contracts/calendar.ts';
import type { Page } from '#libs/db/page.ts';
import { connectSite } from '../client.ts';
import { importCommand } from '../import-command.ts';
import { group, type SiteOptions, siteCommand } from '../options.ts';
import { print, printList } from '../print.ts';

type ListOptions = SiteOptions & Partial<Record<'from' | 'until' | 'customer' | 'status' | 'limit' | 'after', string>>;

export function appointmentCommands(program: Command): void {
  const appointments = group(program, 'appointments', 'list and import appointments');

  siteCommand(appointments, 'list', 'list appointments by start time')
    .option(
      '--from <time>',
      'a date or a time, such as 2027-01-31 (default: now, unless --until or --customer is given)',
    )
    .option('--until <time>', 'a time, or the last date to include')
    .option('--customer <id>', "only this customer's")
    .addOption(new Option('--status <status>', 'only these').choices(['booked', 'cancelled', 'done', 'no_show']))
    .option('--limit <count>', 'at most this many, up to 1000', '100')
    .option('--after <cursor>', 'go on from an earlier page')
    .action(async (options: ListOptions) => {
      const { until, customer, status, limit, after } = options;
      const from = options.from ?? (until || customer ? undefined : new Date().toISOString());
      const api = await connectSite(options, 'reception');
      const query = { from, until, customer_id: customer, status, limit, after };
      const page = await api.send<Page<AppointmentView>>('GET', 'appointments', { query });
      printList(options, page, ['id', 'start_time', 'service', 'crew', 'customer_name', 'customer_phone', 'status']);
      if (page.next && !options.json) console.error(`There are more. Add --after ${page.next}`);
    });

  importCommand(appointments, {
    description: 'take in booked jobs from a CSV file',
    path: 'appointments/import',
    line: 'reception',
    dated: true,
  });

  siteCommand(appointments, 'feed', 'print the private address of the iCal feed')
    .option('--reset', 'make a new address; the old one stops working')
    .action(async (options: SiteOptions & { reset?: boolean }) => {
      const api = await connectSite(options, 'reception');
      const [method, path] = options.reset ? ['POST', 'calendar-feed/reset'] : ['GET', 'calendar-feed'];
      const link = await api.send<{ url: string }>(method, path);
      print(options, link, link.url);
    });
}
