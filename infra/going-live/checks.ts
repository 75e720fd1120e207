import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { MAX_PAYLOAD_BYTES } from '#libs/bus/server.ts';
import { conflictsOf, ownersOwn } from '#libs/config/edits.ts';
import { itemsOf } from '#libs/config/items.ts';
import { teamsWithNoChannel } from '#libs/config/roles.ts';
import type { Site } from '#libs/config/site.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { withClient } from '#libs/db/with-client.ts';
import { listNumbers } from '#libs/vapi/calls.ts';
import { checkSlack } from '#services/approval/checks.ts';
import { checkGoogle } from '#services/calendar/checks.ts';
import { checkDiscord, checkRobot } from '#services/notifier/checks.ts';
import { checkEmail, checkReplies, checkTwilio } from '#services/outreach/checks.ts';
import { Stores } from '#services/recording/stores/stores.ts';
import { readBusState } from '../cli/bus.ts';
import { atSite, connect } from '../cli/client.ts';
import { addressOf } from '../cli/running.ts';
import { editsOf } from '../site-files/in-force.ts';
import { explainUnreachable } from '../unreachable.ts';
import { Warning } from './finding.ts';
import { type LocalOptions, publicUrlFor } from './local-sites.ts';
import { describeStreams } from './status.ts';
import { atVapi, numberChanges, numbersOf, usesVapi } from './vapi-account.ts';

/** A check gives what it found, or throws an error that says how to fix it. */
export type Check = [name: string, run: () => Promise<string>];

export const PATIENCE_MS = 15_000;

async function checkNats(options: LocalOptions): Promise<string> {
  const { replicas, parked, server, storage } = await readBusState(options);
  const missing = SERVICE_NAMES.filter((name) => !replicas.some(({ service }) => service === name));
  if (missing.length > 0) throw new Error(`Some services are not running. Run "foyer up --only ${missing}".`);
  if (!server || server.max_payload < MAX_PAYLOAD_BYTES) {
    throw new Error("A long call's report would not fit. Set max_payload: 8MB on the NATS server.");
  }
  if (storage.state !== 'ok') throw new Error(`Streams: ${describeStreams(storage)}`);
  if (parked > 0) throw new Error(`Work is parked (${parked}). See why with "foyer events parked".`);
  return `${server.version}, with every service running`;
}

async function checkPostgres(options: LocalOptions): Promise<string> {
  const url = addressOf(options, 'DATABASE_URL');
  const { rows } = await withClient(url, (client) => client.query('show server_version')).catch(
    explainUnreachable('DATABASE_URL'),
  );
  return rows[0].server_version;
}

/** Writes, reads and removes a small file. A dot is in no site's id, so the folder is nobody's. */
async function checkStore({ data }: LocalOptions): Promise<string> {
  const stores = new Stores({ env: process.env, dataDir: data });
  const store = await stores.open(stores.current);
  const folder = `.doctor/${randomUUID()}`;
  const content = 'foyer';
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    await store.put(`${folder}/probe`, 'text/plain', Readable.from([Buffer.from(content)]), signal);
    const read = await text(await store.read(`${folder}/probe`, { start: 0, end: content.length - 1 }, signal));
    await store.removeFolder(folder, signal);
    if (read !== content) throw new Error('It gave back something else');
  } catch (error) {
    const fix =
      stores.current === 's3'
        ? 'Check the S3_* settings, and that the key may put, get, list and delete.'
        : `Make ${data} writable.`;
    throw new Error(`${(error as Error).message}. ${fix}`);
  }
  return stores.current === 's3' ? `the bucket ${process.env.S3_BUCKET}` : 'a local folder';
}

/** Goes the way that Vapi does, with a message that Foyer authenticates and then ignores. */
async function checkPublicUrl(site: Site, options: LocalOptions): Promise<string> {
  const url = publicUrlFor(site, options);
  const line = site.reception ? 'reception' : 'door';
  const response = await fetch(`${url}/vapi/${site.id}/${line}/report`, {
    method: 'POST',
    headers: { authorization: `Bearer ${site[line]?.secret?.reveal()}`, 'content-type': 'application/json' },
    body: JSON.stringify({ message: { type: 'doctor', call: { id: randomUUID() } } }),
    redirect: 'manual',
  }).catch(() => undefined);
  if (!response) throw new Error(`Nothing answers at ${url}. Start your tunnel or proxy, and check FOYER_PUBLIC_URL.`);
  if ((await response.text()) === '{"ok":true}') return `${url} reaches this site`;
  throw new Error(
    `${url} answered ${response.status}. Point it at this Foyer, with no sign-in page or redirect in between.`,
  );
}

async function checkVapi(site: Site, options: LocalOptions): Promise<string> {
  const numbers = numbersOf(site);
  if (numbers.length === 0) return atVapi(site, listNumbers).then(() => 'the key works; the site lists no numbers');
  const [stray] = await numberChanges(site, publicUrlFor(site, options));
  if (stray) throw new Error(`The number ${stray.number} does not point at this Foyer. Run "foyer vapi sync".`);
  return `${numbers.join(', ')} will ring here`;
}

async function checkEdits(site: Site, options: LocalOptions): Promise<string> {
  const { edits } = await editsOf(options, site.id);
  const inFile = itemsOf(site.base.settings());
  const conflicts = conflictsOf(inFile, edits).map(({ item, by }) => `${item}: ${by} and the file both changed it.`);
  const fix = `The owner's edit is in force. Settle the conflict under Settings, or run "foyer site pull".`;
  if (conflicts.length > 0) throw new Error([...conflicts, fix].join('\n'));
  return `the owner's edits on top of the file: ${ownersOwn(inFile, edits).length}`;
}

/** Only a running Foyer knows who has callbacks pushed to their phone. */
async function checkReach(site: Site, options: LocalOptions): Promise<string> {
  const ask = async (): Promise<string[]> =>
    (await atSite(connect(options), site.id).send('GET reach')).unreached_teams;
  const teams = await ask().catch(() => teamsWithNoChannel(site));
  if (teams.length === 0) return 'every team hears of its callbacks';
  throw new Warning(
    `A callback promised for ${teams.join(', ')} would reach nobody. Turn on notifications on the console's Account page, or give owner_notices a channel.`,
  );
}

export function installationChecks(options: LocalOptions): Check[] {
  return [
    ['NATS', () => checkNats(options)],
    ['Postgres', () => checkPostgres(options)],
    ['recording store', () => checkStore(options)],
  ];
}

export function siteChecks(site: Site, options: LocalOptions): Check[] {
  const parts: [configured: unknown, ...Check][] = [
    [true, 'settings', () => checkEdits(site, options)],
    [true, 'public URL', () => checkPublicUrl(site, options)],
    [usesVapi(site), 'Vapi', () => checkVapi(site, options)],
    [site.google, 'Google', () => checkGoogle(site)],
    [site.slack, 'Slack', () => checkSlack(site)],
    [site.discord, 'Discord', () => checkDiscord(site)],
    [site.twilio, 'Twilio', () => checkTwilio(site)],
    [site.twilio, 'replies by text', () => checkReplies(site, publicUrlFor(site, options))],
    [site.email, 'email', () => checkEmail(site)],
    [site.reception, 'callbacks', () => checkReach(site, options)],
    [site.reachy, 'robot', () => checkRobot(site)],
  ];
  return parts.filter(([configured]) => configured).map(([, name, run]) => [`${site.id}: ${name}`, run]);
}
