import type { Installation } from './installation.ts';
import { fire, type Latency, latencyOf, timed } from './load.ts';
import type { Route } from './route.ts';
import type { Shots } from './shots.ts';
import { table, verdict } from './table.ts';

const KINDS = {
  read: { count: 300, limits: { p50: 3, p99: 15 } },
  write: { count: 300, limits: { p50: 5, p99: 25 } },
  list: { count: 45, limits: { p50: 25, p99: 100 } },
  owner: { count: 45, limits: { p50: 100, p99: 100 } },
};
const LARGEST_RATIO = 1.5;

/** The sites' requests alternate, so that a slow moment of the machine falls on both. */
async function sideBySide(route: Route, [first, second]: [Shots, Shots]): Promise<[Latency, Latency]> {
  const { count } = KINDS[route.kind];
  const warmUp = count / 3;
  const pairs = [];
  while (pairs.length < warmUp + count) pairs.push([await route.prepare(first), await route.prepare(second)] as const);
  const times: [number[], number[]] = [[], []];
  for (const pair of pairs) {
    for (const side of [0, 1] as const) times[side].push(await timed(() => fire(pair[side])));
  }
  return [latencyOf(times[0].slice(warmUp)), latencyOf(times[1].slice(warmUp))];
}

export async function compareSites(
  installation: Installation,
  title: string,
  routes: Route[],
  sites: [Shots, Shots],
): Promise<void> {
  const row = table(title, 'Route', ...sites.flatMap(({ site }) => [`${site} p50`, 'p99']), 'Ratio', 'Limits', '');
  for (const route of routes) {
    const [first, second] = await sideBySide(route, sites);
    const { p50, p99 } = KINDS[route.kind].limits;
    const ratio = second.p50 / first.p50;
    const met = ratio <= LARGEST_RATIO && [first, second].every((each) => each.p50 <= p50 && each.p99 <= p99);
    row(route.name, first.p50, first.p99, second.p50, second.p99, ratio, `${p50}, ${p99}`, verdict(met));
    await installation.drained();
  }
}
