import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '#libs/config/setup-error.ts';

const STOP_LIMIT_MS = 120_000;

/** Empty for a process that is gone, or that has exited and waits to be reaped. */
function commandLineOf(pid: number): string {
  try {
    if (process.platform === 'linux') return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    return execFileSync('ps', ['-ww', '-o', 'args=', '-p', String(pid)], { encoding: 'utf8' });
  } catch {
    return '';
  }
}

function allProcesses(): number[] {
  const ids =
    process.platform === 'linux'
      ? readdirSync('/proc')
      : execFileSync('ps', ['-A', '-o', 'pid='], { encoding: 'utf8' }).split('\n');
  return ids.map(Number).filter((pid) => pid > 0);
}

/** Stops the server that a killed Foyer left running. Ids are reused, so its command line must hold `marker` too. */
export async function stopLeftover(pidFile: string, marker: string): Promise<void> {
  if (!existsSync(pidFile)) return;
  const pid = Number.parseInt(readFileSync(pidFile, 'utf8'), 10);
  const isRunning = (): boolean => pid > 0 && commandLineOf(pid).includes(marker);
  if (isRunning()) process.kill(pid, 'SIGINT');
  const limit = Date.now() + STOP_LIMIT_MS;
  while (isRunning()) {
    if (Date.now() > limit) throw new SetupError(`Process ${pid}, from an earlier start, will not stop. End it.`);
    await sleep(20);
  }
}

/**
 * A busy Postgres backend outlives a killed server, and no new server will start beside it. Each has the cluster's
 * name in its title, and that name belongs to one data folder. Recovery then undoes what they left half done.
 */
export function killBackends(clusterName: string): void {
  for (const pid of allProcesses().filter((each) => commandLineOf(each).startsWith(`postgres: ${clusterName}: `))) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  }
}
