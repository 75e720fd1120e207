import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectBus } from '#libs/bus/connection.ts';
import { flushesEachWrite, JETSTREAM_SETTINGS, MAX_PAYLOAD_BYTES } from '#libs/bus/server.ts';
import { freePort } from '../free-port.ts';
import { stopLeftover } from './leftovers.ts';
import { ensureProgram, type Program } from './programs.ts';
import { type Server, ServerProcess } from './server-process.ts';

export const NATS: Program = {
  name: 'nats-server-2.10',
  binaries: ['nats-server'],
  apt: 'nats-server',
  brew: 'nats-server',
  conda: 'nats-server',
  isRecent: (binary) => flushesEachWrite(String(spawnSync(binary, ['--version']).stdout)),
};

/** Starts NATS with JetStream on a free loopback port. `settings` override Foyer's. */
export async function startNats(dir: string, password: string, settings: object = {}): Promise<Server> {
  const [{ binDir }] = await ensureProgram(NATS);
  const command = join(binDir, 'nats-server');
  const configFile = join(dir, 'nats.conf');
  const pidFile = join(dir, 'nats.pid');
  await stopLeftover(pidFile, configFile);

  const port = await freePort();
  const config = {
    listen: `127.0.0.1:${port}`,
    pid_file: pidFile,
    max_payload: MAX_PAYLOAD_BYTES,
    authorization: { user: 'foyer', password },
    jetstream: { store_dir: dir, ...JETSTREAM_SETTINGS },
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
    probe: async () => (await connectBus(url, 'probe')).nats.close(),
  });
  await process.start();
  return { url, process };
}
