import { execFileSync, type SpawnOptions, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { SetupError } from '#libs/config/setup-error.ts';
import { withClient } from '#libs/db/with-client.ts';
import { LostSecrets } from '../data-folder.ts';
import { freePort } from '../free-port.ts';
import { killBackends, stopLeftover } from './leftovers.ts';
import { isRoot } from './ownership.ts';
import { ensureProgram, type Installed, type Program } from './programs.ts';
import { type Server, ServerProcess } from './server-process.ts';

export const POSTGRES: Program = {
  name: 'postgres',
  binaries: ['postgres', 'initdb'],
  apt: 'postgresql',
  brew: 'postgresql@17',
  conda: 'postgresql',
};

const NOBODY = 65534;
const WRONG_PASSWORD = '28P01';
type Reach = { path: string; fd: number; options: SpawnOptions };

/**
 * Postgres will not run as root, and its other user may be barred from a parent folder such as `/root`.
 * So on Linux it reaches its folder through an open descriptor, which needs no rights on the way there.
 */
function reach(dir: string, { env }: Installed): Reach {
  if (isRoot && statSync(dir).uid !== NOBODY) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, dir]);
  return {
    path: isRoot && process.platform === 'linux' ? '/proc/self/fd/3' : dir,
    fd: openSync(dir, 'r'),
    options: {
      cwd: '/',
      env: { PATH: process.env.PATH, LC_ALL: 'C', ...env },
      ...(isRoot && { uid: NOBODY, gid: NOBODY }),
    },
  };
}

/** Builds the cluster aside and then renames it, so that an interrupted first start leaves nothing half made. */
function createCluster(dir: string, password: string, installed: Installed, flushes: boolean): void {
  const draft = `${dir}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(join(draft, 'cluster'), { recursive: true, mode: 0o700 });
  writeFileSync(join(draft, 'password'), password);
  const { path, fd, options } = reach(draft, installed);
  // The C locale would leave accented letters out of searches and case changes.
  const letters = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
  const args = [
    `--pgdata=${path}/cluster`,
    '--username=foyer',
    `--pwfile=${path}/password`,
    '--auth=scram-sha-256',
    '--encoding=UTF8',
    '--locale=C',
    `--lc-ctype=${letters}`,
    ...(flushes ? [] : ['--no-sync']),
  ];
  const initdb = join(installed.binDir, 'initdb');
  const { status, stderr, error } = spawnSync(initdb, args, { ...options, stdio: ['ignore', 'ignore', 'pipe', fd] });
  closeSync(fd);
  if (status !== 0) throw new SetupError(`Postgres could not create its data in ${dir}:\n${error ?? stderr}`);
  renameSync(join(draft, 'cluster'), dir);
  rmSync(draft, { recursive: true });
}

/** Data opens only under the major version that wrote it, which Postgres records beside it. */
function matchingVersion(dir: string, copies: Installed[]): Installed {
  const major = readFileSync(join(dir, 'PG_VERSION'), 'utf8').trim();
  const match = copies.find(({ binDir, env }) =>
    execFileSync(join(binDir, 'postgres'), ['--version'], { encoding: 'utf8', env }).includes(`(PostgreSQL) ${major}.`),
  );
  if (!match) throw new SetupError(`${dir} was written by Postgres ${major}. Install that version, or put it on PATH.`);
  return match;
}

/** A BI tool needs the address to stay the same. Postgres notes the options of its last start. */
function previousPort(dir: string): number | undefined {
  const file = join(dir, 'postmaster.opts');
  const port = existsSync(file) && /"port=(\d+)"/.exec(readFileSync(file, 'utf8'))?.[1];
  return port ? Number(port) : undefined;
}

function createDatabase(adminUrl: string): Promise<void> {
  return withClient(adminUrl, async (admin) => {
    const { rowCount } = await admin.query("select from pg_database where datname = 'foyer'");
    if (rowCount === 0) await admin.query('create database foyer');
  });
}

/** Creates the cluster if it is new, and stops whatever an earlier start left running on it. */
export async function openCluster(
  dir: string,
  password: string,
  flushes = true,
): Promise<Reach & { binDir: string; name: string }> {
  const copies = await ensureProgram(POSTGRES);
  if (!existsSync(dir)) createCluster(dir, password, copies[0], flushes);
  const installed = matchingVersion(dir, copies);
  const name = `foyer-${hash('sha256', realpathSync(dir)).slice(0, 12)}`;
  await stopLeftover(join(dir, 'postmaster.pid'), name);
  return { ...reach(dir, installed), binDir: installed.binDir, name };
}

/** Starts Postgres on a free loopback port, with its data in `dir`. `settings` override Foyer's. */
export async function startPostgres(
  dir: string,
  password: string,
  settings: Record<string, string> = {},
): Promise<Server> {
  const { path, fd, options, binDir, name: clusterName } = await openCluster(dir, password, settings.fsync !== 'off');
  const port = await freePort('127.0.0.1', previousPort(dir));
  const all = {
    listen_addresses: '127.0.0.1',
    port,
    cluster_name: clusterName,
    unix_socket_directories: '',
    max_connections: 300,
    // The default lets the write-ahead log grow to a gigabyte.
    max_wal_size: '96MB',
    // Statements and their errors quote callers' details.
    log_min_error_statement: 'panic',
    log_error_verbosity: 'terse',
    ...settings,
  };
  const server = `postgres://foyer:${password}@127.0.0.1:${port}`;
  const process = new ServerProcess({
    name: 'Postgres',
    command: join(binDir, 'postgres'),
    args: ['-D', path, ...Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`])],
    options,
    fds: [fd],
    logFile: `${dir}.log`,
    beforeStart: () => killBackends(clusterName),
    probe: () =>
      createDatabase(`${server}/postgres`).catch((error) =>
        Promise.reject(error.code === WRONG_PASSWORD ? new LostSecrets(dirname(dir)) : error),
      ),
  });
  await process.start();
  return { url: `${server}/foyer`, process };
}
