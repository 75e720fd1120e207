import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '#libs/config/setup-error.ts';
import { type DataFolder, generateSecret } from './data-folder.ts';
import { claim } from './embedded/ownership.ts';
import { openCluster } from './embedded/postgres.ts';

/** Gives the embedded Postgres a new password. With no server listening, the folder's owner needs no old one. */
export async function resetSecrets(data: DataFolder): Promise<void> {
  const dir = data.path('postgres');
  if (!existsSync(dir)) throw new SetupError(`${data.dir} holds no embedded Postgres.`);
  const release = await claim(data);
  try {
    const postgres = generateSecret();
    const { binDir, path, fd, options } = await openCluster(dir, postgres);
    const args = ['--single', '-D', path, '-c', 'exit_on_error=on', 'postgres'];
    const input = `alter role foyer password '${postgres}'\n`;
    const { status, stderr } = spawnSync(join(binDir, 'postgres'), args, {
      ...options,
      input,
      stdio: ['pipe', 'ignore', 'pipe', fd],
    });
    if (status !== 0) throw new SetupError(`Postgres did not take a new password:\n${stderr}`);
    data.write('secrets.json', { ...data.readableSecrets(), postgres });
  } finally {
    release();
  }
}
