import type { Installation } from './installation.ts';
import { closedLoop, fire, type Shot, summarise, type Timing, timed } from './load.ts';
import { table, verdict } from './report.ts';
import { prepareMany, type Route, type Site } from './routes.ts';

const LIMITS_MS = { read: [3, 15], write: [5, 25], door: [5, 25], page: [100, 100] } as const;
const COUNT = { read: 600, write: 600, door: 600, page: 100 };

/** The sites' requests alternate, so that a slow moment of the machine falls on both. */
async function sideBySide(route: Route, sites: [Site, Site]): Promise<[Timing, Timing]> {
  const count = COUNT[route.kind];
  const warmUp = count / 3;
  const lists = [
    await prepareMany(route, sites[0], warmUp + count),
    await prepareMany(route, sites[1], warmUp + count),
  ];
  const times: [number[], number[]] = [[], []];
  for (let at = 0; at < warmUp + count; at++) {
    for (const side of [0, 1] as const) {
      const ms = await timed(() => fire(lists[side]?.[at] as Shot));
      if (at >= warmUp) times[side].push(ms);
    }
  }
  return [summarise(times[0], 1), summarise(times[1], 1)];
}

export async function compareSites(
  installation: Installation,
  title: string,
  routes: Route[],
  sites: [Site, Site],
): Promise<void> {
  const [a, b] = sites.map(({ shots }) => shots.site);
  const row = table(title, 'Route', `${a} p50`, 'p99', `${b} p50`, 'p99', 'Ratio', 'Limits', '');
  for (const route of routes) {
    const [first, second] = await sideBySide(route, sites);
    const [p50, p99] = LIMITS_MS[route.kind];
    const ratio = second.p50 / first.p50;
    const met = ratio <= 1.5 && [first, second].every((timing) => timing.p50 <= p50 && timing.p99 <= p99);
    row(route.name, first.p50, first.p99, second.p50, second.p99, ratio, `${p50}, ${p99}`, verdict(met));
    await installation.drained();
  }
}

export async function warmThenTime(shots: Shot[], connections: number): Promise<Timing> {
  const warmUp = Math.floor(shots.length / 4);
  await closedLoop(shots.slice(0, warmUp), connections);
  return closedLoop(shots.slice(warmUp), connections);
}
