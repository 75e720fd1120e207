import { execFile } from 'node:child_process';
import { appendFile, mkdir, rename, rm, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { MEGABYTE } from '#libs/config/operating.ts';

const run = promisify(execFile);

/** It leaves a little under 500 MB free. */
const MEGABYTES = 520;

/** A filesystem in an image file of its own, on a loop device. Only root on Linux may mount one. */
export class SmallDisk {
  readonly dir: string;
  readonly #image: string;

  constructor(parent: string) {
    this.dir = join(parent, 'disk');
    this.#image = join(parent, 'disk.img');
  }

  async create(): Promise<void> {
    await mkdir(this.dir);
    await writeFile(this.#image, '');
    await truncate(this.#image, MEGABYTES * MEGABYTE);
    await run('mkfs.ext4', ['-q', '-m', '0', '-b', '4096', '-E', 'lazy_itable_init=0', this.#image]);
    await this.#mount();
  }

  /** Takes all the room that is left. */
  async fill(): Promise<void> {
    const full = (error: NodeJS.ErrnoException): boolean | Promise<never> =>
      error.code === 'ENOSPC' || Promise.reject(error);
    for (const size of [8 * MEGABYTE, 4096]) {
      while (!(await appendFile(join(this.dir, 'filler'), Buffer.alloc(size)).catch(full)));
    }
  }

  makeRoom(): Promise<void> {
    return rm(join(this.dir, 'filler'));
  }

  /**
   * Goes on from what the device holds now, and so without what was only in memory. Call it once the writers are dead.
   * The system may write while the image is read, so it is copied until a copy is exact.
   */
  async cutPower(): Promise<void> {
    const copy = `${this.#image}.cut`;
    do await run('cp', ['--sparse=always', this.#image, copy]);
    while (
      await run('cmp', ['-s', this.#image, copy]).then(
        () => false,
        () => true,
      )
    );
    await this.unmount();
    await rename(copy, this.#image);
    await this.#mount();
  }

  async unmount(): Promise<void> {
    await run('umount', ['--lazy', this.dir]);
  }

  async #mount(): Promise<void> {
    await run('mount', ['-o', 'loop', this.#image, this.dir]);
  }
}
