import { hash } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Bus } from '#libs/bus/connection.ts';
import { StoredMessages } from '#libs/bus/stored.ts';
import { PARKED_STREAM } from '#libs/bus/streams.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { STREAMS } from '#libs/contracts/facts.ts';
import { withClient } from '#libs/db/with-client.ts';
import type { DataFolder } from '../data-folder.ts';
import { claim, FolderInUse } from '../embedded/ownership.ts';
import { type Manifest, PARTS } from './format.ts';
import { postgresTools, type Servers, withEmbeddedServers, withServers } from './servers.ts';

const NOT_EMBEDDED =
  'A backup covers the embedded NATS and Postgres. Back up servers of your own with their own tools.';

/** Saves what the streams hold, and goes on saving what is published. Gives the function that ends that, and counts. */
async function saveMessages(bus: Bus, file: string): Promise<() => Promise<number>> {
  const saved = new Set<string>();
  function save(subject: string, text: string): void {
    const line = `${JSON.stringify({ subject, text })}\n`;
    const digest = hash('sha256', line, 'base64');
    if (!saved.has(digest)) appendFileSync(file, line);
    saved.add(digest);
  }
  await writeFile(file, '');
  const live = [...STREAMS, PARKED_STREAM].map((stream) => bus.nats.subscribe(`${stream}.>`));
  await bus.nats.flush();
  for await (const { subject, text } of (await StoredMessages.open(bus)).readAll('>')) save(subject, text);
  return async () => {
    const reading = live.map(async (subscription) => {
      for await (const message of subscription) save(message.subject, message.string());
    });
    await Promise.all([...reading, ...live.map((subscription) => subscription.drain())]);
    return saved.size;
  };
}

/** False for a recording that has been erased since the snapshot. */
function copyIfThere(from: string, to: string): Promise<boolean> {
  return cp(from, to).then(
    () => true,
    (error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? false : Promise.reject(error)),
  );
}

/**
 * The database is saved as of one moment, and with it every message that may have been unfinished at that moment.
 * Some of those were finished, and will be delivered twice after a restore, which every consumer bears.
 */
async function capture({ bus, databaseUrl }: Servers, data: DataFolder, target: string): Promise<Manifest> {
  const runTool = await postgresTools(databaseUrl);
  const manifest = await withClient(databaseUrl, async (database): Promise<Manifest> => {
    const endMessages = await saveMessages(bus, join(target, PARTS.messages));
    await database.query('begin isolation level repeatable read read only');
    const [{ snapshot, now }] = (await database.query('select pg_export_snapshot() as snapshot, now()')).rows;
    const messages = await endMessages();
    await runTool('pg_dump', '--format=custom', `--snapshot=${snapshot}`, `--file=${join(target, PARTS.database)}`);

    // Audio with no row in the snapshot stays out, since no erasure would ever find it.
    const local = await database.query(
      "select path from recording.recordings where store = 'local' and state = 'archived'",
    );
    let recordings = 0;
    for (const { path } of local.rows) {
      const name = join('recordings', path);
      if (await copyIfThere(data.path(name), join(target, PARTS.files, name))) recordings += 1;
    }
    return { format: 1, taken_at: now.toISOString(), messages, recordings };
  });
  await runTool('pg_dumpall', '--roles-only', `--file=${join(target, PARTS.roles)}`);
  for (const name of readdirSync(data.dir).filter((each) => each.endsWith('.json') && each !== 'running.json')) {
    await cp(data.path(name), join(target, PARTS.files, name));
  }
  await writeFile(join(target, PARTS.manifest), `${JSON.stringify(manifest, null, 2)}\n`, { flush: true });
  return manifest;
}

/** Uses the servers of the Foyer that runs on the folder. If none does, it starts them, and keeps Foyer out meanwhile. */
async function onServers(data: DataFolder, work: (servers: Servers) => Promise<Manifest>): Promise<Manifest> {
  const release = await claim(data).catch((error: Error) => {
    if (!(error instanceof FolderInUse)) throw error;
  });
  if (!release) return onRunningServers(data, work);
  try {
    if (process.env.DATABASE_URL || process.env.NATS_URL) {
      throw new SetupError(`DATABASE_URL or NATS_URL is set, so ${data.dir} may be out of date. ${NOT_EMBEDDED}`);
    }
    return await withEmbeddedServers(data, work);
  } finally {
    release();
  }
}

function onRunningServers(data: DataFolder, work: (servers: Servers) => Promise<Manifest>): Promise<Manifest> {
  const { nats_url, database_url } = data.running ?? {};
  if (!nats_url || !database_url) throw new SetupError(`Foyer is starting or stopping on ${data.dir}. Try again.`);
  // The embedded servers are known by their generated passwords.
  const { nats, postgres } = data.secrets();
  if (!nats_url.includes(`:${nats}@`) || !database_url.includes(`:${postgres}@`)) throw new SetupError(NOT_EMBEDDED);
  return withServers(nats_url, database_url, work);
}

/** Writes a backup to a new folder, which appears only once it is whole. */
export async function backUp(data: DataFolder, folder: string): Promise<Manifest> {
  const target = resolve(folder);
  if (existsSync(target)) throw new SetupError(`${target} exists. Name a new folder for the backup.`);
  if (!existsSync(data.path('postgres')) || !existsSync(data.path('nats'))) {
    throw new SetupError(`${data.dir} holds no embedded installation. ${NOT_EMBEDDED}`);
  }
  await mkdir(dirname(target), { recursive: true });
  const draft = await mkdtemp(`${target}.partial-`);
  try {
    const manifest = await onServers(data, (servers) => capture(servers, data, draft));
    await rename(draft, target);
    return manifest;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
