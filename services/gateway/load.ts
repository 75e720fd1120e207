import { setTimeout as sleep } from 'node:timers/promises';
import { AT_ONCE } from '#libs/config/operating.ts';
import type { Logger } from '#libs/logging/log.ts';

// Senders that try again at once would otherwise keep the process too busy refusing to serve anyone.
const REFUSAL_DELAY_MS = 500;
const WARN_EVERY_MS = 10_000;

/** Refuses work when too much is in flight, so that memory stays flat and one site cannot starve another. */
export class Load {
  readonly #log: Logger;
  readonly #bySite = new Map<string, number>();
  #total = 0;
  #warnedAt = 0;

  constructor(log: Logger) {
    this.#log = log;
  }

  /** Gives the work's result, or nothing if the work was shed without being started. */
  async admit<Result extends object>(site: string, work: () => Promise<Result>): Promise<Result | undefined> {
    if ((this.#bySite.get(site) ?? 0) >= AT_ONCE.requestsOfSite || this.#total >= AT_ONCE.requests)
      return this.#shed(site);
    this.#count(site, 1);
    try {
      return await work();
    } finally {
      this.#count(site, -1);
    }
  }

  #shed(site: string): Promise<undefined> {
    if (Date.now() - this.#warnedAt > WARN_EVERY_MS) {
      this.#warnedAt = Date.now();
      this.#log.warn({ site }, 'Too many requests are in flight, so some are being refused');
    }
    return sleep(REFUSAL_DELAY_MS, undefined);
  }

  #count(site: string, change: number): void {
    this.#bySite.set(site, (this.#bySite.get(site) ?? 0) + change);
    this.#total += change;
  }
}
