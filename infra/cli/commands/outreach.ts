import { randomBytes } from 'node:crypto';
import { type Command, Option } from 'commander';
import { connectSite, paging } from '../client.ts';
import { type ListOptions, listCommand, type SiteOptions, siteCommand } from '../options.ts';
import { print, printList } from '../print.ts';

async function listTexts(options: ListOptions): Promise<void> {
  const site = await connectSite(options);
  const page = await site.send('GET texts', paging(options));
  printList(options, page, [['tried', ({ tried_at }) => site.clock(tried_at)], 'phone', 'kind', 'status', 'error']);
}

async function recordConsent(phone: string, text_ok: boolean, options: SiteOptions): Promise<void> {
  const site = await connectSite(options, 'reception');
  const consent = await site.send('PUT text-consent', { phone, text_ok });
  print(options, consent, `${consent.phone} will get ${text_ok ? '' : 'no '}texts about bookings.`);
}

async function listDeliveries(options: ListOptions & { status?: string }): Promise<void> {
  const site = await connectSite(options);
  printList(options, await site.send('GET webhook-deliveries', { ...paging(options), status: options.status }), [
    'id',
    ['created', ({ created_at }) => site.clock(created_at)],
    'webhook',
    'type',
    'status',
    'attempts',
    'result',
  ]);
}

function textCommands(texts: Command): void {
  listCommand(texts, 'log', 'list the texts of the last 30 days').action(listTexts);
  siteCommand(texts, 'allow <phone>', 'record that someone agreed to texts').action(
    (phone: string, options: SiteOptions) => recordConsent(phone, true, options),
  );
  siteCommand(texts, 'stop <phone>', 'record that someone wants no more texts').action(
    (phone: string, options: SiteOptions) => recordConsent(phone, false, options),
  );
}

function webhookCommands(webhooks: Command): void {
  listCommand(webhooks, 'log', 'list the deliveries of the last 30 days')
    .addOption(new Option('--status <status>', 'only these').choices(['pending', 'delivered', 'failed']))
    .action(listDeliveries);

  siteCommand(webhooks, 'retry <id>', 'send a delivery again').action(async (id: string, options: SiteOptions) => {
    const site = await connectSite(options);
    const delivery = await site.send('POST webhook-deliveries/:id/retry', { id });
    print(options, delivery, `Sending ${delivery.type} to ${delivery.webhook} again.`);
  });

  siteCommand(webhooks, 'test <name>', 'send a test event; exits with 1 if it is not delivered').action(
    async (name: string, options: SiteOptions) => {
      const site = await connectSite(options);
      const answer = await site.send('POST webhooks/:name/test', { name });
      print(options, answer, `${answer.delivered ? 'Delivered' : 'Not delivered'}: ${answer.result}.`);
      if (!answer.delivered) process.exitCode = 1;
    },
  );

  webhooks
    .command('secret')
    .description('print a new signing secret')
    .action(() => console.log(`whsec_${randomBytes(32).toString('base64')}`));
}

export function outreachCommands(program: Command): void {
  textCommands(program.command('texts').description('list sent texts, and record who wants them'));
  webhookCommands(program.command('webhooks').description('test outgoing webhooks, and retry deliveries'));
}
