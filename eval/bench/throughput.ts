import { packagePath } from '#libs/package-files.ts';
import { type Installation, startNode } from './installation.ts';
import { warmThenTime } from './latency.ts';
import type { Timing } from './load.ts';
import { timePeer } from './peer.ts';
import { figure, table, verdict } from './report.ts';
import { AVAILABILITY, BOOKING, LOOKUP, MCP_LOOKUP, prepareMany, REPORT, type Route, type Site } from './routes.ts';

type Pair = { alone: Timing; loaded: Timing };

async function timeFloor({ running }: Installation, site: Site): Promise<{ direct: Pair; hop: Pair }> {
  const env = { NATS_URL: running.nats_url, DATABASE_URL: running.database_url };
  const server = await startNode(['--import', 'tsx', packagePath('eval/bench/floor-server.ts')], env, 2);
  const shots = await prepareMany(LOOKUP, site, 24_000);
  const time = async (path: string): Promise<Pair> => {
    const aimed = shots.map((shot) => ({ ...shot, url: `${server.line}/${path}`, expect: '"name":"Customer' }));
    return { loaded: await warmThenTime(aimed, 32), alone: await warmThenTime(aimed.slice(0, 2000), 1) };
  };
  try {
    return { direct: await time('direct'), hop: await time('hop') };
  } finally {
    await server.stop();
  }
}

/** Foyer beside the floor, and beside a peer if one is named. `site` has 10,000 customers, as both of them do. */
export async function throughput(installation: Installation, site: Site): Promise<void> {
  const peer = await timePeer(site.shots);
  const floor = await timeFloor(installation, site);
  const row = table(
    'Throughput',
    'Route',
    'p50 in ms, 1 connection',
    'Per second, 32 connections',
    'Against',
    'Target',
    '',
  );
  row('Floor: Fastify and Postgres', floor.direct.alone.p50, floor.direct.loaded.perSecond, '', '', '');
  row('Floor: the same through one NATS hop', floor.hop.alone.p50, floor.hop.loaded.perSecond, '', '', '');

  async function time(route: Route, count: number): Promise<Pair> {
    const loaded = await warmThenTime(await prepareMany(route, site, count), 32);
    await installation.drained();
    const alone = await warmThenTime(await prepareMany(route, site, 1000), 1);
    await installation.drained();
    return { alone, loaded };
  }
  function againstPeer(route: Route, { alone, loaded }: Pair, theirs: Timing | undefined, times: number): void {
    const ratio = theirs && loaded.perSecond / theirs.perSecond;
    const comparison = ratio
      ? [`${figure(ratio)} × the peer's ${figure(theirs.perSecond)}`, `${times} ×`, verdict(ratio >= times)]
      : ['', '', ''];
    row(route.name, alone.p50, loaded.perSecond, ...comparison);
  }

  const lookup = await time(LOOKUP, 24_000);
  againstPeer(LOOKUP, lookup, peer?.lookup, 30);
  if (peer) {
    const ratio = peer.lookupAlone.p50 / lookup.alone.p50;
    row(
      `${LOOKUP.name}, latency`,
      lookup.alone.p50,
      '',
      `1/${figure(ratio)} of the peer's ${figure(peer.lookupAlone.p50)} ms`,
      '1/20',
      verdict(ratio >= 20),
    );
  }
  againstPeer(MCP_LOOKUP, await time(MCP_LOOKUP, 6000), peer?.mcp, 15);
  for (const [route, count, percent] of [
    [AVAILABILITY, 16_000, 30],
    [BOOKING, 12_000, 12],
  ] as const) {
    const { alone, loaded } = await time(route, count);
    const share = (100 * loaded.perSecond) / floor.hop.loaded.perSecond;
    row(
      route.name,
      alone.p50,
      loaded.perSecond,
      `${figure(share)}% of the one-hop floor`,
      `${percent}%`,
      verdict(share >= percent),
    );
  }
  // Last, as storing its transcripts leaves Postgres work that would fall on the next route.
  againstPeer(REPORT, await time(REPORT, 6000), peer?.report, 30);
}
