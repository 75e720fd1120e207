import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type pg from 'pg';
import { BackupLedger } from '#libs/backups/ledger.ts';
import type { Bus } from '#libs/bus/connection.ts';
import { ask } from '#libs/bus/requests.ts';
import { prepareStreams } from '#libs/bus/streams.ts';
import { PACE } from '#libs/config/operating.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { LINES } from '#libs/contracts/fields.ts';
import { pingOf } from '#libs/contracts/ping.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { withClient } from '#libs/db/with-client.ts';
import { Stores } from '#services/recording/stores/stores.ts';
import { onAnyServers, type Servers } from '../backup/servers.ts';
import type { DataFolder } from '../data-folder.ts';
import { dropReader } from '../readers/reader-role.ts';
import { prepareDatabase } from '../start-services.ts';
import { sitesWithData } from './left-behind.ts';
import { clearMessages } from './messages.ts';
import { deleteRows, hasRows, renameRows } from './rows.ts';

export interface Installation {
  data: DataFolder;
  sitesDir: string;
}

const SITE_FILE = 'site.yaml';
const RENAMING = 'site.yaml.renaming';
const DELETED = 'site.yaml.deleted';
const STOP_LIMIT_MS = 30_000;
const EXCLUSION_VIOLATION = '23P01';

/** A folder is a site only while it holds a `site.yaml`. */
function renameFile(dir: string, from: string, to: string): void {
  try {
    if (existsSync(join(dir, from))) renameSync(join(dir, from), join(dir, to));
  } catch {
    throw new SetupError(`${dir} cannot be changed from here. Move it out of the sites folder, and run this again.`);
  }
}

async function waitUntilUnserved(bus: Bus, site: string): Promise<void> {
  const isServed = (): Promise<boolean> =>
    Promise.any(SERVICE_NAMES.map((name) => ask(bus, pingOf(name), {}, { site }))).then(
      () => true,
      () => false,
    );
  for (const limit = Date.now() + STOP_LIMIT_MS; await isServed(); await sleep(PACE.tickMs)) {
    if (Date.now() > limit) throw new SetupError(`Foyer still serves ${site}. Name its sites folder with --sites.`);
  }
}

/** Changes the data folder's entries for a site: its secrets, its numbers' old settings and its last good files. */
function moveEntries(data: DataFolder, from: string, to?: string): void {
  const files = { 'secrets.json': LINES.map((line) => `/${line}`), 'vapi-originals.json': [''] };
  for (const [file, endings] of Object.entries(files)) {
    const entries = data.read<Record<string, unknown>>(file) ?? {};
    for (const ending of endings.filter((each) => from + each in entries)) {
      if (to) entries[to + ending] = entries[from + ending];
      delete entries[from + ending];
      data.write(file, entries);
    }
  }
  rmSync(data.path(join('last-good', `${from}.json`)), { force: true });
}

/** Runs `work` on a site that has a folder or data, with the schemas up to date. */
function onSite(
  { data, sitesDir }: Installation,
  site: string,
  work: (servers: Servers, admin: pg.Client) => Promise<number>,
): Promise<number> {
  return onAnyServers(data, async (servers) => {
    await Promise.all([prepareDatabase(servers.databaseUrl, SERVICE_NAMES), prepareStreams(servers.bus)]);
    return withClient(servers.databaseUrl, async (admin) => {
      const hasFolder = [SITE_FILE, RENAMING].some((name) => existsSync(join(sitesDir, site, name)));
      if (!hasFolder && !(await hasRows(admin, site))) throw new SetupError(`There is no site named ${site}.`);
      return work(servers, admin);
    });
  });
}

/** Gives a site a new id, whether or not its folder has it already. If it is cut short, running it again finishes it. */
export async function renameSite(installation: Installation, from: string, to: string): Promise<number> {
  const { data, sitesDir } = installation;
  const [oldDir, newDir] = [join(sitesDir, from), join(sitesDir, to)];
  if (from === to) throw new SetupError('Give the site another id than it has.');
  if (existsSync(oldDir) && existsSync(newDir)) throw new SetupError(`${newDir} exists. Choose another id.`);
  return onSite(installation, from, async ({ bus, databaseUrl }, admin) => {
    if ((await sitesWithData(databaseUrl)).includes(to) && existsSync(oldDir)) {
      throw new SetupError(`Foyer holds data for ${to} already. Choose another id, or run "foyer site delete ${to}".`);
    }
    const dir = existsSync(oldDir) ? oldDir : newDir;
    renameFile(dir, SITE_FILE, RENAMING);
    try {
      await Promise.all([from, to].map((site) => waitUntilUnserved(bus, site)));
      const rows = await renameRows(admin, from, to).catch((error: pg.DatabaseError) => {
        if (error.code !== EXCLUSION_VIOLATION) throw error;
        throw new SetupError(`A job booked under ${to} clashes with one of ${from}'s. Cancel it, and run this again.`);
      });
      await clearMessages(bus, from, to);
      await dropReader(admin, from);
      moveEntries(data, from, to);
      await new BackupLedger(data.dir).note({ site: to, was: from, at: new Date().toISOString() });
      if (existsSync(oldDir)) renameSync(oldDir, newDir);
      return rows;
    } finally {
      for (const each of [oldDir, newDir]) renameFile(each, RENAMING, SITE_FILE);
    }
  });
}

async function deleteAudio(admin: pg.Client, data: DataFolder, site: string): Promise<void> {
  const stores = new Stores({ env: process.env, dataDir: data.dir });
  const { rows } = await admin.query(
    'select store, folder from recording.recordings where site = $1 and store is not null',
    [site],
  );
  await pLimit(8).map(rows, async (recording) => {
    const store = await stores.open(recording.store).catch(({ message }) => Promise.reject(new SetupError(message)));
    await store.removeFolder(recording.folder, AbortSignal.timeout(STOP_LIMIT_MS));
  });
}

/** Deletes all that Foyer holds for a site. Its folder stays, but is no longer served. */
export function deleteSite(installation: Installation, site: string): Promise<number> {
  return onSite(installation, site, async ({ bus }, admin) => {
    renameFile(join(installation.sitesDir, site), SITE_FILE, DELETED);
    await waitUntilUnserved(bus, site);
    // The rows go last, as they are what a second run would look for.
    await deleteAudio(admin, installation.data, site);
    await clearMessages(bus, site);
    await dropReader(admin, site);
    moveEntries(installation.data, site);
    return deleteRows(admin, site);
  });
}
