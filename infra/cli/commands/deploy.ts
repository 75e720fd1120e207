import type { Command } from 'commander';
import type { DeployOptions } from '../../deploy/write-settings.ts';

export function deployCommands(program: Command): void {
  program
    .command('deploy')
    .description('write deploy/ and .env beside sites/, to run each service apart with its own secrets')
    .option('--nats <host:port>', "where the services reach NATS; join a cluster's by commas", 'nats:4222')
    .option('--postgres <host:port>', 'where the services reach Postgres', 'postgres:5432')
    .action(async (options: DeployOptions) => {
      (await import('../../deploy/write-settings.ts')).writeSettings(options);
      console.log(`Wrote deploy/. It holds secrets: back it up, and keep it out of git.

Next:
  1. Set FOYER_PUBLIC_URL in .env.
  2. docker compose up --detach --build`);
    });

  program
    .command('migrate')
    .description('prepare streams, roles, schemas and the bucket, for services that may not do it themselves')
    .action(async () => {
      await (await import('../../deploy/migrate.ts')).migrateAll(process.env);
      console.log('The servers are ready.');
    });
}
