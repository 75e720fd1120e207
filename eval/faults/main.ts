import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { table } from '../bench/table.ts';
import { check, isServer, outageTransfers } from './check.ts';
import { runAsCommand } from './command.ts';
import type { Fault, History } from './history.ts';
import { runFaults } from './run.ts';
import { shortfalls, tally } from './tally.ts';

const { values } = parseArgs({ options: { seed: { type: 'string' }, faults: { type: 'string' } } });
const whole = z.coerce.number().int().positive();
const { seed, faults } = z.object({ seed: whole.default(1), faults: whole.default(200) }).parse(values);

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

await runAsCommand('Every guarantee held.', async (rig) => {
  console.log(`Starting two replicas of each service in ${rig.dir}`);
  await rig.startReplicas(SERVICE_NAMES.map((service) => [service]));
  console.log(`Running ${faults} faults, about one a second`);
  const history = await runFaults(rig, seed, faults, 2 * faults);
  writeFileSync(join(rig.dir, 'history.json'), JSON.stringify(history));
  printCounts(history);
  return { ...check(history), 'Enough succeeded': shortfalls(history, faults) };
});
