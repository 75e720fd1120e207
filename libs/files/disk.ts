import { open, statfs } from 'node:fs/promises';
import { MEGABYTE } from '#libs/config/operating.ts';

/** What an ordinary user may still write on a folder's disk. A process with no such folder has no disk to fill. */
export function freeMegabytes(dir: string): Promise<number> {
  return statfs(dir).then(
    ({ bavail, bsize }) => Math.floor((bavail * bsize) / MEGABYTE),
    () => Number.POSITIVE_INFINITY,
  );
}

/** Makes a file outlive a power cut, or a folder's list of names, such as after a rename. */
export async function flushToDisk(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}
