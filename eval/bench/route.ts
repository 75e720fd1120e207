import { setTimeout as sleep } from 'node:timers/promises';
import { fire, type Latency, latencyOf, type Shot, timed } from './load.ts';
import type { Shots } from './shots.ts';

export interface Route {
  name: string;
  /** Which limits apply: a call's read or write, one of the owner's lists, or another request of theirs. */
  kind: 'read' | 'write' | 'list' | 'owner';
  /** Does whatever must come first, untimed, and gives the request to time. */
  prepare(site: Shots): Shot | Promise<Shot>;
}

export async function prepareMany(route: Route, site: Shots, count: number): Promise<Shot[]> {
  const shots: Shot[] = [];
  while (shots.length < count) shots.push(await route.prepare(site));
  return shots;
}

/** Times a steady trickle of requests for as long as `work` lasts, and gives how long that was. */
export async function timeDuring(
  routes: Route[],
  site: Shots,
  work: () => Promise<unknown>,
): Promise<Latency & { workMs: number }> {
  const times: number[] = [];
  let done = false;
  async function trickle(): Promise<void> {
    while (!done) {
      for (const route of routes) {
        const shot = await route.prepare(site);
        times.push(await timed(() => fire(shot)));
        await sleep(15);
      }
    }
  }
  const working = timed(work).finally(() => {
    done = true;
  });
  const [workMs] = await Promise.all([working, trickle()]);
  return { ...latencyOf(times), workMs };
}
