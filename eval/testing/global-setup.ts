import { prepareTemplate } from './template-database.ts';
import './no-orphans.ts';
import type { TestProject } from 'vitest/node';
import { NATS } from '#infra/embedded/nats.ts';
import { ensureProgram } from '#infra/embedded/programs.ts';
import { scratchPostgres } from '#infra/world/servers.ts';
import { CHROMIUM } from './browser.ts';
import { dockerAnswers, postgresContainer } from './containers.ts';
import { MAILPIT } from './mail-server.ts';
import { PGBOUNCER } from './managed-postgres.ts';
import { MINIO } from './s3-server.ts';

declare module 'vitest' {
  export interface ProvidedContext {
    templateUrl: string;
    docker: boolean;
  }
}

/** One Postgres serves the whole run; each world gets a database on it and a NATS server of its own. */
export default async function setup(project: TestProject): Promise<() => Promise<unknown>> {
  await ensureProgram(NATS);
  // Fetched here, where no time limit runs and no two workers race. A test that cannot do without one says so itself.
  for (const program of [MINIO, MAILPIT, CHROMIUM, PGBOUNCER]) await ensureProgram(program).catch(() => {});
  const docker = dockerAnswers();
  const postgres = await (docker ? postgresContainer() : scratchPostgres());
  await prepareTemplate(postgres.url).catch((error) => postgres.stop().then(() => Promise.reject(error)));
  project.provide('templateUrl', postgres.url);
  project.provide('docker', docker);
  return () => postgres.stop();
}
