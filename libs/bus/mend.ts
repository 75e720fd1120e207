import { setTimeout as sleep } from 'node:timers/promises';
import { type JetStreamManager, jetstreamManager } from '@nats-io/jetstream';
import type { Bus } from './connection.ts';
import { inspectStreams } from './storage.ts';
import { StoredMessages } from './stored.ts';

/** Holds a stream's messages while it is purged, so that a crash in between loses none. */
const ASIDE = 'mending';

async function setAside(bus: Bus, { streams }: JetStreamManager, stream: string): Promise<void> {
  await streams.add({ name: ASIDE, subjects: [`${ASIDE}.>`] });
  for await (const { subject, text } of (await StoredMessages.open(bus)).read(stream, '>')) {
    await bus.jetstream.publish(`${ASIDE}.${subject}`, text);
  }
}

async function putBack(bus: Bus, stream: string): Promise<void> {
  const stored = await StoredMessages.open(bus);
  for await (const message of stored.read(ASIDE, `${ASIDE}.${stream}.>`)) {
    await bus.jetstream.publish(message.subject.slice(ASIDE.length + 1), message.text);
    await stored.erase(message);
  }
}

/** A mended stream looks sound, so nothing would come back for its messages before the next start. */
async function persist(bus: Bus, work: () => Promise<void>): Promise<void> {
  while (!bus.nats.isClosed()) {
    try {
      return await work();
    } catch {
      await sleep(500);
    }
  }
}

/**
 * Moves each damaged stream's numbering past its consumers. Only a purge does that, so what the stream held is stored
 * again, and goes to every consumer once more. A stream that ends before it begins cannot be read until NATS has been
 * restarted, and is left alone. It also finishes a mending that was cut off.
 */
export async function mendStreams(bus: Bus): Promise<void> {
  const manager = await jetstreamManager(bus.nats, { checkAPI: false });
  const wasMended = (await manager.streams.names().next()).includes(ASIDE);
  for (const { config, state, delivered, isDamaged } of await inspectStreams(manager)) {
    if (isDamaged) {
      if (state.messages > 0 && state.first_seq > state.last_seq) continue;
      await setAside(bus, manager, config.name);
      await manager.streams.purge(config.name, { seq: Math.max(delivered + 1, state.first_seq) });
      await persist(bus, () => putBack(bus, config.name));
    } else if (wasMended) await putBack(bus, config.name);
  }
}
