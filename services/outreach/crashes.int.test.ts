import { afterAll, expect, onTestFinished, test } from 'vitest';
import { settle } from '#eval/testing/settle.ts';
import { spawnFoyer } from '#eval/testing/spawn-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';

const ON_CALL = '+17275550109';
const twilio = await new FakeTwilio().start();
afterAll(() => twilio.stop());

// Twilio takes the text, and while `silent` never says so.
let silent = true;
twilio.app.server.prependListener('request', (request, response) => {
  if (silent && request.method === 'POST') response.end = () => response;
});

// A process of its own keeps the real time. There is no identity: a page must not wait for it.
const world = await worldForFile({
  only: ['crm', 'gateway'],
  now: new Date().toISOString(),
  sites: { green: sampleSite('greenscape', { twilio: twilio.settings() }) },
});

test('an urgent page and its escalation each go once, though outreach is killed in mid-send', async () => {
  const args = ['up', '--only', 'outreach', '--sites', world.sitesDir];
  const doomed = await spawnFoyer(args, world.dir, world.env, 'outreach');
  onTestFinished(() => doomed.stop('SIGKILL'));
  const call = world.call('green', 'reception', { from: '+17275550150' });
  expect((await call.tool('request_callback', { reason: 'A flood', urgent: true })).status).toBe('promised');
  await expect.poll(() => twilio.textsTo(ON_CALL)).toHaveLength(1);
  await doomed.stop('SIGKILL');
  expect(await world.rows('select status from outreach.texts')).toEqual([{ status: 'sending' }]);

  silent = false;
  world.clock.advance(60 * 60_000);
  await world.rows("update outreach.jobs set leased_until = '-infinity'");
  for (const _replica of [1, 2]) await world.addReplica(['outreach']);
  await settle(world, 'crm', 'outreach');
  expect(twilio.textsTo(ON_CALL)).toEqual([expect.stringContaining('New'), expect.stringContaining('Overdue')]);
  expect(await world.rows('select status from outreach.texts')).toEqual([{ status: 'sent' }, { status: 'sent' }]);
});
