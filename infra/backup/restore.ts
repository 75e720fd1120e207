import { existsSync } from 'node:fs';
import { chmod, cp, open, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { appendLines, ERASURES_FILE, type Note, readLines } from '#libs/backups/ledger.ts';
import { prepareStreams } from '#libs/bus/streams.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { DataFolder } from '../data-folder.ts';
import { claim } from '../embedded/ownership.ts';
import { queueErasures } from './erasures.ts';
import { type Manifest, PARTS } from './format.ts';
import { postgresTools, type Servers, withEmbeddedServers } from './servers.ts';

const DRAFT = 'restoring';
/** What may be left in a folder that counts as empty. */
const MAY_STAY = [DRAFT, 'lost+found', 'backups', ERASURES_FILE];

async function readManifest(backup: string): Promise<Manifest> {
  const missing = Object.values(PARTS).find((part) => !existsSync(join(backup, part)));
  if (missing) throw new SetupError(`${backup} is not a whole backup from "foyer backup": it has no ${missing}.`);
  const manifest: Manifest = JSON.parse(await readFile(join(backup, PARTS.manifest), 'utf8'));
  if (manifest.format !== 1) throw new SetupError(`${backup} was written by a newer Foyer. Restore it with that one.`);
  return manifest;
}

async function load({ bus, databaseUrl }: Servers, backup: string, draft: DataFolder): Promise<number> {
  const runTool = await postgresTools(databaseUrl);
  // The new server already has its administrator.
  const roles = (await readFile(join(backup, PARTS.roles), 'utf8')).replace('CREATE ROLE foyer;', '');
  await writeFile(draft.path(PARTS.roles), roles);
  await runTool('psql', '--no-psqlrc', '--quiet', '--set=ON_ERROR_STOP=1', `--file=${draft.path(PARTS.roles)}`);
  await rm(draft.path(PARTS.roles));
  await runTool('pg_restore', '--single-transaction', '--dbname=foyer', join(backup, PARTS.database));
  await runTool('psql', '--no-psqlrc', '--command=analyze');

  await prepareStreams(bus);
  let messages = 0;
  for await (const line of (await open(join(backup, PARTS.messages))).readLines()) {
    const { subject, text } = JSON.parse(line);
    await bus.jetstream.publish(subject, text);
    messages += 1;
  }
  return messages;
}

/**
 * Fills an empty data folder from a backup. The work is done aside, so a failure leaves the folder empty.
 * `erasuresFile` tells of erasures that the backup could not be told of.
 */
export async function restore(
  data: DataFolder,
  backup: string,
  erasuresFile?: string,
): Promise<Manifest & { erasures: number }> {
  const manifest = await readManifest(backup);
  if (erasuresFile && !existsSync(erasuresFile)) throw new SetupError(`There is no file ${erasuresFile}.`);
  const files = [join(backup, ERASURES_FILE), data.path(ERASURES_FILE), erasuresFile ?? []].flat();
  const notes = [...new Map(files.flatMap(readLines<Note>).map((note) => [JSON.stringify(note), note])).values()];
  const release = await claim(data);
  const draft = new DataFolder(data.path(DRAFT));
  const removeDraft = (): Promise<void> => rm(draft.dir, { recursive: true, force: true });
  try {
    if ((await readdir(data.dir)).some((name) => !MAY_STAY.includes(name))) {
      throw new SetupError(`${data.dir} is not empty. Move it away, or name a new folder with --data.`);
    }
    await removeDraft();
    await cp(join(backup, PARTS.files), draft.dir, { recursive: true });
    await chmod(data.dir, 0o700);
    const erasures = await withEmbeddedServers(draft, async (servers) => {
      const messages = await load(servers, backup, draft);
      if (messages !== manifest.messages) throw new SetupError(`${join(backup, PARTS.messages)} is cut off.`);
      return queueErasures(servers.databaseUrl, manifest.taken_at, notes);
    });
    appendLines(draft.path(ERASURES_FILE), notes);
    for (const name of await readdir(draft.dir)) await rename(draft.path(name), data.path(name));
    return { ...manifest, erasures };
  } finally {
    await removeDraft();
    release();
  }
}
