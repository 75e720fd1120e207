import { readBacklog } from '#libs/bus/backlog.ts';
import { listReplicas } from '#libs/bus/presence.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import type { JsonOptions } from '../cli/options.ts';
import { printList } from '../cli/print.ts';
import { connectToRunningBus } from '../cli/running-bus.ts';
import { DataFolder } from '../data-folder.ts';

export async function status(options: JsonOptions): Promise<void> {
  const bus = await connectToRunningBus(options);
  const [replicas, { consumers, parked }] = await Promise.all([listReplicas(bus), readBacklog(bus)]).finally(() =>
    bus.nats.close(),
  );
  const items = SERVICE_NAMES.map((service) => ({
    service,
    replicas: replicas.filter((replica) => replica.service === service).length,
    backlog: Object.entries(consumers).reduce(
      (sum, [name, count]) => sum + (name.startsWith(`${service}-`) ? count : 0),
      0,
    ),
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
