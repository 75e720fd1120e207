import { setTimeout as sleep } from 'node:timers/promises';
import { jetstreamManager } from '@nats-io/jetstream';
import type { Bus } from './connection.ts';
import { inspectStreams } from './storage.ts';
import { type StoredMessage, StoredMessages } from './stored.ts';

/**
 * Moves each damaged stream's numbering past its consumers. Only a purge does that, so what the stream held is stored
 * again, and goes to every consumer once more. A stream that ends before it begins cannot be read until NATS has been
 * restarted, and is left alone.
 */
export async function mendStreams(bus: Bus): Promise<void> {
  const manager = await jetstreamManager(bus.nats, { checkAPI: false });
  for (const { config, state, delivered, isDamaged } of await inspectStreams(manager)) {
    if (!isDamaged || (state.messages > 0 && state.first_seq > state.last_seq)) continue;
    const held: StoredMessage[] = [];
    for await (const message of (await StoredMessages.open(bus)).read(config.name, '>')) held.push(message);
    await manager.streams.purge(config.name, { seq: Math.max(delivered + 1, state.first_seq) });
    for (const { subject, text } of held) {
      // They are nowhere else now.
      while (!(await bus.jetstream.publish(subject, text).catch(() => bus.nats.isClosed()))) await sleep(500);
    }
  }
}
