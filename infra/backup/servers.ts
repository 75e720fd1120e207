import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants, getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Bus, connectBus } from '#libs/bus/connection.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { withClient } from '#libs/db/with-client.ts';
import type { DataFolder } from '../data-folder.ts';
import { startNats } from '../embedded/nats.ts';
import { claim } from '../embedded/ownership.ts';
import { POSTGRES, startPostgres } from '../embedded/postgres.ts';
import { ensureProgram } from '../embedded/programs.ts';
import { explainUnreachable } from '../unreachable.ts';

export interface Servers {
  bus: Bus;
  databaseUrl: string;
}

export interface ServerUrls {
  natsUrl: string;
  databaseUrl: string;
}

export async function withServers<Result>(
  { natsUrl, databaseUrl }: ServerUrls,
  work: (servers: Servers) => Promise<Result>,
): Promise<Result> {
  const bus = await connectBus(natsUrl, 'command').catch(explainUnreachable('NATS_URL'));
  return work({ bus, databaseUrl }).finally(() => bus.nats.close());
}

/** Runs a data folder's NATS and Postgres, with no services, for the length of `work`. */
export async function withEmbeddedServers<Result>(
  data: DataFolder,
  work: (servers: Servers) => Promise<Result>,
): Promise<Result> {
  data.requireSecrets();
  const secrets = data.ensureSecrets(['nats', 'postgres']);
  const nats = await startNats(data.path('nats'), secrets.nats);
  try {
    const postgres = await startPostgres(data.path('postgres'), secrets.postgres);
    return await withServers({ natsUrl: nats.url, databaseUrl: postgres.url }, work).finally(() =>
      postgres.process.stop(),
    );
  } finally {
    await nats.process.stop();
  }
}

/**
 * Runs `work` on an installation's servers, wherever they are: those that the environment names, else those of the
 * Foyer that runs on the folder. If none does, it starts them, and keeps Foyer out meanwhile.
 */
export async function onAnyServers<Result>(
  data: DataFolder,
  work: (servers: Servers) => Promise<Result>,
): Promise<Result> {
  const natsUrl = process.env.NATS_URL || data.running?.nats_url;
  const databaseUrl = process.env.DATABASE_URL || data.running?.database_url;
  if (natsUrl && databaseUrl) return withServers({ natsUrl, databaseUrl }, work);
  if (natsUrl || databaseUrl || !existsSync(data.path('postgres'))) {
    throw new SetupError(`No Foyer runs on ${data.dir}. Start it with "foyer up", or set NATS_URL and DATABASE_URL.`);
  }
  const release = await claim(data);
  return withEmbeddedServers(data, work).finally(release);
}

const TOOLS = ['pg_dump', 'pg_dumpall', 'pg_restore', 'psql'] as const;
type RunTool = (tool: (typeof TOOLS)[number], ...args: string[]) => Promise<string>;
const run = promisify(execFile);

/** Postgres's own tools, of the server's version. The password goes by the environment, which `ps` does not show. */
export async function postgresTools(databaseUrl: string, signal?: AbortSignal): Promise<RunTool> {
  const { rows } = await withClient(databaseUrl, (client) => client.query('show server_version'));
  const major = Number.parseInt(rows[0].server_version, 10);
  const { hostname: PGHOST, port: PGPORT, username: PGUSER, password: PGPASSWORD, pathname } = new URL(databaseUrl);
  const connection = { PATH: process.env.PATH, PGHOST, PGPORT, PGUSER, PGPASSWORD, PGDATABASE: pathname.slice(1) };

  for (const { binDir, env } of await ensureProgram({ ...POSTGRES, binaries: [...TOOLS] })) {
    const runTool: RunTool = (tool, ...args) => {
      const running = run(join(binDir, tool), args, { env: { ...connection, ...env }, signal });
      // Compressing a dump takes a whole core, while calls are being served.
      if (tool === 'pg_dump' && running.child.pid)
        setPriority(running.child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
      return running.then(
        ({ stdout }) => stdout,
        ({ stderr, message }) => Promise.reject(new SetupError(`${tool} failed: ${stderr || message}`)),
      );
    };
    if ((await runTool('pg_dump', '--version').catch(() => '')).includes(`(PostgreSQL) ${major}.`)) return runTool;
  }
  throw new SetupError(`pg_dump ${major} is not on this machine. Install Postgres ${major}'s client programs.`);
}
