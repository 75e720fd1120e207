import type { JsMsg } from '@nats-io/jetstream';
import { ACK_WAIT_MS } from '#libs/bus/streams.ts';
import type { Consumer, Fact } from '#libs/contracts/facts.ts';
import { attempt, type Worker } from './attempt.ts';
import type { Tasks } from './background.ts';
import type { Home } from './context.ts';

async function handle(home: Home, worker: Worker, message: JsMsg): Promise<void> {
  const fact = message.json<Fact>();
  const { site, call_id, customer_id } = fact;
  const delayMs = await attempt(home, worker, {
    site,
    call_id,
    customer_id,
    payload: fact,
    attempts: message.info.deliveryCount,
  });
  if (delayMs === undefined) message.ack();
  else message.nak(Math.max(1, delayMs));
}

/** Feeds a durable consumer's facts to its worker, and gives the function that stops it. */
export async function consume(home: Home, tasks: Tasks, consumer: Consumer, worker: Worker): Promise<() => void> {
  const durable = await home.runtime.bus.jetstream.consumers.get(consumer.stream, consumer.name);
  const messages = await durable.consume({ max_messages: consumer.concurrency, expires: 10_000 });
  const working = new Set<JsMsg>();
  const heartbeat = setInterval(() => {
    for (const message of working) message.working();
  }, ACK_WAIT_MS / 3);

  async function pump(): Promise<void> {
    let freed = (): void => {};
    for await (const message of messages) {
      working.add(message);
      tasks.track(
        handle(home, worker, message).finally(() => {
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
