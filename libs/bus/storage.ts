// After a write that finds the disk full, NATS 2.10 can start a stream's numbering again from 1. It goes on confirming
// messages, but its consumers are past those numbers and never get them. Such a stream is called damaged here.

import { JetStreamApiError, type JetStreamManager, jetstreamManager, type StreamInfo } from '@nats-io/jetstream';
import { TimeoutError } from '@nats-io/transport-node';
import { memoize } from '#libs/cache/memoize.ts';
import type { Bus } from './connection.ts';
import { MAX_PAYLOAD_BYTES } from './server.ts';
import { EVERY_STREAM } from './streams.ts';

export interface Storage {
  /** `silent` may be a busy server. `closed` is one that runs without its streams. */
  state: 'ok' | 'full' | 'damaged' | 'closed' | 'silent';
  /** How much of its limit each stream has used, from 0 to 1. */
  used: Record<string, number>;
}

/** What one process has learned from its own writes. */
interface Writes {
  /** For each stream, the highest number confirmed, or `SUSPECT` until it is seen to be sound. */
  highest: Map<string, number>;
  /** NATS would take another try of these for a repeat, and drop it. */
  refusedIds: Set<string | undefined>;
  failingUntil: number;
  reading?: Promise<Storage>;
}

const SUSPECT = Number.POSITIVE_INFINITY;
const STORE_FAILED = 10077;
const PATIENCE_MS = 1500;
const FAILING_MS = 10_000;

const writesOf = memoize((_bus: Bus): Writes => ({ highest: new Map(), refusedIds: new Set(), failingUntil: 0 }));

function streamOf(subject: string): string {
  return subject.slice(0, subject.indexOf('.'));
}

export function isSuspect(bus: Bus, subject: string): boolean {
  return writesOf(bus).highest.get(streamOf(subject)) === SUSPECT;
}

/** Resolves once JetStream has stored a message where its consumers will find it. */
export async function store(bus: Bus, subject: string, text: string, id?: string): Promise<void> {
  const [writes, stream] = [writesOf(bus), streamOf(subject)];
  const { highest, refusedIds } = writes;
  if (isSuspect(bus, subject)) await readStorage(bus);
  const before = highest.get(stream) ?? 0;
  if (before === SUSPECT) throw new Error(`The stream "${stream}" may be damaged, so nothing is stored in it.`);
  const options = { msgID: refusedIds.has(id) ? undefined : id };
  const { seq, duplicate } = await bus.jetstream.publish(subject, text, options).catch((error) => {
    if (error instanceof JetStreamApiError && error.code === STORE_FAILED) {
      highest.set(stream, SUSPECT);
      writes.failingUntil = performance.now() + FAILING_MS;
    }
    throw error;
  });
  if (seq <= before && !duplicate) {
    highest.set(stream, SUSPECT);
    refusedIds.add(id);
    throw new Error(`The stream "${stream}" has lost its place.`);
  }
  refusedIds.delete(id);
  highest.set(stream, Math.max(seq, highest.get(stream) ?? 0));
}

/** Each stream, and the highest number that any of its consumers has been given. */
export async function inspectStreams(
  manager: JetStreamManager,
): Promise<(StreamInfo & { delivered: number; isDamaged: boolean })[]> {
  // The consumers are read first, so that a message in between does not put them ahead.
  const consumers = await Promise.all(EVERY_STREAM.map((name) => manager.consumers.list(name).next()));
  const streams = await manager.streams.list().next();
  return EVERY_STREAM.flatMap((name, at) => {
    const stream = streams.find(({ config }) => config.name === name);
    if (!stream) return [];
    const { first_seq, last_seq } = stream.state;
    const delivered = Math.max(0, ...(consumers[at] ?? []).map((consumer) => consumer.delivered.stream_seq));
    // In a cluster the two answers may come from different servers, one of them behind.
    const isDamaged = stream.config.num_replicas === 1 && last_seq < Math.max(delivered, first_seq - 1);
    return { ...stream, delivered, isDamaged };
  });
}

async function read(bus: Bus, { highest, failingUntil }: Writes): Promise<Storage> {
  const streams = await inspectStreams(await jetstreamManager(bus.nats, { checkAPI: false, timeout: PATIENCE_MS }));
  for (const { config, state, isDamaged } of streams) {
    if (isDamaged) highest.set(config.name, SUSPECT);
    else if ((highest.get(config.name) ?? SUSPECT) === SUSPECT) highest.set(config.name, state.last_seq);
  }
  const limited = streams.filter(({ config }) => config.max_bytes > 0);
  const used = Object.fromEntries(limited.map(({ config, state }) => [config.name, state.bytes / config.max_bytes]));
  if (streams.length < EVERY_STREAM.length) return { state: 'closed', used };
  if (streams.some(({ isDamaged }) => isDamaged)) return { state: 'damaged', used };
  const isFull = limited.some(({ config, state }) => config.max_bytes - state.bytes < MAX_PAYLOAD_BYTES);
  return { state: isFull || performance.now() < failingUntil ? 'full' : 'ok', used };
}

/** Whether JetStream can take a report. Those who ask at once share one answer. */
export async function readStorage(bus: Bus): Promise<Storage> {
  if (!bus.connected) return { state: 'silent', used: {} };
  const writes = writesOf(bus);
  writes.reading ??= read(bus, writes)
    .catch(
      (error): Storage => ({ state: error instanceof TimeoutError || !bus.connected ? 'silent' : 'closed', used: {} }),
    )
    .finally(() => {
      writes.reading = undefined;
    });
  return writes.reading;
}
