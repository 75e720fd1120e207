import { AckPolicy, jetstreamManager } from '@nats-io/jetstream';
import { expect, onTestFinished, test } from 'vitest';
import { drained } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { composeFact, publish } from '#libs/bus/publish.ts';
import { ask } from '#libs/bus/requests.ts';
import { defineConsumer, defineFact } from '#libs/contracts/facts.ts';
import { nothing } from '#libs/contracts/fields.ts';
import { replayIn } from '#libs/contracts/parked.ts';
import { defineRpc } from '#libs/contracts/requests.ts';
import { RetryLater } from './attempt.ts';
import { Service } from './service.ts';

const world = await worldForFile({
  sites: { a: sampleSite('office') },
  only: ['gateway'],
  pace: { retryDelaysMs: [10, 600_000] },
});
const { consumers } = await jetstreamManager(world.bus.nats);
const noted = defineFact('thing.noted', { summary: '', publishers: ['notifier'], data: nothing });
const note = (id) => composeFact(noted, { site: 'a', id, at: new Date(), data: {} });

async function replica(wire) {
  const service = new Service('notifier', world.foyer.runtime);
  await service.start(wire);
  await world.foyer.runtime.bus.nats.flush();
  onTestFinished(() => service.stop());
}

/** Gives a function that waits until the consumer has finished every message. */
async function consuming(purpose, handler) {
  const consumer = defineConsumer('notifier', purpose, [noted]);
  const settings = { durable_name: consumer.name, ack_policy: AckPolicy.Explicit, deliver_policy: 'new' };
  await consumers.add('events', settings);
  await replica((service) => service.consume(consumer, handler));
  return () => drained(world.bus, consumer.name);
}

test('a body that is not the fact that its subject names is dropped', async () => {
  const handled = [];
  const finished = await consuming('strict', async (_context, { id }) => handled.push(id));
  await publish(world.bus, { ...note('misplaced'), subject: 'events.a.other.raised.1' });
  await world.bus.jetstream.publish(note('garbled').subject, 'null');
  await publish(world.bus, note('real'));
  await finished();
  expect(handled).toEqual(['real']);
});

test('a fact that is put off waits as long as it asks, and is not parked for that', async () => {
  const tries = [];
  const finished = await consuming('patient', async () => {
    tries.push(performance.now());
    if (tries.length <= 3) throw new RetryLater(100.0000001);
  });
  await publish(world.bus, note('later'));
  await finished();
  expect(tries).toHaveLength(4);
  expect(tries[3] - tries[0]).toBeGreaterThan(290);
});

test('a stored message that JetStream delivers to a request subject is not served', async () => {
  const rpc = defineRpc('notifier', 'act', { summary: '', callers: [], request: nothing, reply: nothing });
  const actors = [];
  await replica((service) => service.handle(rpc, async ({ actor }) => void actors.push(actor)));
  const settings = { durable_name: 'stray', ack_policy: AckPolicy.Explicit, filter_subject: 'events.a.stray.raised.*' };
  await consumers.add('events', settings);
  const envelope = { site: 'a', actor: 'stream', deadline: Date.now() + 600_000, data: {} };
  await world.bus.jetstream.publish('events.a.stray.raised.1', JSON.stringify(envelope));
  world.bus.nats.publish('$JS.API.CONSUMER.MSG.NEXT.events.stray', '1', { reply: rpc.subject });
  await expect.poll(async () => (await consumers.info('events', 'stray')).num_ack_pending).toBe(1);
  await ask(world.bus, rpc, {}, { site: 'a', actor: 'asker' });
  expect(actors).toEqual(['asker']);
});

test('a replica with no workers takes no replays', async () => {
  await replica(() => {});
  const replay = ask(world.bus, replayIn('notifier'), { worker: 'any', payload: {} }, { site: 'a' });
  await expect(replay).rejects.toThrow('not running');
});
