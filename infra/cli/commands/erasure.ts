import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Erasure } from '#libs/contracts/compliance.ts';
import type { RecordingLink } from '#libs/contracts/recording.ts';
import type { Page } from '#libs/db/page.ts';
import { type Client, connectSite } from '../client.ts';
import { group, type SiteOptions, siteCommand } from '../options.ts';
import { print, printList } from '../print.ts';

type PersonOptions = SiteOptions & { phone?: string; visitor?: string };

const WAIT_MS = 60_000;

function personCommand(customers: Command, verb: string, description: string): Command {
  return siteCommand(customers, `${verb} [id]`, description)
    .option('--phone <number>', 'a caller, by number, in place of a customer id')
    .option('--visitor <name>', 'a door visitor, by name, in place of a customer id');
}

function connectFor(id: string | undefined, options: PersonOptions): Promise<Client> {
  if ([id, options.phone, options.visitor].filter(Boolean).length !== 1) {
    throw new SetupError('Name one person: by customer id, with --phone or with --visitor.');
  }
  return connectSite(options, options.visitor ? 'door' : 'reception');
}

async function confirm(question: string): Promise<void> {
  const terminal = createInterface(process.stdin, process.stderr);
  const answer = await terminal.question(`${question} [y/N] `).finally(() => terminal.close());
  if (!/^y(es)?$/i.test(answer.trim())) throw new SetupError('Nothing was erased.');
}

function describe({ status, counts, waiting_for, left_at_vapi }: Erasure): string {
  if (status === 'already_anonymized') return 'already_anonymized: nothing is held on them but the consent log.';
  if (status === 'running') {
    return `running: waiting for ${waiting_for.join(', ')}. It goes on by itself; see "foyer customers erasures".`;
  }
  return [
    'done: they are erased. The consent log is retained.',
    ...Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `  ${what}: ${count}` : [])),
    ...left_at_vapi.map((id) => `Delete call ${id} at Vapi yourself: this site has no vapi.api_key.`),
  ].join('\n');
}

async function erase(id: string | undefined, options: PersonOptions & { yes?: boolean }): Promise<void> {
  const api = await connectFor(id, options);
  const body = { phone: options.phone, visitor_name: options.visitor };
  if (process.stdin.isTTY && !options.yes) await confirm(`Erase ${id ?? options.phone ?? options.visitor} for good?`);
  let erasure = await api.send<Erasure>('POST', id ? `customers/${encodeURIComponent(id)}/erase` : 'erasures', {
    body,
  });
  for (const limit = Date.now() + WAIT_MS; erasure.status === 'running' && Date.now() < limit; ) {
    await sleep(500);
    erasure = await api.send<Erasure>('GET', `erasures/${erasure.id}`);
  }
  print(options, erasure, describe(erasure));
  if (erasure.status === 'running') process.exitCode = 2;
}

async function exportPerson(id: string | undefined, options: PersonOptions & { audio?: string }): Promise<void> {
  const api = await connectFor(id, options);
  const query = { phone: options.phone, visitor_name: options.visitor };
  const path = id ? `customers/${encodeURIComponent(id)}/export` : 'export';
  const held = await api.send<{ recordings: RecordingLink[] }>('GET', path, { query });
  if (options.audio) {
    await mkdir(options.audio, { recursive: true, mode: 0o700 });
    for (const { vapi_call_id, content_type, path } of held.recordings) {
      const file = join(options.audio, `${vapi_call_id}.${content_type === 'audio/mpeg' ? 'mp3' : 'wav'}`);
      // From /api/sites/<site>/ back to the root, so that it works wherever the API is reached.
      await pipeline(await api.open('GET', `../../..${path}`), createWriteStream(file));
    }
  }
  print({ json: true }, held, '');
}

export function erasureCommands(program: Command): void {
  const customers = group(program, 'customers', 'work with customers');
  personCommand(customers, 'erase', 'remove a person from everywhere but the consent log; exits 2 if still running')
    .option('-y, --yes', 'do not ask first')
    .action(erase);
  personCommand(customers, 'export', 'print all that is held on a person, as JSON')
    .option('--audio <folder>', 'also save their recordings there')
    .action(exportPerson);
  siteCommand(customers, 'erasures', 'list erasures, newest first').action(async (options: SiteOptions) => {
    const page = await (await connectSite(options)).send<Page<Erasure>>('GET', 'erasures');
    printList(options, page, ['id', 'status', 'requested_at', 'requested_by', 'waiting_for']);
  });
}
