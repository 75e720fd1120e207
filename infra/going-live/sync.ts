import { createInterface } from 'node:readline/promises';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { shorten } from '#libs/shorten.ts';
import { askVapi, VapiError } from '#libs/vapi/api.ts';
import { credentialsOf } from '#services/gateway/vapi/credentials.ts';
import { connect } from '../cli/client.ts';
import { plain } from '../cli/print.ts';
import { DataFolder } from '../data-folder.ts';
import { type LocalOptions, localSites, publicUrl } from './local-sites.ts';
import {
  assistantChanges,
  type Change,
  listAtVapi,
  numberChanges,
  patchNumber,
  type Settings,
  savedAssistantOf,
} from './vapi-changes.ts';

export interface SyncOptions extends LocalOptions {
  undo?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

/** For each site, what each number's settings were before Foyer first changed them, by the number's path at Vapi. */
type Originals = Record<string, Record<string, Settings>>;
const ORIGINALS = 'vapi-originals.json';

function refuseSharedNumbers(sites: Site[]): void {
  const listed = sites.flatMap((site) => [...(site.reception?.numbers ?? []), ...(site.door?.numbers ?? [])]);
  const twice = listed.find((number, at) => listed.indexOf(number) !== at);
  if (twice) throw new SetupError(`${twice} is listed for two lines. A number can ring only one.`);
}

async function planSync(site: Site, options: SyncOptions): Promise<Change[]> {
  const url = publicUrl(options);
  const changes = numberChanges(site, await listAtVapi(site, '/phone-number'), url);
  if (!site.reception) return changes;
  const body = { url: `${url}/vapi/${site.id}/reception`, token: credentialsOf(site, 'reception').webToken };
  const { assistant } = await connect(options).send<{ assistant: Settings }>('POST', `sites/${site.id}/assistant`, {
    body,
  });
  return [...changes, ...assistantChanges(site, await listAtVapi(site, '/assistant'), assistant)];
}

async function planUndo(site: Site, originals: Originals): Promise<Change[]> {
  const numbers = await listAtVapi(site, '/phone-number');
  const changes = numbers.flatMap((number) =>
    patchNumber(site, number, originals[site.id]?.[`/phone-number/${number.id}`] ?? {}),
  );
  const saved = savedAssistantOf(site, await listAtVapi(site, '/assistant'));
  if (!saved) return changes;
  const removal = {
    method: 'DELETE' as const,
    path: `/assistant/${saved.id}`,
    before: { name: saved.name },
    after: { name: null },
  };
  return [...changes, { site, title: 'saved assistant for web calls and chat', ...removal }];
}

function describe({ site, title, before, after }: Change): string {
  const hideSecrets = (key: string, value: unknown): unknown =>
    /^headers$|secret|token/i.test(key) ? '(hidden)' : value;
  const show = (sign: string, key: string, value: unknown): string[] => {
    const text = plain(JSON.stringify(value, hideSecrets));
    return value === null ? [] : [`  ${sign} ${key}: ${shorten(text, 140)}`];
  };
  const lines = Object.keys(after).flatMap((key) => [...show('-', key, before[key]), ...show('+', key, after[key])]);
  return [`${site.id}: ${title}`, ...lines].join('\n');
}

async function confirm(): Promise<void> {
  if (!process.stdin.isTTY) throw new SetupError('Nothing was changed. Pass --yes to make these changes.');
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const reply = await terminal.question('Make these changes at Vapi? [y/N] ').finally(() => terminal.close());
  if (!/^y/i.test(reply.trim())) throw new SetupError('Nothing was changed.');
}

async function planAndApply(options: SyncOptions): Promise<void> {
  const data = new DataFolder(options.data);
  const originals = data.read<Originals>(ORIGINALS) ?? {};
  const all = localSites(options);
  // Sites that are not on Vapi yet are passed over, unless that would leave nothing to do and no word of why.
  const onVapi = all.filter((site) => site.vapi.api_key || site.reception?.numbers.length || site.door?.numbers.length);
  const sites = onVapi.length > 0 ? onVapi : all;
  refuseSharedNumbers(sites);

  const changes: Change[] = [];
  for (const site of sites)
    changes.push(...(await (options.undo ? planUndo(site, originals) : planSync(site, options))));
  if (changes.length === 0) return console.log(options.undo ? 'There is nothing to undo.' : 'Vapi is up to date.');
  console.log(`${changes.map(describe).join('\n\n')}\n`);
  if (options.dryRun) return console.log('Nothing was changed.');
  if (!options.yes) await confirm();

  for (const { site, title, method, path, body, before } of changes) {
    if (!options.undo && path.startsWith('/phone-number/')) {
      // Written first, and never over an earlier value, so that an undo works after any number of interrupted runs.
      originals[site.id] = { ...originals[site.id], [path]: { ...before, ...originals[site.id]?.[path] } };
      data.write(ORIGINALS, originals);
    }
    const { id } = (await askVapi(site, { method, path, body, signal: AbortSignal.timeout(20_000) })) as { id: string };
    console.log(`Done: ${site.id}: ${title} (${id})`);
  }
  if (options.undo) data.write(ORIGINALS, { ...originals, ...Object.fromEntries(sites.map(({ id }) => [id, {}])) });
}

export async function sync(options: SyncOptions): Promise<void> {
  await planAndApply(options).catch((error: Error) => {
    if (error instanceof VapiError)
      throw new SetupError(
        `${error.message}${error.status === 401 ? ' Use the private key, not the public one.' : ''}`,
      );
    throw error.message === 'fetch failed' || error.name === 'TimeoutError'
      ? new SetupError('Vapi cannot be reached.')
      : error;
  });
}
