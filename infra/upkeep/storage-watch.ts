import { mendStreams } from '#libs/bus/mend.ts';
import { readStorage } from '#libs/bus/storage.ts';
import { prepareStreams } from '#libs/bus/streams.ts';
import { restrictedUser } from '#libs/bus/users.ts';
import { DISK_MEGABYTES } from '#libs/config/operating.ts';
import { freeMegabytes } from '#libs/files/disk.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import type { ServerProcess } from '../embedded/server-process.ts';
import { diskLow, type SharedProblems, storageFailed, streamFilling } from './problems.ts';

const FILLING = 0.8;
// A disk that hovers at the limit must not raise its problem again and again.
const CLEARLY_ABOVE = 1.2;

/** Tells the owners before the disk or a stream is full, and mends the streams afterwards. */
export class StorageWatch {
  readonly #runtime: Runtime;
  readonly #problems: SharedProblems;
  readonly #nats: ServerProcess | undefined;
  #isRestarted = false;
  #hasFailed = false;

  constructor(runtime: Runtime, problems: SharedProblems, nats: ServerProcess | undefined) {
    this.#runtime = runtime;
    this.#problems = problems;
    this.#nats = nats;
  }

  async check(): Promise<void> {
    const { bus, dataDir, now } = this.#runtime;
    const problems = this.#problems;
    const [free, { state, used }] = await Promise.all([freeMegabytes(dataDir), readStorage(bus)]);
    const isBroken = state === 'closed' || state === 'damaged';
    if (isBroken && free >= DISK_MEGABYTES.reserve / 2) await this.#mend();
    if (free < DISK_MEGABYTES.low) await problems.raise(diskLow, { cause: `${free} MB is free.` });
    if (isBroken || state === 'silent') return;

    this.#isRestarted = false;
    if (free > DISK_MEGABYTES.low * CLEARLY_ABOVE) problems.resolve(diskLow);
    const [name, share] = Object.entries(used).find(([, each]) => each > FILLING) ?? [];
    if (share)
      await problems.raise(streamFilling, { cause: `The stream "${name}" is ${Math.floor(share * 100)}% full.` });
    else problems.resolve(streamFilling);

    const failure = { cause: 'The streams had to be mended.', until: new Date(+now() + DAY_MS) };
    if (this.#hasFailed && (await problems.raise(storageFailed, failure))) {
      this.#hasFailed = false;
      problems.forget(storageFailed);
    }
  }

  /** A restart mends most of what a full disk does to NATS. What it leaves is mended in the next round. */
  async #mend(): Promise<void> {
    const { bus, log, env } = this.#runtime;
    const pid = !this.#isRestarted && this.#nats?.pid;
    this.#hasFailed = true;
    this.#isRestarted = !!pid;
    if (pid) {
      log.warn('NATS cannot keep reports, so it is being started again');
      process.kill(pid, 'SIGINT');
    } else if (!restrictedUser(env.NATS_URL ?? '')) {
      await prepareStreams(bus);
      await mendStreams(bus);
    }
  }
}
