import { randomBytes } from 'node:crypto';
import type { Command } from 'commander';
import type { Delivery, SentText } from '#libs/contracts/outreach.ts';
import { connectSite } from '../client.ts';
import { group, type SiteOptions, siteCommand } from '../options.ts';
import { print, printList } from '../print.ts';

interface ListOptions extends SiteOptions {
  limit: string;
  after?: string;
  status?: string;
}

function logCommand(parent: Command, description: string): Command {
  return siteCommand(parent, 'log', description)
    .option('--limit <n>', 'how many to list', '50')
    .option('--after <next>', 'go on from the `next` of an earlier --json page');
}

async function fetchLog<Item>(path: string, options: ListOptions): Promise<{ items: Item[] }> {
  const { limit, after, status } = options;
  return (await connectSite(options)).send('GET', path, { query: { limit, after, status } });
}

function textCommands(texts: Command): void {
  logCommand(texts, 'list the texts of the last 30 days').action(async (options: ListOptions) =>
    printList(options, await fetchLog<SentText>('texts', options), ['tried_at', 'phone', 'kind', 'status', 'error']),
  );
  for (const [verb, text_ok] of [['allow', true] as const, ['stop', false] as const]) {
    const description = `record that someone ${text_ok ? 'agreed to texts' : 'wants no more texts'}`;
    siteCommand(texts, `${verb} <phone>`, description).action(async (phone: string, options: SiteOptions) => {
      const site = await connectSite(options, 'reception');
      const consent = await site.send<{ phone: string }>('PUT', 'text-consent', { body: { phone, text_ok } });
      print(options, consent, `${consent.phone} will get ${text_ok ? '' : 'no '}texts about bookings.`);
    });
  }
}

function webhookCommands(webhooks: Command): void {
  logCommand(webhooks, 'list the deliveries of the last 30 days')
    .option('--status <status>', 'only those that are pending, delivered or failed')
    .action(async (options: ListOptions) => {
      const log = await fetchLog<Delivery>('webhook-deliveries', options);
      printList(options, log, ['id', 'created_at', 'webhook', 'type', 'status', 'attempts', 'result']);
    });

  siteCommand(webhooks, 'retry <id>', 'send a delivery again').action(async (id: string, options: SiteOptions) => {
    const site = await connectSite(options);
    const delivery = await site.send<Delivery>('POST', `webhook-deliveries/${encodeURIComponent(id)}/retry`);
    print(options, delivery, `Sending ${delivery.type} to ${delivery.webhook} again.`);
  });

  siteCommand(webhooks, 'test <name>', 'send a test event to a webhook').action(
    async (name: string, options: SiteOptions) => {
      const site = await connectSite(options);
      const path = `webhooks/${encodeURIComponent(name)}/test`;
      const answer = await site.send<{ delivered: boolean; result: string }>('POST', path);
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
  textCommands(group(program, 'texts', 'texts to customers and the team'));
  webhookCommands(group(program, 'webhooks', 'outgoing webhooks'));
}
