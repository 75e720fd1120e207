import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { AT_ONCE } from '#libs/config/operating.ts';

// A poll that takes longer is waiting for a vendor, and gives its place to the next site's.
const TURN_MS = 500;

interface Rounds {
  everyMs: number;
  /** The ids of the sites to poll now. */
  sites(): string[];
  /** It must not throw. */
  poll(site: string): Promise<void>;
}

/** Polls each site. While a slow one is still being polled, the others get their later rounds on time. */
export async function pollSites({ everyMs, sites, poll }: Rounds): Promise<void> {
  const limit = pLimit(AT_ONCE.polledSites);
  const running = new Map<string, Promise<unknown>>();
  const atMost = (ms: number, work: Promise<unknown>): Promise<unknown> =>
    Promise.race([work, sleep(ms, undefined, { ref: false })]);

  async function takeTurn(site: string): Promise<void> {
    let polling = Promise.resolve();
    await limit(() => {
      polling = poll(site);
      return atMost(TURN_MS, polling);
    });
    await polling;
    running.delete(site);
  }

  do {
    for (const site of sites()) if (!running.has(site)) running.set(site, takeTurn(site));
    await atMost(everyMs, Promise.all(running.values()));
  } while (running.size > 0);
}
