import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { shorten } from '#libs/text/shorten.ts';
import {
  applyChange,
  type Change,
  type Fields,
  removeAssistant,
  restoreNumbers,
  saveAssistant,
} from '#libs/vapi/setup.ts';
import { credentialsOf } from '#services/gateway/vapi/credentials.ts';
import { atSite, connect } from '../cli/client.ts';
import { plain } from '../cli/print.ts';
import { confirm } from '../cli/prompt.ts';
import { DataFolder } from '../data-folder.ts';
import { type LocalOptions, localSites, publicUrlFor } from './local-sites.ts';
import { atVapi, numberChanges, numbersOf, usesVapi } from './vapi-account.ts';

export interface SyncOptions extends LocalOptions {
  undo?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

/** For each site, what each number's settings were before Foyer first changed them, by the number's path at Vapi. */
type Originals = Record<string, Record<string, Fields>>;
const ORIGINALS = 'vapi-originals.json';

function refuseSharedNumbers(sites: Site[]): void {
  const listed = sites.flatMap(numbersOf);
  const twice = listed.find((number, at) => listed.indexOf(number) !== at);
  if (twice) throw new SetupError(`${twice} is listed for two lines. A number can ring only one.`);
}

async function planSync(site: Site, options: SyncOptions): Promise<Change[]> {
  const url = publicUrlFor(site, options);
  const changes = await numberChanges(site, url);
  if (!site.reception) return changes;
  const body = { url: `${url}/vapi/${site.id}/reception`, token: credentialsOf(site, 'reception').webToken };
  const { assistant } = await atSite(connect(options), site.id).send('POST assistant', body);
  return [...changes, ...(await atVapi(site, (asker) => saveAssistant(asker, assistant)))];
}

function planUndo(site: Site, originals: Originals): Promise<Change[]> {
  return atVapi(site, async (asker) => [
    ...(await restoreNumbers(asker, originals[site.id] ?? {})),
    ...(await removeAssistant(asker)),
  ]);
}

type SiteChange = Change & { site: Site };

function titleOf({ site, number }: SiteChange): string {
  return `${site.id}: ${number ? `number ${number}` : 'saved assistant for web calls and chat'}`;
}

function describe(change: SiteChange): string {
  const { before, after } = change;
  const hideSecrets = (key: string, value: unknown): unknown =>
    /^headers$|secret|token/i.test(key) ? '(hidden)' : value;
  const show = (sign: string, key: string, value: unknown): string[] => {
    if (value == null) return [];
    return [`  ${sign} ${key}: ${shorten(plain(JSON.stringify(value, hideSecrets)), 140)}`];
  };
  const lines = Object.keys(after).flatMap((key) => [...show('-', key, before[key]), ...show('+', key, after[key])]);
  return [titleOf(change), ...lines].join('\n');
}

export async function sync(options: SyncOptions): Promise<void> {
  const data = new DataFolder(options.data);
  const originals = data.read<Originals>(ORIGINALS) ?? {};
  const all = await localSites(options);
  // Sites that are not on Vapi yet are passed over, unless that would leave nothing to do and no word of why.
  const sites = all.some(usesVapi) ? all.filter(usesVapi) : all;
  refuseSharedNumbers(sites);

  const changes: SiteChange[] = [];
  const plan = (site: Site): Promise<Change[]> => (options.undo ? planUndo(site, originals) : planSync(site, options));
  for (const site of sites) changes.push(...(await plan(site)).map((change) => ({ ...change, site })));
  if (changes.length === 0) return console.log(options.undo ? 'There is nothing to undo.' : 'Vapi is up to date.');
  console.log(`${changes.map(describe).join('\n\n')}\n`);
  if (options.dryRun) return console.log('Nothing was changed.');
  if (!options.yes) {
    if (!process.stdin.isTTY) throw new SetupError('Nothing was changed. Pass --yes to make these changes.');
    await confirm('Make these changes at Vapi?');
  }

  for (const change of changes) {
    const { site, number, path, before } = change;
    if (!options.undo && number) {
      // Written first, and never over an earlier value, so that an undo works after any number of interrupted runs.
      originals[site.id] = { ...originals[site.id], [path]: { ...before, ...originals[site.id]?.[path] } };
      data.write(ORIGINALS, originals);
    }
    const { id, kept } = await atVapi(site, (asker) => applyChange(asker, change));
    if (kept.length > 0) {
      const fix = "Clear it in Vapi's dashboard, and run this again.";
      throw new SetupError(`${titleOf(change)}: Vapi kept ${kept.join(', ')}. ${fix}`);
    }
    console.log(`Done: ${titleOf(change)} (${id})`);
  }
  if (options.undo) data.write(ORIGINALS, { ...originals, ...Object.fromEntries(sites.map(({ id }) => [id, {}])) });
}
