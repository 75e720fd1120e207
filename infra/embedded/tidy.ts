import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { allProcesses, commandLineOf } from './processes.ts';

/**
 * A busy backend outlives a killed server, and no new server will start beside it. Each has the cluster's name in its
 * title, and that name belongs to one data folder. Recovery then undoes what they left half done.
 */
function tidyPostgres(args: string[]): void {
  const cluster = args.find((arg) => arg.startsWith('cluster_name='))?.split('=')[1];
  for (const pid of allProcesses().filter((each) => commandLineOf(each).startsWith(`postgres: ${cluster}: `))) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  }
}

/**
 * After a redelivery, NATS 2.9 saves a wrong record of what a consumer has acknowledged. Started on that record, it
 * can drop messages that a consumer still needs. With no record, each consumer gets all that the stream still holds,
 * which is only unfinished work, and a repeat does no harm. A cluster restores these records from its own log.
 */
function tidyNats(command: string, args: string[]): void {
  const { jetstream, cluster } = JSON.parse(readFileSync(args.at(-1) as string, 'utf8'));
  const store = join(jetstream.store_dir, 'jetstream');
  if (cluster || !existsSync(store)) return;
  const records = readdirSync(store, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('/o.dat'));
  if (!/v2\.\d\./.test(execFileSync(command, ['--version'], { encoding: 'utf8' }))) return;
  for (const file of records) rmSync(join(store, file));
}

/** Clears away what a server's last run left that would harm its next. */
export function tidy(command: string, args: string[]): void {
  if (basename(command) === 'postgres') tidyPostgres(args);
  if (basename(command) === 'nats-server') tidyNats(command, args);
}
