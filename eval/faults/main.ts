import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { table } from '../bench/table.ts';
import { check, outageTransfers } from './check.ts';
import type { History } from './history.ts';
import { runFaults } from './run.ts';
import { Stage } from './stage.ts';
import { shortfalls, tally } from './tally.ts';

const { values } = parseArgs({ options: { seed: { type: 'string' }, faults: { type: 'string' } } });
const whole = z.coerce.number().int().positive();
const { seed, faults } = z.object({ seed: whole.default(1), faults: whole.default(200) }).parse(values);

function printCounts(history: History): void {
  const row = table(`Seed ${seed}`, 'What', 'Count');
  row('Faults', history.faults.length);
  const kinds = history.faults.map(({ target, kind }) =>
    kind === 'kill' || kind === 'pause' ? `${kind} ${/ \d$/.test(target) ? 'a service' : target}` : `vendor: ${kind}`,
  );
  for (const kind of new Set(kinds.toSorted())) row(`… ${kind}`, kinds.filter((each) => each === kind).length);
  for (const [name, count] of Object.entries(tally(history))) row(name, count);
  const waits = outageTransfers(history).map(({ from, until }) => until - from);
  row('Calls sent to the office while NATS or Postgres was out', waits.length);
  row('… the slowest, in ms', Math.max(0, ...waits));
}

const stage = new Stage();
stage.stopOnSignal();
let passed = false;
try {
  console.log(`Starting two replicas of each service in ${stage.dir}`);
  await stage.start();
  await stage.startReplicas(SERVICE_NAMES.map((service) => [service]));
  console.log(`Running ${faults} faults, about one a second`);
  const history = await runFaults(stage, seed, faults, 2 * faults);
  writeFileSync(join(stage.dir, 'history.json'), JSON.stringify(history));
  printCounts(history);
  const broken = Object.entries({ ...check(history), 'Enough succeeded': shortfalls(history, faults) }).filter(
    ([, problems]) => problems.length > 0,
  );
  for (const [name, problems] of broken) {
    console.log(`\nBROKEN ${problems.length} times: ${name}\n  ${problems.slice(0, 10).join('\n  ')}`);
  }
  passed = broken.length === 0;
} finally {
  await stage.stop({ keepFiles: !passed });
}
console.log(passed ? '\nEvery guarantee held.' : `\nThe logs and history.json are in ${stage.dir}`);
process.exitCode = passed ? 0 : 1;
