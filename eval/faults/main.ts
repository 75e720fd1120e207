import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { table } from '../bench/table.ts';
import { check, isServer, outageTransfers } from './check.ts';
import { type Findings, runAsCommand } from './command.ts';
import { type DISASTERS, runDisaster } from './disasters.ts';
import type { Fault, History } from './history.ts';
import { OneMachine } from './one-machine.ts';
import { Rig } from './rig.ts';
import { runFaults } from './run.ts';
import { shortfalls, tally } from './tally.ts';

const TRIALS = ['faults', 'power cut', 'full disk'] as const;

const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { seed: text, faults: text, only: text } });
const whole = z.coerce.number().int().positive();
const { seed, faults, only } = z
  .object({ seed: whole.default(1), faults: whole.default(200), only: z.enum(TRIALS).optional() })
  .parse(values);

function kindOf({ target, kind }: Fault): string {
  if (kind !== 'kill' && kind !== 'pause') return `vendor: ${kind}`;
  return `${kind} ${isServer(target) ? target : 'a service'}`;
}

function printCounts(history: History): void {
  const row = table(`Seed ${seed}`, 'What', 'Count');
  row('Faults', history.faults.length);
  const kinds = history.faults.map(kindOf);
  for (const kind of new Set(kinds.toSorted())) row(`… ${kind}`, kinds.filter((each) => each === kind).length);
  for (const [name, count] of Object.entries(tally(history))) row(name, count);
  const waits = outageTransfers(history).map(({ from, until }) => until - from);
  row('Calls sent to the office while NATS or Postgres was out', waits.length);
  row('… the slowest, in ms', Math.max(0, ...waits));
}

async function faultRun(rig: Rig): Promise<Findings> {
  console.log(`Starting two replicas of each service in ${rig.dir}`);
  await rig.startReplicas(SERVICE_NAMES.map((service) => [service]));
  console.log(`Running ${faults} faults, about one a second`);
  const history = await runFaults(rig, seed, faults, 2 * faults);
  writeFileSync(join(rig.dir, 'history.json'), JSON.stringify(history));
  printCounts(history);
  return { ...check(history), 'Enough succeeded': shortfalls(history, faults) };
}

async function disaster(name: keyof typeof DISASTERS): Promise<void> {
  const rig = new OneMachine();
  const refusal = await rig.mount();
  if (refusal) {
    console.log(`\nThe ${name} is skipped. It needs to mount a loop device, as root on Linux may: ${refusal}`);
    return rig.stop();
  }
  console.log(`\nA ${name} under traffic, on seed ${seed}`);
  await runAsCommand(rig, `Every guarantee held through the ${name}.`, () => runDisaster(rig, name, seed));
}

for (const trial of only ? [only] : TRIALS) {
  await (trial === 'faults' ? runAsCommand(new Rig(), 'Every guarantee held.', faultRun) : disaster(trial));
}
