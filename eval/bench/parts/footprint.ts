import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { sampleSite } from '#eval/testing/sample-site.ts';
import { packagePath } from '#libs/files/package-files.ts';
import { Installation } from '../installation.ts';
import { latencyOf, timed } from '../load.ts';
import { table, verdict } from '../table.ts';
import { pssOfTree } from '../usage.ts';

async function median(runs: number, measure: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) times.push(await measure());
  return latencyOf(times).p50;
}

export async function footprint(): Promise<void> {
  const installation = await new Installation({
    greenscape: sampleSite('greenscape'),
    office: sampleSite('office'),
  }).start();
  const row = table('Footprint, with the two sample sites', 'What', 'Measured', 'Target', '');
  const report = (what: string, value: number, limit: number): void => row(what, value, limit, verdict(value < limit));
  try {
    const restart = async (): Promise<number> => {
      await installation.stop();
      return timed(() => installation.start());
    };
    report('Warm start, NATS and Postgres included, ms', await median(5, restart), 2000);
    await sleep(30_000);
    report('Idle memory (PSS), NATS and Postgres included, MB', pssOfTree(installation.pid), 200);
    for (const command of ['--help', 'customers list', 'appointments list', 'door log']) {
      const args = [packagePath('dist/foyer.js'), ...command.split(' ')];
      const run = (): Promise<number> =>
        timed(async () => execFileSync(process.execPath, args, { cwd: installation.dir }));
      report(`\`foyer ${command}\`, ms`, await median(9, run), 300);
    }
  } finally {
    await installation.remove();
  }
}
