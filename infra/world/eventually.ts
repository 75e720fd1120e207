import { setTimeout as sleep } from 'node:timers/promises';

/** Tries until it works. Past the limit, it throws the last error. */
export async function eventually<Result>(work: () => Promise<Result>, limitMs = 120_000): Promise<Result> {
  for (const limit = Date.now() + limitMs; ; await sleep(25)) {
    try {
      return await work();
    } catch (error) {
      if (Date.now() > limit) throw error;
    }
  }
}
