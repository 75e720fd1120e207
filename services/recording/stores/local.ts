import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { DISK_MEGABYTES } from '#libs/config/operating.ts';
import { flushToDisk, freeMegabytes } from '#libs/files/disk.ts';
import type { Store } from './store.ts';

export function localStore(root: string): Store {
  return {
    async put(path, _contentType, content, signal) {
      const file = join(root, path);
      const draft = `${file}.${randomUUID()}.part`;
      await mkdir(dirname(file), { recursive: true, mode: 0o700 });
      if ((await freeMegabytes(root)) < DISK_MEGABYTES.forCallsOnly)
        throw new Error('The disk is too full to keep a recording.');
      try {
        await pipeline(content, createWriteStream(draft, { mode: 0o600, flush: true }), { signal });
        await rename(draft, file);
        await flushToDisk(dirname(file));
      } finally {
        await rm(draft, { force: true });
      }
    },

    async read(path, range) {
      return (await open(join(root, path))).createReadStream({ ...range, highWaterMark: 256 * 1024 });
    },

    removeFolder: (folder) => rm(join(root, folder), { recursive: true, force: true, maxRetries: 2 }),
  };
}
