import { execFileSync } from 'node:child_process';
import { accessSync, constants, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '#libs/config/setup-error.ts';

/** Refuses a data folder that this user cannot write, such as one that root made. */
export function checkOwnership(dir: string): void {
  try {
    const names = existsSync(dir) ? ['.', ...readdirSync(dir)] : ['..'];
    for (const name of names) if (name !== 'lost+found') accessSync(join(dir, name), constants.W_OK);
  } catch (error) {
    const { code, path } = error as NodeJS.ErrnoException;
    if (code !== 'EACCES') return;
    throw new SetupError(
      `${path} belongs to another user. Name another folder with --data, or take this one over:\n\n` +
        `  sudo mkdir -p '${dir}' && sudo chown -R "$USER" '${dir}'`,
    );
  }
}

/** After root has run on someone else's data folder, gives them back what it wrote, so that they can start again. */
export function handBack(dir: string): void {
  const { uid, gid } = statSync(dir);
  if (process.getuid?.() === 0 && uid !== 0) execFileSync('chown', ['-R', `${uid}:${gid}`, dir]);
}
