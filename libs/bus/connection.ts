import { setTimeout as sleep } from 'node:timers/promises';
import { type JetStreamClient, jetstream } from '@nats-io/jetstream';
import { connect, type NatsConnection } from '@nats-io/transport-node';
import { flushesEachWrite } from './server.ts';

export interface Bus {
  nats: NatsConnection;
  jetstream: JetStreamClient;
  /** False while the client looks for a server, so that callers need not wait for a time-out to hear so. */
  connected: boolean;
}

async function followConnection(bus: Bus): Promise<void> {
  for await (const { type } of bus.nats.status()) {
    if (type === 'disconnect' || type === 'reconnect') bus.connected = type === 'reconnect';
  }
  bus.connected = false;
}

/** Waits half a second for a lost connection, which is all that a move to another node of a cluster takes. */
export async function reconnectsSoon(bus: Bus): Promise<boolean> {
  for (let waitedMs = 0; !bus.connected && waitedMs < 500; waitedMs += 25) await sleep(25);
  return bus.connected;
}

/** Long work's result, or `lost` as soon as the connection drops: its reply may never come. */
export function whileConnected<Result>(bus: Bus, work: Promise<Result>, lost: () => Error): Promise<Result> {
  return new Promise((resolve, reject) => {
    const watch = setInterval(() => bus.connected || reject(lost()), 50);
    work.then(resolve, reject).finally(() => clearInterval(watch));
  });
}

/** Connects to `nats://user:password@host:port` or `nats://token@host:port`. A cluster's URLs are joined by commas. */
export async function connectBus(url: string, name: string): Promise<Bus> {
  const servers = url.split(',').map((server) => new URL(server.includes('://') ? server : `nats://${server}`));
  const user = decodeURIComponent(servers[0]?.username ?? '');
  const pass = decodeURIComponent(servers[0]?.password ?? '');
  const nats = await connect({
    servers: servers.map((server) => server.host),
    ...(pass ? { user, pass } : user && { token: user }),
    ...(servers[0]?.protocol === 'tls:' && { tls: {} }),
    name,
    // A prefix of its own lets NATS permissions keep each process out of the others' replies.
    inboxPrefix: `_INBOX.${name}`,
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    pingInterval: 5000,
    noAsyncTraces: true,
  });
  const version = nats.info?.version ?? '';
  if (!flushesEachWrite(version)) {
    await nats.close();
    throw new Error(
      `NATS ${version} cannot flush each write, so a power cut would lose calls; Foyer needs 2.10 or later`,
    );
  }
  const bus = { nats, jetstream: jetstream(nats, { timeout: 3000 }), connected: true };
  void followConnection(bus);
  return bus;
}
