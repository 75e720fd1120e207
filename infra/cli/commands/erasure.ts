import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Reply, Wire } from '#libs/api-client/routes.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Doubtful } from '#libs/contracts/person.ts';
import type { RecordingLink } from '#libs/contracts/recording.ts';
import { countsInWords, LINK_WORDS } from '#libs/text/erasure-words.ts';
import { connectSite, paging, type SiteClient } from '../client.ts';
import { type ListOptions, listCommand, type SiteOptions, siteCommand } from '../options.ts';
import { print, printJson, printList } from '../print.ts';
import { confirm } from '../prompt.ts';

type PersonOptions = SiteOptions & { phone?: string; visitor?: string };
type EraseOptions = PersonOptions & { yes?: boolean; dryRun?: boolean; include?: string[] };
type Preview = Reply<'GET erasures/preview'>;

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

function describeDoubt(site: SiteClient, doubt: Wire<Doubtful> & { about?: string }): string {
  const { kind, id, link, at, about = kind } = doubt;
  return `  ${id}  ${[about, at && site.clock(at)].filter(Boolean).join(', ')}: ${LINK_WORDS[link]}`;
}

function under(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...lines] : [];
}

function describeStays(stays: string[]): string[] {
  return ['What stays:', ...stays.map((line) => `  ${line}`)];
}

function describePreview(site: SiteClient, preview: Preview, include: string[]): string {
  const { name, goes, cancelled, maybe, stays } = preview;
  const listed = (included: boolean): string[] =>
    maybe.filter(({ id }) => include.includes(id) === included).map((each) => describeDoubt(site, each));
  const jobs = cancelled.map(({ service, start_time }) => `  ${service}, ${site.clock(start_time)}`);
  return [
    `What goes${name ? ` of ${name}` : ''}: ${countsInWords(goes) || 'no customer or call'}, with any recordings and texts.`,
    ...under('These appointments will be cancelled:', jobs),
    ...under('These go too, as you included them:', listed(true)),
    ...under('These only may be theirs, and stay unless you --include their ids:', listed(false)),
    ...describeStays(stays),
  ].join('\n');
}

function describe(site: SiteClient, erasure: Reply<'GET erasures/:id'>): string {
  const { status, counts, waiting_for, left_at_vapi, left, stays } = erasure;
  if (status === 'running') {
    return `running: waiting for ${waiting_for.join(', ')}. It goes on by itself; see "foyer customers erasures".`;
  }
  const doubts = left.map((each) => describeDoubt(site, each));
  return [
    status === 'done' ? 'done: they are erased.' : 'already_anonymized: there was nothing of theirs to erase.',
    ...Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `  ${what}: ${count}` : [])),
    ...under('These may be theirs, and were left. Erase again with --include, or with --phone for a number:', doubts),
    ...describeStays(stays),
    ...left_at_vapi.map((id) => `Delete call ${id} at Vapi yourself.`),
  ].join('\n');
}

async function erase(id: string | undefined, options: EraseOptions): Promise<void> {
  const site = await connectFor(id, options);
  const { include = [] } = options;
  const someone = { phone: options.phone, visitor_name: options.visitor };
  if (options.dryRun || !options.yes) {
    const preview = await (id
      ? site.send('GET customers/:id/erase', { id })
      : site.send('GET erasures/preview', someone));
    if (options.dryRun) return print(options, preview, describePreview(site, preview, include));
    console.error(describePreview(site, preview, include));
    if (process.stdin.isTTY) await confirm(`Erase ${preview.name ?? id ?? options.phone ?? options.visitor} for good?`);
  }
  let erasure = await (id
    ? site.send('POST customers/:id/erase', { id, include })
    : site.send('POST erasures', { ...someone, include }));
  const limit = Date.now() + WAIT_MS;
  while (erasure.status === 'running' && Date.now() < limit) {
    await sleep(500);
    erasure = await site.send('GET erasures/:id', { id: erasure.id });
  }
  print(options, erasure, describe(site, erasure));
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
  personCommand(customers, 'erase', 'show what would go and stay, and remove a person; exits with 2 if still running')
    .option('--dry-run', 'only show it')
    .option('--include <id...>', 'records that only may be theirs, to erase too')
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
