import { jetstreamManager } from '@nats-io/jetstream';
import { TimeoutError } from '@nats-io/transport-node';
import type { Bus } from './connection.ts';
import { MAX_PAYLOAD_BYTES } from './server.ts';
import { EVERY_STREAM } from './streams.ts';

export interface Storage {
  /** `silent` may be a busy server. `closed` is one that runs without its streams, as it does after a full disk. */
  state: 'ok' | 'full' | 'closed' | 'silent';
  /** How much of its limit each stream has used, from 0 to 1. */
  used: Record<string, number>;
}

const PATIENCE_MS = 1500;

/** Whether JetStream can take a report. */
export async function readStorage(bus: Bus): Promise<Storage> {
  if (!bus.connected) return { state: 'silent', used: {} };
  try {
    const manager = await jetstreamManager(bus.nats, { checkAPI: false, timeout: PATIENCE_MS });
    const all = await manager.streams.list().next();
    const streams = EVERY_STREAM.flatMap((name) => all.find(({ config }) => config.name === name) ?? []);
    const limited = streams.filter(({ config }) => config.max_bytes > 0);
    const used = Object.fromEntries(limited.map(({ config, state }) => [config.name, state.bytes / config.max_bytes]));
    if (streams.length < EVERY_STREAM.length) return { state: 'closed', used };
    const isFull = limited.some(({ config, state }) => config.max_bytes - state.bytes < MAX_PAYLOAD_BYTES);
    return { state: isFull ? 'full' : 'ok', used };
  } catch (error) {
    return { state: error instanceof TimeoutError || !bus.connected ? 'silent' : 'closed', used: {} };
  }
}
