import { parseArgs } from 'node:util';
import { z } from 'zod';
import { table } from '../bench/table.ts';
import { hasGrown, lateMeans } from './growth.ts';
import { overload } from './overload.ts';
import { Stage } from './stage.ts';
import { steady, type Trial } from './steady.ts';
import { WatchedFoyer } from './watched-foyer.ts';

const { values } = parseArgs({ options: { minutes: { type: 'string' }, overload: { type: 'boolean' } } });
const minutes = z.coerce
  .number()
  .min(1)
  .default(values.overload ? 1 : 20)
  .parse(values.minutes);

function judge({ samples, problems }: Trial): string[] {
  const means = lateMeans(samples);
  const row = table('Means', 'What', 'Third quarter', 'Last quarter');
  for (const { name, earlier, later } of means) row(name, earlier, later);
  return [...problems, ...means.filter(hasGrown).map(({ name }) => `${name} is still growing`)];
}

const stage = new Stage();
stage.stopOnSignal();
let foyer: WatchedFoyer | undefined;
let passed = false;
try {
  await stage.start();
  foyer = await new WatchedFoyer(stage).start();
  const problems = judge(await (values.overload ? overload : steady)(stage, foyer, minutes));
  passed = problems.length === 0;
  console.log(passed ? '\nNothing grew.' : `\n${problems.slice(0, 20).join('\n')}\nThe log is in ${stage.dir}`);
} finally {
  await foyer?.stop();
  await stage.stop({ keepFiles: !passed });
}
process.exitCode = passed ? 0 : 1;
