import { JetStreamApiError, jetstreamManager, type StreamInfo } from '@nats-io/jetstream';
import { expect, vi } from 'vitest';
import type { World } from '#infra/world/world.ts';
import type { Bus } from '#libs/bus/connection.ts';
import { CONSUMERS } from '#libs/contracts/registry.ts';
import { hasDatabase, SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';

/** Facts that nobody waits for go to these. */
const UNCONFIRMED_STREAMS = ['events', 'toollog'];

/** The streams, once they have stored all that NATS has been sent. A stream takes messages in order, and refuses ours. */
async function readStreams(bus: Bus): Promise<StreamInfo[]> {
  const refused = (stream: string): Promise<unknown> =>
    bus.jetstream.publish(`${stream}.barrier`, '', { expect: { streamName: 'none' } }).catch((error) => {
      if (!(error instanceof JetStreamApiError)) throw error;
    });
  await Promise.all(UNCONFIRMED_STREAMS.map(refused));
  return (await jetstreamManager(bus.nats, { checkAPI: false })).streams.list().next();
}

/** NATS confirms a message before it counts it in a consumer's `num_pending`, so the stream itself is asked. */
async function consumersBehind(bus: Bus, streams: StreamInfo[], counts: (name: string) => boolean): Promise<string[]> {
  const manager = await jetstreamManager(bus.nats, { checkAPI: false });
  const behind: string[] = [];
  for (const { config, state } of streams.filter((each) => each.state.messages > 0)) {
    for (const consumer of await manager.consumers.list(config.name).next()) {
      if (!counts(consumer.name)) continue;
      const { filter_subject = '>', filter_subjects = [filter_subject] } = consumer.config;
      const seq = consumer.delivered.stream_seq + 1;
      const next = (next_by_subj: string) =>
        manager.streams.getMessage(config.name, { seq, next_by_subj } as { seq: number });
      const hasMore = async () => seq <= state.last_seq && (await Promise.all(filter_subjects.map(next))).some(Boolean);
      if (consumer.num_ack_pending > 0 || (await hasMore())) behind.push(consumer.name);
    }
  }
  return behind;
}

/**
 * Work passes between streams and tables, and leaves one only once it is in the next. So none is left if the consumers
 * had finished, and then the tables were empty, and meanwhile no stream has gained a message.
 */
async function unfinished(
  bus: Bus,
  counts: (name: string) => boolean,
  inTables: () => Promise<string[]>,
): Promise<string[]> {
  const before = await readStreams(bus);
  const behind = await consumersBehind(bus, before, counts);
  if (behind.length > 0) return behind;
  const waiting = await inTables();
  if (waiting.length > 0) return waiting;
  const ends = before.map(({ config, state }) => `${config.name} is at ${state.last_seq}`);
  return (await readStreams(bus))
    .map(({ config, state }) => `${config.name} is at ${state.last_seq}`)
    .filter((end) => !ends.includes(end));
}

// Unlike `expect.poll`, this may be called outside a test.
function untilNone(work: () => Promise<string[]>): Promise<void> {
  return vi.waitFor(async () => expect(await work()).toEqual([]), { timeout: 60_000, interval: 20 });
}

/** Waits until these consumers, or all, have finished every message. */
export async function drained(bus: Bus, ...named: string[]): Promise<void> {
  const counts = (name: string): boolean => named.length === 0 || named.includes(name);
  await untilNone(() => unfinished(bus, counts, async () => []));
}

/**
 * Waits until these services, or all, have no fact to send or read and no job due, so that a test can show what did
 * not happen. By then `world.events` has their facts.
 */
export async function settle(world: World, ...named: ServiceName[]): Promise<void> {
  const services: readonly ServiceName[] = named.length > 0 ? named : SERVICE_NAMES;
  const counts = (name: string): boolean =>
    CONSUMERS.some((each) => each.name === name && services.includes(each.service));
  const statements = services
    .filter(hasDatabase)
    .flatMap((service) => [
      `select '${service} ' || kind as name from ${service}.jobs where due_at <= $1`,
      `select '${service} outbox' from ${service}.outbox`,
    ]);
  async function inTables(): Promise<string[]> {
    const rows =
      statements.length > 0 ? await world.rows<{ name: string }>(statements.join(' union '), [world.clock.now()]) : [];
    await world.flush();
    return rows.map(({ name }) => name);
  }
  await untilNone(() => unfinished(world.bus, counts, inTables));
}
