import { hash } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync } from 'node:fs';
import { cp, link, mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { appendLines, BackupLedger, ERASURES_FILE } from '#libs/backups/ledger.ts';
import type { Bus } from '#libs/bus/connection.ts';
import { StoredMessages } from '#libs/bus/stored.ts';
import { EVERY_STREAM } from '#libs/bus/streams.ts';
import { DISK_MEGABYTES, MEGABYTE } from '#libs/config/operating.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { withClient } from '#libs/db/with-client.ts';
import { flushToDisk, freeMegabytes } from '#libs/files/disk.ts';
import type { DataFolder } from '../data-folder.ts';
import { draftOf, removeDeadDrafts } from './drafts.ts';
import { type Manifest, PARTS } from './format.ts';
import { onAnyServers, postgresTools, type Servers } from './servers.ts';
import { saveSites } from './sites.ts';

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
  const live = EVERY_STREAM.map((stream) => bus.nats.subscribe(`${stream}.>`));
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

export class NoRoom extends SetupError {}

interface BackupOptions {
  sitesDir?: string;
  /** Folders whose `recordings` may be linked to in place of a copy. Audio never changes once it is stored. */
  sharingAudioWith?: string[];
  stop?: AbortSignal;
}

async function checkRoom(dir: string, bytes: number): Promise<void> {
  const [free, needed] = [await freeMegabytes(dir), Math.ceil(bytes / MEGABYTE) + DISK_MEGABYTES.forCallsOnly];
  if (free < needed) throw new NoRoom(`The backup would fill its disk: ${needed} MB must be free, and ${free} MB is.`);
}

/** False for a recording that has been erased since the snapshot. */
async function saveAudio(data: DataFolder, name: string, files: string, sharing: string[]): Promise<boolean> {
  const [from, to] = [data.path(name), join(files, name)];
  await mkdir(dirname(to), { recursive: true });
  for (const dir of sharing)
    if (
      await link(join(dir, name), to).then(
        () => true,
        () => false,
      )
    )
      return true;
  try {
    await checkRoom(files, (await stat(from)).size);
    await cp(from, to);
    await flushToDisk(to);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw error;
  }
}

/**
 * The database is saved as of one moment, and with it every message that may have been unfinished at that moment.
 * Some of those were finished, and will be delivered twice after a restore, which every consumer bears.
 */
async function capture(
  { bus, databaseUrl }: Servers,
  data: DataFolder,
  target: string,
  { sharingAudioWith = [], stop }: BackupOptions,
): Promise<Manifest> {
  const runTool = await postgresTools(databaseUrl, stop);
  const manifest = await withClient(databaseUrl, async (database): Promise<Manifest> => {
    // A dump is compressed and has no indexes, so it is smaller than the tables.
    const {
      rows: [{ bytes }],
    } = await database.query('select sum(pg_table_size(relid)) as bytes from pg_stat_user_tables');
    await checkRoom(target, Number(bytes));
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
      stop?.throwIfAborted();
      if (await saveAudio(data, join('recordings', path), join(target, PARTS.files), sharingAudioWith)) recordings += 1;
    }
    return { format: 1, taken_at: now.toISOString(), messages, recordings };
  });
  await runTool('pg_dumpall', '--roles-only', `--file=${join(target, PARTS.roles)}`);
  for (const name of readdirSync(data.dir).filter((each) => each.endsWith('.json') && each !== 'running.json')) {
    await cp(data.path(name), join(target, PARTS.files, name));
    await flushToDisk(join(target, PARTS.files, name));
  }
  await flushToDisk(join(target, PARTS.messages));
  await writeFile(join(target, PARTS.manifest), `${JSON.stringify(manifest, null, 2)}\n`, { flush: true });
  return manifest;
}

/** Writes a backup to a folder that appears only once it is whole. */
export async function writeBackup(
  servers: Servers,
  data: DataFolder,
  target: string,
  options: BackupOptions = {},
): Promise<Manifest> {
  const [ledger, draft] = [new BackupLedger(data.dir), draftOf(target)];
  ledger.add(target);
  removeDeadDrafts(ledger.folders);
  await mkdir(dirname(target), { recursive: true });
  await mkdir(draft, { mode: 0o700 });
  try {
    if (options.sitesDir) await saveSites(options.sitesDir, draft, [data.dir, ...ledger.folders]);
    const manifest = await capture(servers, data, draft, options);
    await rename(draft, target);
    // An erasure may have been made while the backup was written.
    appendLines(join(target, ERASURES_FILE), ledger.notes);
    await flushToDisk(dirname(target));
    return manifest;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

export async function backUp(data: DataFolder, folder: string, options?: BackupOptions): Promise<Manifest> {
  const target = resolve(folder);
  if (existsSync(target)) throw new SetupError(`${target} exists. Name a new folder for the backup.`);
  if (!existsSync(data.path('postgres')) || !existsSync(data.path('nats'))) {
    throw new SetupError(`${data.dir} holds no embedded installation. ${NOT_EMBEDDED}`);
  }
  if (process.env.DATABASE_URL || process.env.NATS_URL) {
    throw new SetupError(`DATABASE_URL or NATS_URL is set, so ${data.dir} may be out of date. ${NOT_EMBEDDED}`);
  }
  // The embedded servers are known by their generated passwords.
  const [{ running }, { nats, postgres }] = [data, data.secrets()];
  if (running && !(running.nats_url.includes(`:${nats}@`) && running.database_url?.includes(`:${postgres}@`))) {
    throw new SetupError(NOT_EMBEDDED);
  }
  return onAnyServers(data, (servers) => writeBackup(servers, data, target, options));
}
