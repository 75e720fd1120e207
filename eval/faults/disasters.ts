import { setTimeout as sleep } from 'node:timers/promises';
import { checkUntimed } from './check.ts';
import type { Findings } from './command.ts';
import type { Calls, Fault } from './history.ts';
import type { OneMachine } from './one-machine.ts';
import { Random } from './random.ts';
import { historyOf } from './remains.ts';
import { tally } from './tally.ts';
import { Traffic } from './traffic.ts';
import { SITE_OF } from './vendors.ts';

interface Scene {
  rig: OneMachine;
  seed: number;
  random: Random;
  calls: Calls;
  faults: Fault[];
  /** Waits for something that must come about, and notes it if it does not. */
  awaits(what: string, holds: () => unknown): Promise<void>;
}

const PATIENCE_MS = 60_000;

/** Waits until the traffic has achieved some more. */
function more({ calls, awaits }: Scene, ...names: string[]): Promise<void> {
  const before = tally(calls);
  return awaits(`More ${names.join(' and ')}`, () =>
    names.every((name) => (tally(calls)[name] ?? 0) >= (before[name] ?? 0) + 5),
  );
}

async function powerCut(scene: Scene): Promise<void> {
  const { rig, random, faults } = scene;
  await sleep(random.between(0, 2000));
  const from = Date.now();
  // With Postgres held still, the last reports are in NATS alone when the power goes.
  rig.signal('Postgres', 'SIGSTOP');
  await more(scene, 'Reports accepted');
  await rig.foyer.kill();
  for (const server of ['NATS', 'Postgres'] as const) rig.signal(server, 'SIGKILL');
  await rig.disk.cutPower();
  await rig.boot();
  faults.push({ target: rig.foyer.name, kind: 'power cut', from, until: Date.now() });
}

async function fullDisk({ rig, random, awaits, seed }: Scene): Promise<void> {
  const killsNats = seed % 2 === 0;
  const get = (path: string): Promise<Response> =>
    fetch(`${rig.gateways[0]?.url}/${path}`, { headers: { authorization: `Bearer ${rig.secret}` } });
  const says = async (path: string, words: string): Promise<boolean> =>
    (await (await get(path)).text()).includes(words);
  const alerts = `api/sites/${SITE_OF.reception}/alerts`;

  await rig.disk.fill();
  await awaits('Not being ready for lack of disk', () => says('readyz', 'disk'));
  await awaits('A problem about the disk', () => says(alerts, 'disk is nearly full'));
  // Whatever fills the disk goes on to take the room that Foyer had kept back.
  await awaits('NATS running out of room', () => rig.disk.fill().then(() => says('metrics', 'foyer_nats_up 0')));
  for (const limit = Date.now() + random.between(2000, 8000); Date.now() < limit; await sleep(200))
    await rig.disk.fill();
  if (killsNats) rig.signal('NATS', 'SIGKILL');
  for (const limit = Date.now() + 2000; Date.now() < limit; await sleep(200)) await rig.disk.fill();
  await rig.disk.makeRoom();
  await awaits('Being ready again', async () => (await get('readyz')).ok);
  await awaits(
    'The problem clearing',
    async () => (await get(alerts)).ok && !(await says(alerts, 'disk is nearly full')),
  );
}

export const DISASTERS = { 'power cut': powerCut, 'full disk': fullDisk };

/** Runs traffic before, through and after a disaster, and gives what was broken. */
export async function runDisaster(rig: OneMachine, name: keyof typeof DISASTERS, seed: number): Promise<Findings> {
  const random = new Random(`${name}/${seed}`);
  const traffic = new Traffic(rig, random.fork());
  const missed: string[] = [];
  async function awaits(what: string, holds: () => unknown): Promise<void> {
    for (const limit = Date.now() + PATIENCE_MS; !(await holds()); await sleep(100)) {
      if (Date.now() > limit) return void missed.push(`${what} did not come about`);
    }
  }
  const scene: Scene = { rig, seed, random, calls: traffic.calls, faults: [], awaits };
  await traffic.during(16, async () => {
    await more(scene, 'Bookings confirmed', 'Reports accepted');
    await DISASTERS[name](scene);
    await more(scene, 'Bookings confirmed', 'Reports accepted');
  });
  for (const [what, count] of Object.entries(tally(traffic.calls))) console.log(`  ${what}: ${count}`);
  return {
    ...checkUntimed(await historyOf(rig, traffic.calls, scene.faults)),
    'Foyer tells the truth, and mends': missed,
  };
}
