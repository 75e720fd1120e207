import { existsSync } from 'node:fs';
import { runner } from 'node-pg-migrate';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import { packagePath } from '#libs/files/package-files.ts';
import { shareWithReaders } from './readers.ts';
import { withClient } from './with-client.ts';

function quiet(): void {}

/** Brings a service's schema up to date, under its own role: first the shared tables, then its own. */
export async function migrate(url: string, service: ServiceName): Promise<void> {
  const sets = [
    { dir: packagePath('libs/db/migrations'), migrationsTable: 'shared_migrations' },
    { dir: packagePath('services', service, 'migrations'), migrationsTable: 'migrations' },
  ];
  return withClient(url, async (dbClient) => {
    await dbClient.query("select pg_advisory_lock(hashtextextended(current_schema() || 'migrate', 0))");
    for (const set of sets.filter(({ dir }) => existsSync(dir))) {
      const logger = { info: quiet, warn: quiet, error: quiet };
      await runner({
        ...set,
        dbClient,
        schema: [service, 'public'],
        direction: 'up',
        noLock: true,
        singleTransaction: true,
        logger,
      });
    }
    await shareWithReaders(dbClient);
  });
}
