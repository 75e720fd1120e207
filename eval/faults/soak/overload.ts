import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { closeConnections, fire, latencyOf, timed } from '../../bench/load.ts';
import { table } from '../../bench/table.ts';
import { CALLBOX } from '../../door/doorstep.ts';
import { type Gateway, lineUrl, type Rig } from '../rig.ts';
import type { Sample } from './growth.ts';
import type { Trial } from './steady.ts';
import type { WatchedFoyer } from './watched-foyer.ts';

// Eight times what the gateway admits for one site.
const CONNECTIONS = 1024;
const SAMPLES = 12;

/** Floods one site's reception, while visitors keep ringing at the other site's door. */
export async function overload(rig: Rig, foyer: WatchedFoyer, minutes: number): Promise<Trial> {
  const [gateway] = rig.gateways as [Gateway];
  const counts = { served: 0, shed: 0, turnedAway: 0 };
  const doorWaits: number[] = [];
  let isOver = false;

  async function flood(): Promise<void> {
    const asked = { name: 'check_availability', arguments: { when: 'next week', service: 'Estimate' } };
    const message = {
      type: 'tool-calls',
      call: { id: randomUUID() },
      toolCallList: [{ id: randomUUID(), function: asked }],
    };
    const reply = await fire({
      url: `${lineUrl(gateway, 'reception')}/tools/${asked.name}`,
      headers: { authorization: `Bearer ${rig.secret}`, 'content-type': 'application/json' },
      body: JSON.stringify({ message }),
      expect: 'instruction',
    });
    counts[reply.includes('unavailable') ? 'shed' : 'served']++;
  }

  async function ring(): Promise<void> {
    const call = rig.call(gateway, 'door', CALLBOX);
    doorWaits.push(await timed(() => call.answer()));
    if (!call.assistant) counts.turnedAway++;
    await sleep(200);
  }

  const repeat = async (work: () => Promise<void>): Promise<void> => {
    while (!isOver) await work();
  };
  const samples: Sample[] = [];
  async function watch(): Promise<void> {
    const row = table(
      `A flood from ${CONNECTIONS} connections`,
      'Served so far',
      'Shed so far',
      'Heap, MB',
      'Resident, MB',
    );
    while (samples.length < SAMPLES) {
      await sleep((minutes * 60_000) / SAMPLES);
      const { heap, resident } = await foyer.advance(0);
      samples.push({ 'Heap, MB': heap, 'Resident, MB': resident });
      row(counts.served, counts.shed, heap, resident);
    }
    isOver = true;
  }

  await Promise.all([watch(), repeat(ring), ...Array.from({ length: CONNECTIONS }, () => repeat(flood))]);
  await closeConnections();
  const { p50, p99 } = latencyOf(doorWaits);
  const row = table('The other site meanwhile', 'Calls', 'Sent to the office', 'p50 in ms', 'p99');
  row(doorWaits.length, counts.turnedAway, p50, p99);
  const problems = [
    counts.shed === 0 && 'Nothing was shed, so this was no overload',
    counts.served === 0 && 'Nothing was served',
    counts.turnedAway > 0 && 'The other site was starved',
  ];
  return { samples, findings: { 'Only the flood is shed': problems.filter((problem) => problem !== false) } };
}
