import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { readBusState } from '../cli/bus.ts';
import type { JsonOptions } from '../cli/options.ts';
import { printList } from '../cli/print.ts';
import { DataFolder } from '../data-folder.ts';

/** A consumer's name begins with its service's. */
function backlogOf(service: string, consumers: Record<string, number>): number {
  const own = Object.entries(consumers).filter(([name]) => name.startsWith(`${service}-`));
  return own.reduce((sum, [, count]) => sum + count, 0);
}

export async function status(options: JsonOptions): Promise<void> {
  const { replicas, consumers, parked } = await readBusState(options);
  const items = SERVICE_NAMES.map((service) => ({
    service,
    replicas: replicas.filter((replica) => replica.service === service).length,
    backlog: backlogOf(service, consumers),
  }));
  const report = { items, parked };
  printList(options, report, ['service', 'replicas', 'backlog']);
  if (items.some((item) => item.replicas === 0)) process.exitCode = 1;
  if (options.json) return;

  // The URL holds a password, so the command reads it rather than showing it.
  const running = JSON.stringify(new DataFolder(options.data).path('running.json'));
  const server = process.env.NATS_URL ? '$NATS_URL' : `$(node -p 'require(${running}).nats_url')`;
  console.log(`\nParked work: ${parked}\n\nTo watch the bus:\n  nats --server "${server}" sub 'events.>'`);
}
