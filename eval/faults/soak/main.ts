import { parseArgs } from 'node:util';
import { z } from 'zod';
import { table } from '../../bench/table.ts';
import { runAsCommand } from '../command.ts';
import { Rig } from '../rig.ts';
import { hasGrown, lateMeans, type Sample } from './growth.ts';
import { overload } from './overload.ts';
import { steady } from './steady.ts';
import { WatchedFoyer } from './watched-foyer.ts';

const { values } = parseArgs({ options: { minutes: { type: 'string' }, overload: { type: 'boolean' } } });
const minutes = z.coerce
  .number()
  .min(1)
  .default(values.overload ? 1 : 20)
  .parse(values.minutes);

function stillGrowing(samples: Sample[]): string[] {
  const means = lateMeans(samples);
  const row = table('Means', 'What', 'Third quarter', 'Last quarter');
  for (const { name, earlier, later } of means) row(name, earlier, later);
  return means.filter(hasGrown).map(({ name }) => `${name} is still growing`);
}

await runAsCommand(new Rig(), 'Nothing grew.', async (rig) => {
  const foyer = await new WatchedFoyer(rig).start();
  const trial = values.overload ? overload : steady;
  const { samples, findings } = await trial(rig, foyer, minutes).finally(() => foyer.stop());
  return { ...findings, 'Nothing grows': stillGrowing(samples) };
});
