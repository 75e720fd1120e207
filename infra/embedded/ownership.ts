import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { accessSync, constants, existsSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { SetupError } from '#libs/config/setup-error.ts';
import type { DataFolder } from '../data-folder.ts';

export const isRoot = process.getuid?.() === 0;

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
function handBack(dir: string): void {
  const { uid, gid } = statSync(dir);
  if (isRoot && uid !== 0) execFileSync('chown', ['-R', `${uid}:${gid}`, dir]);
}

async function isListening(address: string): Promise<boolean> {
  const socket = connect(address);
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/**
 * Takes a data folder for this process alone, and gives the function that lets it go.
 * The lock is a socket named for the folder, which the system frees however this process ends.
 */
export async function claim(data: DataFolder): Promise<() => void> {
  checkOwnership(data.dir);
  data.create();
  const name = `foyer-${hash('sha256', realpathSync(data.dir)).slice(0, 24)}`;
  // Only Linux has sockets with no file. Elsewhere a killed Foyer leaves its file behind.
  const hasFile = process.platform !== 'linux';
  const address = hasFile ? `/tmp/${name}.sock` : `\0${name}`;
  if (hasFile && !(await isListening(address))) rmSync(address, { force: true });
  const lock = createServer((socket) => socket.destroy()).unref();
  await once(lock.listen(address), 'listening').catch(() => {
    throw new SetupError(`Foyer is already running on ${data.dir}. Stop it, or name another folder with --data.`);
  });
  return () => {
    handBack(data.dir);
    lock.close();
  };
}
