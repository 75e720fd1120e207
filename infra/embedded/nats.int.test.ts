import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { expect, onTestFinished, test } from 'vitest';
import { connectBus } from '#libs/bus/connection.ts';
import { startNats } from './nats.ts';

test('after a redelivery and a restart of NATS, a consumer is left with exactly its unfinished work', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'foyer-nats-'));
  const { url, process: server } = await startNats(dir, 'password');
  onTestFinished(() => server.stop().then(() => rmSync(dir, { recursive: true })));
  const before = await connectBus(url, 'before');
  const { streams, consumers } = await jetstreamManager(before.nats);
  await streams.add({ name: 'work', subjects: ['work.>'], retention: 'interest' });
  await consumers.add('work', { durable_name: 'worker', ack_policy: 'explicit' });
  const worker = await before.jetstream.consumers.get('work', 'worker');
  const take = (name) => before.jetstream.publish(`work.${name}`).then(() => worker.next());

  // The order of acknowledgements that NATS 2.9 records wrongly.
  await (await take('first')).ackAck();
  const [early, unfinished, ...late] = [await take('a'), await take('unfinished'), await take('b'), await take('c')];
  unfinished.nak();
  expect((await worker.next()).subject).toBe('work.unfinished');
  for (const message of [early, ...late]) await message.ackAck();
  await before.nats.close();
  await server.stop();
  await server.start();

  const after = await connectBus(url, 'after');
  onTestFinished(() => after.nats.close());
  const { num_pending, num_ack_pending } = await (await jetstreamManager(after.nats)).consumers.info('work', 'worker');
  expect(num_pending + num_ack_pending).toBe(1);
});
