import { join } from 'node:path';
import { readS3Settings, type S3Settings } from '#libs/config/s3.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { localStore } from './local.ts';
import type { Store, StoreName } from './store.ts';

/** Each recording names its store, so audio from before a move to S3 still plays, and is still erased. */
export class Stores {
  /** Where new audio goes. */
  readonly current: StoreName;
  readonly #local: Store;
  readonly #settings: S3Settings | undefined;
  #s3: Promise<Store> | undefined;

  constructor({ env, dataDir }: Pick<Runtime, 'env' | 'dataDir'>) {
    this.#local = localStore(join(dataDir, 'recordings'));
    this.#settings = readS3Settings(env);
    this.current = this.#settings ? 's3' : 'local';
  }

  async open(name: StoreName): Promise<Store> {
    if (name === 'local') return this.#local;
    const settings = this.#settings;
    if (!settings) throw new Error('A recording is kept in S3, but S3_BUCKET is no longer set.');
    this.#s3 ??= import('./s3.ts').then(({ s3Store }) => s3Store(settings));
    return this.#s3;
  }
}
