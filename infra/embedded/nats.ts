import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import getPort from 'get-port';
import { connectBus } from '#libs/bus/connection.ts';
import { ensureProgram, type Installed, type Program } from './programs.ts';
import { type Server, ServerProcess, stopLeftover } from './server-process.ts';

export const NATS: Program = {
  name: 'nats-server',
  binaries: ['nats-server'],
  apt: 'nats-server',
  brew: 'nats-server',
  conda: 'nats-server',
};

/** Starts NATS with JetStream on a free loopback port. `settings` override Foyer's. */
export async function startNats(dir: string, password: string, settings: object = {}): Promise<Server> {
  const [{ binDir }] = (await ensureProgram(NATS)) as [Installed];
  const command = join(binDir, 'nats-server');
  const [configFile, pidFile, logFile] = ['nats.conf', 'nats.pid', 'nats.log'].map((name) => join(dir, name)) as [
    string,
    string,
    string,
  ];
  await stopLeftover(pidFile, configFile);

  const port = await getPort({ host: '127.0.0.1' });
  // By default NATS flushes every two minutes. Only 2.10 and later can be told to flush each write.
  const canFlush = !/v2\.\d\./.test(execFileSync(command, ['--version'], { encoding: 'utf8' }));
  const config = {
    listen: `127.0.0.1:${port}`,
    pid_file: pidFile,
    max_payload: 8 * 2 ** 20,
    authorization: { user: 'foyer', password },
    jetstream: { store_dir: dir, ...(canFlush && { sync_interval: 'always' }) },
    ...settings,
  };
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  writeFileSync(configFile, JSON.stringify(config, null, 2), { mode: 0o600 });

  const url = `nats://foyer:${password}@127.0.0.1:${port}`;
  const probe = async (): Promise<void> => (await connectBus(url, 'probe')).nats.close();
  const process = new ServerProcess({ name: 'NATS', command, args: ['--config', configFile], logFile, probe });
  await process.start();
  return { url, process };
}
