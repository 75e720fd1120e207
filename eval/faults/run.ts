import type { History } from './history.ts';
import { Random } from './random.ts';
import { historyOf } from './remains.ts';
import type { Rig } from './rig.ts';
import { Saboteur } from './saboteur.ts';
import { shortfalls } from './tally.ts';
import { Traffic } from './traffic.ts';

// Enough for calls to keep coming through the longest outage.
const SCENES_AT_ONCE = 24;

/**
 * Runs traffic under faults, heals, and gives the history. The seed fixes the order of faults and scenes, but not how
 * they interleave. If too little has succeeded, as on a slow machine, both go on for up to `mostFaults`.
 */
export async function runFaults(rig: Rig, seed: number, faults: number, mostFaults: number): Promise<History> {
  const random = new Random(String(seed));
  const traffic = new Traffic(rig, random.fork());
  const saboteur = new Saboteur(rig, random.fork());
  const isEnough = (count: number): boolean => count >= mostFaults || shortfalls(traffic.calls, faults).length === 0;
  await traffic.during(SCENES_AT_ONCE, () => saboteur.run(faults, isEnough));
  return historyOf(rig, traffic.calls, saboteur.faults);
}
