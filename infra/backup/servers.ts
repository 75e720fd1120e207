import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Bus, connectBus } from '#libs/bus/connection.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { withClient } from '#libs/db/with-client.ts';
import type { DataFolder } from '../data-folder.ts';
import { startNats } from '../embedded/nats.ts';
import { POSTGRES, startPostgres } from '../embedded/postgres.ts';
import { ensureProgram } from '../embedded/programs.ts';

export interface Servers {
  bus: Bus;
  databaseUrl: string;
}

export async function withServers<Result>(
  natsUrl: string,
  databaseUrl: string,
  work: (servers: Servers) => Promise<Result>,
): Promise<Result> {
  const bus = await connectBus(natsUrl, 'backup');
  return work({ bus, databaseUrl }).finally(() => bus.nats.close());
}

/** Runs a data folder's NATS and Postgres, with no services, for the length of `work`. */
export async function withEmbeddedServers<Result>(
  data: DataFolder,
  work: (servers: Servers) => Promise<Result>,
): Promise<Result> {
  const secrets = data.ensureSecrets(['nats', 'postgres']);
  const nats = await startNats(data.path('nats'), secrets.nats);
  try {
    const postgres = await startPostgres(data.path('postgres'), secrets.postgres);
    return await withServers(nats.url, postgres.url, work).finally(() => postgres.process.stop());
  } finally {
    await nats.process.stop();
  }
}

const TOOLS = ['pg_dump', 'pg_dumpall', 'pg_restore', 'psql'] as const;
type RunTool = (tool: (typeof TOOLS)[number], ...args: string[]) => Promise<string>;
const run = promisify(execFile);

/** Postgres's own tools, of the server's version. The password goes by the environment, which `ps` does not show. */
export async function postgresTools(databaseUrl: string): Promise<RunTool> {
  const { rows } = await withClient(databaseUrl, (client) => client.query('show server_version'));
  const major = Number.parseInt(rows[0].server_version, 10);
  const { hostname: PGHOST, port: PGPORT, username: PGUSER, password: PGPASSWORD, pathname } = new URL(databaseUrl);
  const connection = { PATH: process.env.PATH, PGHOST, PGPORT, PGUSER, PGPASSWORD, PGDATABASE: pathname.slice(1) };

  for (const { binDir, env } of await ensureProgram({ ...POSTGRES, binaries: [...TOOLS] })) {
    const runTool: RunTool = (tool, ...args) =>
      run(join(binDir, tool), args, { env: { ...connection, ...env } }).then(
        ({ stdout }) => stdout,
        ({ stderr, message }) => Promise.reject(new SetupError(`${tool} failed: ${stderr || message}`)),
      );
    if ((await runTool('pg_dump', '--version').catch(() => '')).includes(`(PostgreSQL) ${major}.`)) return runTool;
  }
  throw new SetupError(`pg_dump ${major} is not on this machine. Install Postgres ${major}'s client programs.`);
}
