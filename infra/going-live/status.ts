import { readBacklog } from '#libs/bus/backlog.ts';
import { type Bus, connectBus } from '#libs/bus/connection.ts';
import { listReplicas } from '#libs/bus/presence.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import type { DataOptions } from '../cli/options.ts';
import { printList } from '../cli/print.ts';
import { DataFolder } from '../data-folder.ts';

/** The bus that `NATS_URL` names, else that of the Foyer running on the data folder. */
export async function connectToRunningBus({ data }: DataOptions): Promise<Bus> {
  const url = process.env.NATS_URL || new DataFolder(data).running?.nats_url;
  if (!url) throw new SetupError(`No Foyer is running on ${data}. Start it with "foyer up", or set NATS_URL.`);
  return connectBus(url, 'command').catch(({ message }: Error) => {
    throw new SetupError(`NATS cannot be reached (${message}). Start Foyer with "foyer up", or check NATS_URL.`);
  });
}

export async function status(options: DataOptions & { json?: boolean }): Promise<void> {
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
