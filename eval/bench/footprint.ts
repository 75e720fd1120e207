import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '#libs/package-files.ts';
import { sampleSite } from '../world/sample-site.ts';
import { Installation } from './installation.ts';
import { summarise, timed } from './load.ts';
import { table, verdict } from './report.ts';

function megabytes(pid: number, file: string, field: string): number {
  return Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/${file}`, 'utf8'))?.[1]) / 1024;
}

/** A process and all below it, each with its share of the memory that they have in common. */
function pssOfTree(pid: number): number {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  return children.reduce((sum, child) => sum + pssOfTree(Number(child)), megabytes(pid, 'smaps_rollup', 'Pss'));
}

/** The most that a process has held so far. Only Linux tells. */
export function peakMegabytes(pid: number): number {
  return existsSync('/proc') ? megabytes(pid, 'status', 'VmHWM') : Number.NaN;
}

async function median(runs: number, measure: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) times.push(await measure());
  return summarise(times, 1).p50;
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
    if (existsSync('/proc'))
      report('Idle memory (PSS), NATS and Postgres included, MB', pssOfTree(installation.foyer.process.pid ?? 0), 300);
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
