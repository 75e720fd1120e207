import type { JsMsg } from '@nats-io/jetstream';
import { millis } from '@nats-io/transport-node';
import { ACK_WAIT_MS } from '#libs/bus/streams.ts';
import { endOfTurn } from '#libs/bus/turn.ts';
import { type Consumer, type Fact, factSubject } from '#libs/contracts/facts.ts';
import { attempt, type Worker } from './attempt.ts';
import type { Tasks } from './background.ts';
import { Bunches } from './bunches.ts';
import type { ServiceHost } from './context.ts';

/** NATS permissions cover subjects only, so a body counts only if it is the fact that its subject names. */
function readFact({ types }: Consumer, message: JsMsg): Fact | undefined {
  try {
    const fact = message.json<Fact>();
    const type = types.find(({ name }) => name === fact.type);
    return type && factSubject(type, fact.site, fact.id) === message.subject ? fact : undefined;
  } catch {
    return undefined;
  }
}

/**
 * NATS counts every delivery, also those that were only put off or were lost with a replica. Those must not lengthen
 * the next wait or park the fact, so the count is capped by how many failures could fit into the fact's age.
 */
export function attemptsOf(deliveries: number, ageMs: number, retryDelaysMs: number[]): number {
  let attempts = 1;
  for (let waitedMs = 0; attempts < deliveries; attempts++) {
    waitedMs += retryDelaysMs[attempts - 1] ?? 0;
    if (waitedMs > ageMs) break;
  }
  return attempts;
}

async function handle(host: ServiceHost, consumer: Consumer, worker: Worker, message: JsMsg): Promise<void> {
  const fact = readFact(consumer, message);
  if (!fact) return message.ack();
  const { site, call_id, customer_id } = fact;
  const { deliveryCount, timestampNanos } = message.info;
  const attempts = attemptsOf(deliveryCount, Date.now() - millis(timestampNanos), host.runtime.pace.retryDelaysMs);
  const next = await attempt(host, worker, { site, key: fact.uid, call_id, customer_id, payload: fact, attempts });
  await endOfTurn();
  if (!next) message.ack();
  // NATS takes a delay with a fraction as none at all.
  else message.nak(Math.max(1, Math.ceil(next.delayMs)));
}

/** Feeds a durable consumer's facts to its worker, and gives the function that stops it. */
export async function consume(
  host: ServiceHost,
  tasks: Tasks,
  consumer: Consumer,
  worker: Worker,
): Promise<() => void> {
  const durable = await host.runtime.bus.jetstream.consumers.get(consumer.stream, consumer.name);
  const messages = await durable.consume({ max_messages: consumer.concurrency, expires: 10_000 });
  const working = new Set<JsMsg>();
  const bunches = new Bunches();
  const heartbeat = setInterval(() => {
    for (const message of working) message.working();
  }, ACK_WAIT_MS / 3);

  async function pump(): Promise<void> {
    let freed = (): void => {};
    for await (const message of messages) {
      working.add(message);
      const ready = consumer.unhurried ? bunches.join(working.size >= consumer.concurrency) : Promise.resolve();
      tasks.track(
        ready
          .then(() => handle(host, consumer, worker, message))
          .finally(() => {
            working.delete(message);
            freed();
          }),
      );
      if (working.size >= consumer.concurrency) {
        await new Promise<void>((resolve) => {
          freed = resolve;
        });
      }
    }
  }

  tasks.track(pump());
  return () => {
    clearInterval(heartbeat);
    messages.stop();
  };
}
