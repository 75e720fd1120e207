import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { headers, type Msg, type Subscription } from '@nats-io/transport-node';
import { Failure } from '#libs/contracts/failure.ts';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import { type Bus, whileConnected } from './connection.ts';

// Files cross the bus one chunk for each request, so a slow reader holds back the source and memory stays flat.
const CHUNK_BYTES = 256 * 1024;
const IDLE_MS = 60_000;

export type ByteSource = AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

async function* inChunks(source: Readable): AsyncGenerator<Buffer> {
  for await (const block of source as AsyncIterable<Buffer>) {
    for (let at = 0; at < block.length; at += CHUNK_BYTES) yield block.subarray(at, at + CHUNK_BYTES);
  }
}

/** Offers bytes to one reader, and gives the subject to pass to `takeBytes`. An offer left unread lapses. */
export function offerBytes(bus: Bus, service: ServiceName, source: ByteSource): string {
  const subject = `bytes.${service}.${randomUUID()}`;
  const stream = Readable.from(source, { objectMode: false, highWaterMark: CHUNK_BYTES }).on('error', () => {});
  const chunks = inChunks(stream);
  const idle = setTimeout(close, IDLE_MS).unref();
  const subscription = bus.nats.subscribe(subject, {
    callback: (error, message) => {
      if (error || message.string() === 'stop') close();
      else sendNext(message).catch(close);
    },
  });

  function close(): void {
    clearTimeout(idle);
    subscription.unsubscribe();
    stream.destroy();
  }

  async function sendNext(message: Msg): Promise<void> {
    idle.refresh();
    const next = await chunks.next().catch(() => undefined);
    if (next) message.respond(next.value);
    else message.respond('', { headers: headers(500, 'Cut off') });
    if (!next || next.done) close();
  }

  return subject;
}

/** Reads offered bytes. It throws when the source is cut off, so a part never passes for the whole. */
export async function* takeBytes(bus: Bus, subject: string): AsyncGenerator<Uint8Array> {
  const lost = (): Failure => new Failure('unavailable', 'The file was cut off, as the connection to NATS was lost.');
  try {
    while (true) {
      const chunk = await whileConnected(bus, bus.nats.request(subject, '', { timeout: IDLE_MS }), lost);
      if (chunk.headers?.hasError) throw new Failure('invalid', 'The file was cut off before its end.');
      if (chunk.data.length === 0) return;
      yield chunk.data;
    }
  } finally {
    if (!bus.nats.isClosed()) bus.nats.publish(subject, 'stop');
  }
}

/** Tells the source how far the work on its bytes has come. That goes on long after the last of them was read. */
export function tellProgress(bus: Bus, subject: string, done: number): void {
  bus.nats.publish(`${subject}-progress`, String(done));
}

export function hearProgress(bus: Bus, subject: string, onProgress: (done: number) => void): Subscription {
  return bus.nats.subscribe(`${subject}-progress`, {
    callback: (error, message) => void (error || onProgress(Number(message.string()))),
  });
}
