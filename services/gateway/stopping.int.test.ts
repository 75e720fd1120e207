import { expect, test } from 'vitest';
import { sampleSite, worldForTest } from '#eval/testing/start-world.ts';

test('a stop answers the request in flight, and then ends though its client keeps the connection', async () => {
  const world = await worldForTest({ sites: { greenscape: sampleSite('greenscape') }, only: ['gateway'] });
  const requests = world.bus.nats.subscribe('rpc.calendar.event_lookup')[Symbol.asyncIterator]();
  await world.bus.nats.flush();
  const result = world.call('greenscape', 'reception').tool('event_lookup');
  const { value: request } = await requests.next();

  let stopped = false;
  world.foyer.stop().then(() => {
    stopped = true;
  });
  await expect.poll(() => fetch(`${world.url}/nothing`).then(({ status }) => status, String)).not.toBe(404);
  request.respond(JSON.stringify({ data: { status: 'none', instruction: '' } }));
  expect((await result).status).toBe('none');
  await expect.poll(() => stopped).toBe(true);
});
