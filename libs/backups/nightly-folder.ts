import { join, resolve } from 'node:path';

/** Where the nightly backups go. There are none unless Foyer runs both of its servers itself. */
export function nightlyFolder({ env, dataDir }: { env: NodeJS.ProcessEnv; dataDir: string }): string | undefined {
  if (env.NATS_URL || env.DATABASE_URL || env.FOYER_BACKUPS === 'off') return undefined;
  return resolve(env.FOYER_BACKUPS || join(dataDir, 'backups'));
}
