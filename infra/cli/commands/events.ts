import type { Command } from 'commander';
import { SetupError } from '#libs/config/setup-error.ts';
import type { ParkedItem } from '#libs/contracts/compliance.ts';
import type { Fact } from '#libs/contracts/facts.ts';
import type { Page } from '#libs/db/page.ts';
import { type Client, connect } from '../client.ts';
import { group, type SiteOptions, siteCommand } from '../options.ts';
import { plain, printList } from '../print.ts';

type Parked = ParkedItem & { site: string };

async function tail(options: SiteOptions & { count?: string }): Promise<void> {
  const { nats } = await (await import('../running-bus.ts')).connectToRunningBus(options);
  const subject = options.site ? `events.${options.site}.>` : 'events.>';
  const messages = nats.subscribe(subject, { max: Number(options.count) || undefined });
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
  const sites = options.site ? [{ id: options.site }] : (await api.send<Page<{ id: string }>>('GET', 'sites')).items;
  const parked: Parked[] = [];
  for (const { id: site } of sites) {
    for (let after: string | null = '0'; after; ) {
      const query = { after, limit: 1000 };
      const page: Page<ParkedItem> = await api.send('GET', `sites/${encodeURIComponent(site)}/parked`, { query });
      parked.push(...page.items.map((item) => ({ ...item, site })));
      after = page.next;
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
    const path = `sites/${item.site}/parked/${item.id}`;
    const sending = action === 'replayed' ? api.send('POST', `${path}/replay`) : api.send('DELETE', path);
    items.push({
      ...item,
      result: await sending.then(
        () => action,
        ({ message }: Error) => message,
      ),
    });
  }
  printList(options, { items }, ['id', 'site', 'worker', 'result']);
  if (items.some(({ result }) => result !== action)) process.exitCode = 1;
}

export function eventCommands(program: Command): void {
  const events = group(program, 'events', 'watch the bus, and replay work that kept failing');
  siteCommand(events, 'tail', 'print facts as they happen').option('--count <n>', 'stop after this many').action(tail);
  siteCommand(events, 'parked', 'list work that kept failing').action(async (options: SiteOptions) => {
    const items = await allParked(connect(options), options);
    printList(options, { items }, ['id', 'site', 'service', 'worker', 'parked_at', 'error']);
  });
  siteCommand(events, 'replay [ids...]', 'run parked work once more; with no ids, all of it').action(
    (ids: string[], options: SiteOptions) => settle('replayed', ids, options),
  );
  siteCommand(events, 'drop <ids...>', 'give up on parked work').action((ids: string[], options: SiteOptions) =>
    settle('dropped', ids, options),
  );
}
