import { setTimeout as sleep } from 'node:timers/promises';
import type { Service } from './service.ts';

export interface Connections {
  /** A key for each connection that the sites call for now. */
  wanted(): string[];
  /** Holds one connection until it ends or `stop` aborts. */
  hold(key: string, stop: AbortSignal): Promise<void>;
  failed(key: string, error: unknown): void;
}

// In ticks: a connection that ended is opened again almost at once, and one that failed after a rest.
const REOPEN_AFTER = 0.2;
const RETRY_AFTER = 5;

/** Keeps long-lived connections open, and follows the site files as they change. */
export function keepRunning(service: Service, { wanted, hold, failed }: Connections): void {
  const running = new Map<string, AbortController>();
  let stopped = false;

  async function keep(key: string, stop: AbortSignal): Promise<void> {
    while (!stop.aborted) {
      const ticks = await hold(key, stop).then(
        () => REOPEN_AFTER,
        (error) => {
          if (!stop.aborted) failed(key, error);
          return RETRY_AFTER;
        },
      );
      await sleep(ticks * service.runtime.pace.tickMs, undefined, { signal: stop }).catch(() => {});
    }
  }

  function follow(): void {
    const keys = new Set(stopped ? [] : wanted());
    for (const [key, controller] of running) {
      if (keys.delete(key)) continue;
      controller.abort();
      running.delete(key);
    }
    for (const key of keys) {
      const controller = new AbortController();
      running.set(key, controller);
      service.background(keep(key, controller.signal));
    }
  }

  service.runtime.sites.onChange(follow);
  service.onStop(() => {
    stopped = true;
    follow();
  });
  follow();
}
