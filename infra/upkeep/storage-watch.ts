import { readStorage } from '#libs/bus/storage.ts';
import { prepareStreams } from '#libs/bus/streams.ts';
import { DISK_MEGABYTES } from '#libs/config/operating.ts';
import { freeMegabytes } from '#libs/files/disk.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import type { ServerProcess } from '../embedded/server-process.ts';
import { diskLow, type SharedProblems, storageFailed, streamFilling } from './problems.ts';

const FILLING = 0.8;
// A disk that hovers at the limit must not raise its problem again and again.
const CLEARLY_ABOVE = 1.2;
const RESTART_GAP_MS = 10_000;

/** Tells the owners before the disk or a stream is full, and brings the embedded NATS back afterwards. */
export class StorageWatch {
  readonly #runtime: Runtime;
  readonly #problems: SharedProblems;
  readonly #nats: ServerProcess | undefined;
  #restartedAt = Number.NEGATIVE_INFINITY;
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
    if (state === 'closed' && this.#nats && free >= DISK_MEGABYTES.reserve / 2) await this.#reopen(this.#nats);
    if (free < DISK_MEGABYTES.low) await problems.raise(diskLow, { cause: `${free} MB is free.` });
    if (state === 'closed' || state === 'silent') return;

    if (free > DISK_MEGABYTES.low * CLEARLY_ABOVE) problems.resolve(diskLow);
    const [name, share] = Object.entries(used).find(([, each]) => each > FILLING) ?? [];
    if (share)
      await problems.raise(streamFilling, { cause: `The stream "${name}" is ${Math.floor(share * 100)}% full.` });
    else problems.resolve(streamFilling);

    const failure = { cause: 'NATS had closed its streams.', until: new Date(+now() + DAY_MS) };
    if (this.#hasFailed && (await problems.raise(storageFailed, failure))) {
      this.#hasFailed = false;
      problems.forget(storageFailed);
    }
  }

  /** NATS turns JetStream off when a write finds no room, and only a restart turns it on. */
  async #reopen({ pid }: ServerProcess): Promise<void> {
    const { bus, log } = this.#runtime;
    if (!pid || performance.now() - this.#restartedAt < RESTART_GAP_MS) return;
    const wasRestarted = this.#hasFailed;
    this.#hasFailed = true;
    this.#restartedAt = performance.now();
    // A stream that a restart did not bring back is made anew.
    if (
      wasRestarted &&
      (await prepareStreams(bus).then(
        () => true,
        () => false,
      ))
    )
      return;
    log.warn('NATS has closed its streams, so it is being started again');
    process.kill(pid, 'SIGINT');
  }
}
