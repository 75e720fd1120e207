import { type JetStreamClient, jetstream } from '@nats-io/jetstream';
import { connect, type NatsConnection } from '@nats-io/transport-node';

export interface Bus {
  nats: NatsConnection;
  jetstream: JetStreamClient;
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
  return { nats, jetstream: jetstream(nats, { timeout: 3000 }) };
}
