import { AVAILABILITY, BOOKING, LOOKUP, MCP_LOOKUP, REPORT } from '../call-routes.ts';
import { startFloor } from '../floor.ts';
import { closedLoop, latencyOf, type Timing } from '../load.ts';
import { timePeer } from '../peer.ts';
import { prepareMany, type Route } from '../route.ts';
import type { Stage } from '../stage.ts';
import { figure, table, verdict } from '../table.ts';

const CONNECTIONS = 32;
const ROUNDS = 5;

/** A route, and how many requests it gets in a round. */
type Turn = [route: Route, count: number];

interface Result {
  name: string;
  /** The median at one connection. */
  p50: number;
  perSecond: number;
  range: string;
}

/** The routes take turns, so that a slow minute of the machine falls on all. A first round warms them up. */
async function inRounds<Name extends string>(
  { installation, usual }: Stage,
  turns: Record<Name, Turn>,
): Promise<Record<Name, Result>> {
  async function time(route: Route, count: number, connections: number): Promise<Timing> {
    const shots = await prepareMany(route, usual, count);
    await installation.drained();
    return closedLoop(shots, connections);
  }

  const runs = Object.entries<Turn>(turns).map(([key, turn]) => ({
    key,
    turn,
    rates: [] as number[],
    p50s: [] as number[],
  }));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const { turn, rates, p50s } of runs) {
      const [route, count] = turn;
      const { perSecond } = await time(route, count, CONNECTIONS);
      const { p50 } = await time(route, count / 8, 1);
      if (round === 0) continue;
      rates.push(perSecond);
      p50s.push(p50);
    }
  }
  const results: Record<string, Result> = {};
  for (const { key, turn, rates, p50s } of runs) {
    const [route] = turn;
    const range = `${figure(Math.min(...rates))} to ${figure(Math.max(...rates))}`;
    results[key] = { name: route.name, p50: latencyOf(p50s).p50, perSecond: latencyOf(rates).p50, range };
  }
  return results;
}

/** Foyer beside the floor, and beside a peer if one is named. The usual site has 10,000 customers, as both of them do. */
export async function throughput(stage: Stage): Promise<void> {
  const peer = await timePeer(stage.usual);
  const floor = await startFloor(stage.installation);
  const results = await inRounds(stage, {
    direct: [floor.direct, 12_000],
    hop: [floor.hop, 12_000],
    lookup: [LOOKUP, 8000],
    availability: [AVAILABILITY, 2000],
    booking: [BOOKING, 800],
    mcp: [MCP_LOOKUP, 1600],
  }).finally(floor.stop);
  // Apart and last, as storing its transcripts leaves Postgres work that would fall on the next route.
  const { report } = await inRounds(stage, { report: [REPORT, 1000] });
  await stage.installation.drained();

  const row = table('Throughput', 'Route', 'p50 in ms, 1 connection', `A second, at ${CONNECTIONS}`, 'Over the rounds');
  for (const { name, p50, perSecond, range } of [...Object.values(results), report]) row(name, p50, perSecond, range);

  const { hop, lookup, availability, booking, mcp } = results;
  const targetRow = table('Targets', 'Route', 'Against', 'Its figure', 'Ratio', 'At least', '');
  function compare({ name }: Result, against: string, theirs: number, ratio: number, least: number): void {
    targetRow(name, against, theirs, ratio, least, verdict(ratio >= least));
  }
  const shareOfFloor = (ours: Result, least: number): void =>
    compare(ours, 'The one-hop floor, a second (%)', hop.perSecond, (100 * ours.perSecond) / hop.perSecond, least);
  const timesPeer = (ours: Result, { perSecond }: Timing, least: number): void =>
    compare(ours, 'The peer, a second', perSecond, ours.perSecond / perSecond, least);

  shareOfFloor(availability, 30);
  shareOfFloor(booking, 12);
  if (!peer) return;
  timesPeer(lookup, peer.lookup, 50);
  compare(lookup, "The peer's p50 in ms", peer.lookupAlone.p50, peer.lookupAlone.p50 / lookup.p50, 25);
  timesPeer(mcp, peer.mcp, 15);
  timesPeer(report, peer.report, 30);
}
