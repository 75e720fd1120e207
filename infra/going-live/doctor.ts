import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import pLimit from 'p-limit';
import pg from 'pg';
import { readBacklog } from '#libs/bus/backlog.ts';
import { listReplicas } from '#libs/bus/presence.ts';
import type { Site } from '#libs/config/site.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { checkSlack } from '#services/approval/checks.ts';
import { checkGoogleAccess } from '#services/calendar/checks.ts';
import { checkDiscord, checkRobot } from '#services/notifier/checks.ts';
import { checkTwilio } from '#services/outreach/checks.ts';
import { Stores } from '#services/recording/stores/stores.ts';
import { print } from '../cli/print.ts';
import { connectToRunningBus } from '../cli/running-bus.ts';
import { DataFolder } from '../data-folder.ts';
import { checkSites } from '../site-files/check.ts';
import { type LocalOptions, localSites, publicUrl } from './local-sites.ts';
import { listAtVapi, numberChanges } from './vapi-changes.ts';

/** A check gives what it found, or throws an error that says how to fix it. */
type Check = [name: string, run: () => Promise<string>];

const PATIENCE_MS = 15_000;

async function checkNats(options: LocalOptions): Promise<string> {
  const bus = await connectToRunningBus(options);
  const { version, max_payload = 0 } = bus.nats.info ?? {};
  const [replicas, { parked }] = await Promise.all([listReplicas(bus), readBacklog(bus)]).finally(() =>
    bus.nats.close(),
  );
  const missing = SERVICE_NAMES.filter((name) => !replicas.some(({ service }) => service === name));
  if (missing.length > 0)
    throw new Error(`Not every service is running. Start them with "foyer up --only ${missing}".`);
  if (max_payload < 8 * 2 ** 20)
    throw new Error("A long call's report would not fit. Set max_payload: 8MB on the NATS server.");
  if (parked > 0) throw new Error(`Work is parked (${parked}). See why with "foyer events parked".`);
  return `${version}, with every service running`;
}

async function checkPostgres({ data }: LocalOptions): Promise<string> {
  const connectionString = process.env.DATABASE_URL || new DataFolder(data).running?.database_url;
  if (!connectionString) throw new Error('It is not running. Start Foyer with "foyer up", or set DATABASE_URL.');
  const client = new pg.Client({ connectionString });
  await client.connect().catch(({ message }: Error) => {
    throw new Error(`It cannot be reached (${message}). Start Foyer with "foyer up", or check DATABASE_URL.`);
  });
  const { rows } = await client.query('show server_version').finally(() => client.end());
  return rows[0].server_version;
}

/** Writes, reads and removes a small file. A dot is in no site's id, so the folder is nobody's. */
async function checkStore({ data }: LocalOptions): Promise<string> {
  const stores = new Stores({ env: process.env, dataDir: data });
  const store = await stores.open(stores.current);
  const [folder, content, signal] = [`.doctor/${randomUUID()}`, 'foyer', AbortSignal.timeout(PATIENCE_MS)];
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
  const url = publicUrl(options);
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
  const atVapi = await listAtVapi(site, '/phone-number').catch((error: Error & { status?: number }) => {
    throw error.status === 401
      ? new Error("Vapi refuses the key. Use the private key from its dashboard's API Keys.")
      : error;
  });
  const numbers = [...(site.reception?.numbers ?? []), ...(site.door?.numbers ?? [])];
  if (numbers.length === 0) return 'the key works; the site lists no numbers';
  const [stray] = numberChanges(site, atVapi, publicUrl(options));
  if (stray) throw new Error(`The ${stray.title} does not point at this Foyer. Run "foyer vapi sync".`);
  return `${numbers.join(', ')} will ring here`;
}

async function checkGoogle(site: Site): Promise<string> {
  const calendars = await checkGoogleAccess(site);
  const problems = calendars.flatMap(({ calendar, problem }) => (problem ? `${calendar}: ${problem}` : []));
  if (calendars.length === 0) problems.push('No calendar is named. Add google.calendar, or a calendar to each crew.');
  if (problems.length > 0) throw new Error(problems.join(' '));
  return `may change events in ${calendars.map(({ calendar }) => calendar).join(', ')}`;
}

function checksOf(site: Site, options: LocalOptions): Check[] {
  const parts: [unknown, ...Check][] = [
    [true, 'public URL', () => checkPublicUrl(site, options)],
    [site.vapi.api_key ?? site.reception?.numbers[0] ?? site.door?.numbers[0], 'Vapi', () => checkVapi(site, options)],
    [site.google, 'Google', () => checkGoogle(site)],
    [site.slack, 'Slack', () => checkSlack(site)],
    [site.discord, 'Discord', () => checkDiscord(site)],
    [site.twilio, 'Twilio', () => checkTwilio(site)],
    [site.reachy, 'robot', () => checkRobot(site)],
  ];
  return parts.filter(([configured]) => configured).map(([, name, run]) => [`${site.id}: ${name}`, run]);
}

async function run([name, check]: Check): Promise<{ name: string; ok: boolean; detail: string }> {
  const late = new Promise<never>((_, reject) =>
    setTimeout(reject, PATIENCE_MS, new Error('It did not answer. Check its address.')).unref(),
  );
  return Promise.race([check(), late]).then(
    (detail) => ({ name, ok: true, detail }),
    ({ message }: Error) => ({
      name,
      ok: false,
      detail: message === 'fetch failed' ? 'It cannot be reached. Check its address.' : message,
    }),
  );
}

export async function doctor(options: LocalOptions & { json?: boolean }): Promise<void> {
  let sites: Site[] = [];
  const files = await run([
    'site files',
    async () => {
      sites = localSites(options);
      checkSites(sites, SERVICE_NAMES);
      return `${sites.length} valid`;
    },
  ]);
  const checks: Check[] = [
    ['NATS', () => checkNats(options)],
    ['Postgres', () => checkPostgres(options)],
    ['recording store', () => checkStore(options)],
    ...sites.flatMap((site) => checksOf(site, options)),
  ];
  const items = [files, ...(await pLimit(8).map(checks, run))];
  const width = Math.max(...items.map(({ name }) => name.length));
  print(
    options,
    { items },
    items.map(({ name, ok, detail }) => `${ok ? 'ok  ' : 'FAIL'}  ${name.padEnd(width)}  ${detail}`).join('\n'),
  );
  if (items.some(({ ok }) => !ok)) process.exitCode = 1;
}
