import {
  AckPolicy,
  DiscardPolicy,
  type JetStreamApiError,
  type JetStreamManager,
  jetstreamManager,
  RetentionPolicy,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { MEGABYTE, STREAM_MEGABYTES } from '#libs/config/operating.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import { type Consumer, factSubject, STREAMS } from '#libs/contracts/facts.ts';
import { CONSUMERS } from '#libs/contracts/registry.ts';
import type { Bus } from './connection.ts';
import { EDITS_SUBJECT, SETTINGS_STREAM } from './settings.ts';

export const PARKED_STREAM = 'parked';
export const EVERY_STREAM = [...STREAMS, PARKED_STREAM] as const;

/** A replica that stays silent this long loses its facts to another. Busy ones keep saying that they are at work. */
export const ACK_WAIT_MS = 15_000;

const INSUFFICIENT_STORAGE = 10047;

function filtersOf({ stream, types }: Consumer): string[] {
  return stream === 'events' ? types.map((type) => factSubject(type, '*', '*')) : [`${stream}.>`];
}

async function prepareConsumer({ consumers }: JetStreamManager, consumer: Consumer): Promise<void> {
  const config = {
    durable_name: consumer.name,
    filter_subject: undefined,
    filter_subjects: filtersOf(consumer),
    ack_policy: AckPolicy.Explicit,
    ack_wait: nanos(ACK_WAIT_MS),
    // Facts that wait for a retry count as pending, and must never hold up the rest.
    max_ack_pending: -1,
  };
  // Adding refuses a consumer that exists with other settings.
  await consumers.add(consumer.stream, config).catch(() => consumers.update(consumer.stream, consumer.name, config));
}

function explainNoRoom(error: JetStreamApiError): never {
  if (error.code !== INSUFFICIENT_STORAGE) throw error;
  throw new SetupError(
    "NATS will not promise room for Foyer's streams. Set max_file_store in its jetstream block to 2GB or more, whatever the disk has free.",
  );
}

/**
 * Creates every stream and every service's consumers, whichever services this process runs:
 * an interest stream keeps nothing for a consumer that does not exist yet.
 */
export async function prepareStreams(bus: Bus): Promise<void> {
  const manager = await jetstreamManager(bus.nats, { timeout: 15_000 });
  const existing = new Set(await manager.streams.names().next());
  const num_replicas = bus.nats.info?.cluster ? 3 : 1;
  for (const name of EVERY_STREAM) {
    if (existing.has(name)) continue;
    await manager.streams
      .add({
        name,
        subjects: [`${name}.>`],
        retention: name === PARKED_STREAM ? RetentionPolicy.Limits : RetentionPolicy.Interest,
        // A full stream refuses new work, loudly, rather than dropping what it accepted.
        discard: DiscardPolicy.New,
        max_bytes: STREAM_MEGABYTES[name] * MEGABYTE,
        duplicate_window: nanos(60_000),
        num_replicas,
      })
      .catch(explainNoRoom);
  }
  // It is a copy of what Postgres holds, so no backup or erasure reads it.
  if (!existing.has(SETTINGS_STREAM)) {
    await manager.streams.add({
      name: SETTINGS_STREAM,
      subjects: [EDITS_SUBJECT],
      max_msgs_per_subject: 1,
      num_replicas,
    });
  }
  await Promise.all(CONSUMERS.map((consumer) => prepareConsumer(manager, consumer)));
}
