import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { shorten } from '#libs/text/shorten.ts';
import { credentialsOf } from '#services/gateway/vapi/credentials.ts';
import { atSite, connect } from '../cli/client.ts';
import { plain } from '../cli/print.ts';
import { confirm } from '../cli/prompt.ts';
import { DataFolder } from '../data-folder.ts';
import { type LocalOptions, localSites, publicUrlFor } from './local-sites.ts';
import {
  apply,
  assistantChanges,
  assistantRemoval,
  type Change,
  isToNumber,
  listAtVapi,
  numberChanges,
  numbersOf,
  patchNumber,
  type Settings,
  usesVapi,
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
  const listed = sites.flatMap(numbersOf);
  const twice = listed.find((number, at) => listed.indexOf(number) !== at);
  if (twice) throw new SetupError(`${twice} is listed for two lines. A number can ring only one.`);
}

async function planSync(site: Site, options: SyncOptions): Promise<Change[]> {
  const url = publicUrlFor(site, options);
  const changes = numberChanges(site, await listAtVapi(site, '/phone-number'), url);
  if (!site.reception) return changes;
  const body = { url: `${url}/vapi/${site.id}/reception`, token: credentialsOf(site, 'reception').webToken };
  const { assistant } = await atSite(connect(options), site.id).send('POST assistant', body);
  return [...changes, ...assistantChanges(site, await listAtVapi(site, '/assistant'), assistant)];
}

async function planUndo(site: Site, originals: Originals): Promise<Change[]> {
  const numbers = await listAtVapi(site, '/phone-number');
  const changes = numbers.flatMap((number) =>
    patchNumber(site, number, originals[site.id]?.[`/phone-number/${number.id}`] ?? {}),
  );
  return [...changes, ...assistantRemoval(site, await listAtVapi(site, '/assistant'))];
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

export async function sync(options: SyncOptions): Promise<void> {
  const data = new DataFolder(options.data);
  const originals = data.read<Originals>(ORIGINALS) ?? {};
  const all = await localSites(options);
  // Sites that are not on Vapi yet are passed over, unless that would leave nothing to do and no word of why.
  const sites = all.some(usesVapi) ? all.filter(usesVapi) : all;
  refuseSharedNumbers(sites);

  const changes: Change[] = [];
  const plan = (site: Site): Promise<Change[]> => (options.undo ? planUndo(site, originals) : planSync(site, options));
  for (const site of sites) changes.push(...(await plan(site)));
  if (changes.length === 0) return console.log(options.undo ? 'There is nothing to undo.' : 'Vapi is up to date.');
  console.log(`${changes.map(describe).join('\n\n')}\n`);
  if (options.dryRun) return console.log('Nothing was changed.');
  if (!options.yes) {
    if (!process.stdin.isTTY) throw new SetupError('Nothing was changed. Pass --yes to make these changes.');
    await confirm('Make these changes at Vapi?');
  }

  for (const change of changes) {
    const { site, title, path, before } = change;
    if (!options.undo && isToNumber(change)) {
      // Written first, and never over an earlier value, so that an undo works after any number of interrupted runs.
      originals[site.id] = { ...originals[site.id], [path]: { ...before, ...originals[site.id]?.[path] } };
      data.write(ORIGINALS, originals);
    }
    console.log(`Done: ${site.id}: ${title} (${await apply(change)})`);
  }
  if (options.undo) data.write(ORIGINALS, { ...originals, ...Object.fromEntries(sites.map(({ id }) => [id, {}])) });
}
