import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { JETSTREAM_SETTINGS } from '#libs/bus/server.ts';
import { generateSecret } from '../data-folder.ts';
import { startNats } from '../embedded/nats.ts';
import { startPostgres } from '../embedded/postgres.ts';
import type { Server } from '../embedded/server-process.ts';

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
