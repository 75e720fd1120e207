import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import getPort from 'get-port';
import { connectBus } from '#libs/bus/connection.ts';
import { stopLeftover } from './leftovers.ts';
import { ensureProgram, type Program } from './programs.ts';
import { type Server, ServerProcess } from './server-process.ts';

export const NATS: Program = {
  name: 'nats-server',
  binaries: ['nats-server'],
  apt: 'nats-server',
  brew: 'nats-server',
  conda: 'nats-server',
};

/** A long call's report must fit in one message. */
export const MAX_PAYLOAD_BYTES = 8 * 2 ** 20;
const BEFORE_2_10 = /v2\.\d\./;

/**
 * After a redelivery, NATS 2.9 saves a wrong record of what a consumer has acknowledged. Started on that record, it
 * can drop messages that a consumer still needs. With no record, each consumer gets all that the stream still holds,
 * which is only unfinished work, and a repeat does no harm.
 */
function forgetAcknowledgements(dir: string): void {
  const files = readdirSync(dir, { recursive: true, encoding: 'utf8' });
  for (const record of files.filter((file) => file.endsWith('/o.dat'))) rmSync(join(dir, record));
}

/** Starts NATS with JetStream on a free loopback port. `settings` override Foyer's. */
export async function startNats(dir: string, password: string, settings: object = {}): Promise<Server> {
  const [{ binDir }] = await ensureProgram(NATS);
  const command = join(binDir, 'nats-server');
  const configFile = join(dir, 'nats.conf');
  const pidFile = join(dir, 'nats.pid');
  await stopLeftover(pidFile, configFile);

  const port = await getPort({ host: '127.0.0.1' });
  const isOld = BEFORE_2_10.test(execFileSync(command, ['--version'], { encoding: 'utf8' }));
  const config = {
    listen: `127.0.0.1:${port}`,
    pid_file: pidFile,
    max_payload: MAX_PAYLOAD_BYTES,
    authorization: { user: 'foyer', password },
    // By default NATS flushes every two minutes. Only 2.10 and later can be told to flush each write.
    jetstream: { store_dir: dir, ...(!isOld && { sync_interval: 'always' }) },
    ...settings,
  };
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  writeFileSync(configFile, JSON.stringify(config, null, 2), { mode: 0o600 });

  const url = `nats://foyer:${password}@127.0.0.1:${port}`;
  const process = new ServerProcess({
    name: 'NATS',
    command,
    args: ['--config', configFile],
    logFile: join(dir, 'nats.log'),
    // A cluster restores its consumers' records from its own log.
    beforeStart: isOld && !('cluster' in settings) ? () => forgetAcknowledgements(dir) : undefined,
    probe: async () => (await connectBus(url, 'probe')).nats.close(),
  });
  await process.start();
  return { url, process };
}
