import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Reply } from '#libs/api-client/routes.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { RecordingLink } from '#libs/contracts/recording.ts';
import { connectSite, paging, type SiteClient } from '../client.ts';
import { type ListOptions, listCommand, type SiteOptions, siteCommand } from '../options.ts';
import { print, printJson, printList } from '../print.ts';
import { confirm } from '../prompt.ts';

type PersonOptions = SiteOptions & { phone?: string; visitor?: string };

const WAIT_MS = 60_000;

function personCommand(customers: Command, verb: string, description: string): Command {
  return siteCommand(customers, `${verb} [id]`, description)
    .option('--phone <number>', 'a caller, by number, in place of a customer id')
    .option('--visitor <name>', 'a door visitor, by name, in place of a customer id');
}

function connectFor(id: string | undefined, options: PersonOptions): Promise<SiteClient> {
  if ([id, options.phone, options.visitor].filter(Boolean).length !== 1) {
    throw new SetupError('Name one person: by customer id, with --phone or with --visitor.');
  }
  return connectSite(options, options.visitor ? 'door' : 'reception');
}

function describe({ stays, status, counts, waiting_for, left_at_vapi }: Reply<'GET erasures/:id'>): string {
  if (status === 'already_anonymized') return 'already_anonymized: nothing is held on them but the consent log.';
  if (status === 'running') {
    return `running: waiting for ${waiting_for.join(', ')}. It goes on by itself; see "foyer customers erasures".`;
  }
  return [
    'done: they are erased. The consent log is retained.',
    ...Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `  ${what}: ${count}` : [])),
    ...stays,
    ...left_at_vapi.map((id) => `Delete call ${id} at Vapi yourself: this site has no vapi.api_key.`),
  ].join('\n');
}

async function erase(id: string | undefined, options: PersonOptions & { yes?: boolean }): Promise<void> {
  const site = await connectFor(id, options);
  const body = { phone: options.phone, visitor_name: options.visitor };
  if (process.stdin.isTTY && !options.yes) await confirm(`Erase ${id ?? options.phone ?? options.visitor} for good?`);
  let erasure = await (id ? site.send('POST customers/:id/erase', { id }) : site.send('POST erasures', body));
  const limit = Date.now() + WAIT_MS;
  while (erasure.status === 'running' && Date.now() < limit) {
    await sleep(500);
    erasure = await site.send('GET erasures/:id', { id: erasure.id });
  }
  print(options, erasure, describe(erasure));
  if (erasure.status === 'running') process.exitCode = 2;
}

async function exportPerson(id: string | undefined, options: PersonOptions & { audio?: string }): Promise<void> {
  const site = await connectFor(id, options);
  const query = { phone: options.phone, visitor_name: options.visitor };
  const file = await (id ? site.open('GET customers/:id/export', { id }) : site.open('GET export', query));
  const held = (await json(file)) as { recordings: RecordingLink[] };
  if (options.audio) {
    await mkdir(options.audio, { recursive: true, mode: 0o700 });
    for (const { vapi_call_id, content_type, path } of held.recordings) {
      const file = join(options.audio, `${vapi_call_id}.${content_type === 'audio/mpeg' ? 'mp3' : 'wav'}`);
      await pipeline(await site.fetch({ method: 'GET', path, headers: {} }), createWriteStream(file));
    }
  }
  printJson(held);
}

export function erasureCommands(customers: Command): void {
  personCommand(
    customers,
    'erase',
    'remove a person from everywhere but the consent log; exits with 2 if still running',
  )
    .option('-y, --yes', 'do not ask first')
    .action(erase);
  personCommand(customers, 'export', 'print all that is held on a person, as JSON')
    .option('--audio <dir>', 'also save their recordings there')
    .action(exportPerson);
  listCommand(customers, 'erasures', 'list erasures, newest first').action(async (options: ListOptions) => {
    const site = await connectSite(options);
    printList(options, await site.send('GET erasures', paging(options)), [
      'id',
      'status',
      ['requested', ({ requested_at }) => site.clock(requested_at)],
      'requested_by',
      'waiting_for',
    ]);
  });
}
