import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { JETSTREAM_SETTINGS } from '#libs/bus/server.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { withClient } from '#libs/db/with-client.ts';
import { generateSecret } from '../data-folder.ts';
import { startNats } from '../embedded/nats.ts';
import { startPostgres } from '../embedded/postgres.ts';
import type { Server } from '../embedded/server-process.ts';
import { prepareDatabase } from '../start-services.ts';

/** A real server, or a database on one, that is thrown away afterwards. */
export interface Scratch {
  url: string;
  stop(): Promise<unknown>;
}

async function inTempFolder(start: (dir: string) => Promise<Server>): Promise<Scratch> {
  const dir = mkdtempSync(join(tmpdir(), 'foyer-'));
  const { url, process } = await start(join(dir, 'server'));
  return { url, stop: () => process.stop().then(() => rmSync(dir, { recursive: true, force: true })) };
}

// Nothing here outlives the run, so neither server flushes its writes.
export function scratchNats(): Promise<Scratch> {
  const unflushed = { ...JETSTREAM_SETTINGS, sync_interval: undefined };
  return inTempFolder((dir) => startNats(dir, generateSecret(), { jetstream: { ...unflushed, store_dir: dir } }));
}

export function scratchPostgres(): Promise<Scratch> {
  return inTempFolder((dir) => startPostgres(dir, generateSecret(), { fsync: 'off', max_connections: '500' }));
}

/** Migrates a database, so that `copyDatabase` can give each world its own in a moment. */
export async function prepareTemplate(url: string): Promise<void> {
  await prepareDatabase(url, SERVICE_NAMES);
}

export async function copyDatabase(templateUrl: string): Promise<Scratch> {
  const urlOf = (name: string): string => Object.assign(new URL(templateUrl), { pathname: name }).href;
  const run = (statement: string): Promise<unknown> => withClient(urlOf('postgres'), (admin) => admin.query(statement));
  const name = `world_${randomBytes(6).toString('hex')}`;
  await run(`create database ${name} template ${new URL(templateUrl).pathname.slice(1)}`);
  return { url: urlOf(name), stop: () => run(`drop database ${name} with (force)`) };
}
