import { LRUCache } from 'lru-cache';
import { MINUTE_MS } from '#libs/time/zone.ts';

const WINDOW_MS = 10 * MINUTE_MS;

interface Window {
  endsAt: number;
  /** The alert that is posted, and how many it stands for. */
  first: string;
  times: number;
  /** The first repeat. It waits on the bus until the window ends, and then reports itself and the others. */
  carrier?: string;
  others: number;
}

export type Folding = { times: number } | { waitMs: number } | 'folded';

/** Folds one site's alerts, so that each is posted at most once in ten minutes. */
export class Repeats {
  readonly #windows = new LRUCache<string, Window>({ max: 200 });

  fold(key: string, uid: string, now: Date): Folding {
    const window = this.#windows.get(key);
    if (window?.first === uid) return { times: window.times };
    if (!window || window.endsAt <= now.getTime()) {
      const times = 1 + (window?.others ?? 0);
      this.#windows.set(key, { endsAt: now.getTime() + WINDOW_MS, first: uid, times, others: 0 });
      return { times };
    }
    window.carrier ??= uid;
    if (window.carrier === uid) return { waitMs: window.endsAt - now.getTime() };
    window.others += 1;
    return 'folded';
  }
}
