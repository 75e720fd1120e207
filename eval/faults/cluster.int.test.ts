import { jetstreamManager } from '@nats-io/jetstream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '#infra/world/eventually.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { checkUntimed } from './check.ts';
import { Random } from './random.ts';
import { historyOf } from './remains.ts';
import { Rig } from './rig.ts';
import { tally } from './tally.ts';
import { Traffic } from './traffic.ts';

test('a three-node cluster that loses its leader under load loses no report and double-books nothing', {
  timeout: 420_000,
}, async () => {
  const rig = new Rig();
  onTestFinished(() => rig.stop());
  await rig.start(3);
  await rig.startReplicas([[...SERVICE_NAMES]]);
  const { streams } = await jetstreamManager(rig.bus.nats);
  const leaderOfReports = async () => (await eventually(() => streams.info('reports'))).cluster.leader;
  const copies = (await streams.list().next()).map(({ config }) => config.num_replicas);
  expect(new Set(copies)).toEqual(new Set([3]));

  const traffic = new Traffic(rig, new Random('cluster'));
  async function moreCalls() {
    const before = tally(traffic.calls);
    const hasRisen = (name) => tally(traffic.calls)[name] >= before[name] + 10;
    await vi.waitUntil(() => ['Bookings confirmed', 'Reports accepted'].every(hasRisen), { timeout: 120_000 });
  }
  await traffic.during(6, async () => {
    await moreCalls();
    const leader = await leaderOfReports();
    // Stopped as well as killed, so that it is not started again.
    const { process: node } = rig.nats[Number(leader)];
    process.kill(node.pid, 'SIGKILL');
    await node.stop();
    await expect.poll(leaderOfReports, { timeout: 120_000 }).toSatisfy((next) => next && next !== leader);
    await moreCalls();
  });

  expect(checkUntimed(await historyOf(rig, traffic.calls, []))).toEqual({});
});
