import type { Command } from 'commander';
import type { Item } from '#libs/api-client/routes.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Fact } from '#libs/contracts/facts.ts';
import { everyPage } from '#libs/db/page.ts';
import { atSite, type Client, connect } from '../client.ts';
import { dataCommand, type SiteOptions, siteOption, wholeNumber } from '../options.ts';
import { plain, printList } from '../print.ts';

type Parked = Item<'GET parked'> & { site: string };

async function tail(options: SiteOptions & { count?: number }): Promise<void> {
  const { nats } = await (await import('../bus.ts')).connectToBus(options);
  const subject = options.site ? `events.${options.site}.>` : 'events.>';
  const messages = nats.subscribe(subject, { max: options.count });
  await nats.flush();
  console.error(`Listening on ${subject}. Ctrl-C stops.`);
  for await (const message of messages) {
    const { at, site, type, id, data } = message.json<Fact>();
    console.log(options.json ? message.string() : plain(`${at}  ${site}  ${type}  ${id}  ${JSON.stringify(data)}`));
  }
  await nats.close();
}

/** At the site that `--site` names, else at all of them: whoever mends an outage wants everything that it parked. */
async function allParked(api: Client, options: SiteOptions): Promise<Parked[]> {
  const sites = options.site ? [{ id: options.site }] : (await api.send('GET sites')).items;
  const parked: Parked[] = [];
  for (const { id: site } of sites) {
    for await (const items of everyPage((after) => atSite(api, site).send('GET parked', { after, limit: 1000 }))) {
      parked.push(...items.map((item) => ({ ...item, site })));
    }
  }
  return parked;
}

/** One that fails does not stop the rest, but sets the exit status. */
async function settle(action: 'replayed' | 'dropped', ids: string[], options: SiteOptions): Promise<void> {
  const api = connect(options);
  const chosen = (await allParked(api, options)).filter(({ id }) => ids.length === 0 || ids.includes(id));
  const unknown = ids.find((id) => !chosen.some((item) => item.id === id));
  if (unknown) throw new SetupError(`Nothing is parked as ${unknown}. See "foyer events parked".`);
  const items: (Parked & { result: string })[] = [];
  for (const item of chosen) {
    const route = action === 'replayed' ? 'POST parked/:id/replay' : 'DELETE parked/:id';
    const sending = atSite(api, item.site).send(route, { id: item.id });
    const result = await sending.then(() => action).catch(({ message }: Error) => message);
    items.push({ ...item, result });
  }
  printList(options, { items }, ['id', 'site', 'worker', 'result']);
  if (items.some(({ result }) => result !== action)) process.exitCode = 1;
}

export function eventCommands(program: Command): void {
  const events = program.command('events').description('watch the bus, and replay work that kept failing');
  const command = (usage: string, description: string): Command =>
    dataCommand(events, usage, description).addOption(siteOption('only this site'));

  command('tail', 'print facts as they happen')
    .option('--count <count>', 'stop after this many', wholeNumber(1, 1_000_000))
    .action(tail);
  command('parked', 'list work that kept failing').action(async (options: SiteOptions) => {
    const items = await allParked(connect(options), options);
    printList(options, { items }, ['id', 'site', 'service', 'worker', 'parked_at', 'error']);
  });
  command('replay [ids...]', 'run parked work once more, or all of it; exits with 1 if any fails').action(
    (ids: string[], options: SiteOptions) => settle('replayed', ids, options),
  );
  command('drop <ids...>', 'give up on parked work').action((ids: string[], options: SiteOptions) =>
    settle('dropped', ids, options),
  );
}
