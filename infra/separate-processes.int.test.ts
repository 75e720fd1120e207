import { expect, onTestFinished, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { spawnFoyer } from '#eval/testing/spawn-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { prepareRoles } from '#libs/db/roles.ts';

// This process is the gateway. Other processes cannot share a test's clock, so it shows the real time.
const sites = { greenscape: sampleSite('greenscape'), office: sampleSite('office') };
const world = await worldForFile({ sites, only: ['gateway'], now: new Date().toISOString() });

test('a call works with every service in its own process, knowing only its own database role', async () => {
  const roles = await prepareRoles(world.env.DATABASE_URL);
  const start = async (service) => {
    const env = { NATS_URL: world.env.NATS_URL, DATABASE_URL: roles[service] };
    const { stop } = await spawnFoyer(['up', '--only', service], world.dir, env);
    onTestFinished(() => stop());
  };
  await Promise.all(SERVICE_NAMES.filter((name) => name !== 'gateway').map(start));
  const { items } = JSON.parse((await runFoyer(['status', '--json'], { world })).stdout);
  expect(items).toEqual(SERVICE_NAMES.map((service) => ({ service, replicas: 1, backlog: 0 })));

  const call = world.call('greenscape', 'reception', { from: '+17275550142' });
  await call.answer();
  await call.tool('create_client', { full_name: 'Dana Reyes' });
  const { slots } = await call.tool('check_availability', { when: 'next week', service: 'Design call' });
  const { appointment_id } = await call.tool('book_event', { slot_id: slots[0].slot_id });
  expect((await call.tool('update_event', { appointment_id, slot_id: slots[1].slot_id })).status).toBe('rescheduled');
  expect((await call.tool('delete_event', { appointment_id })).status).toBe('cancelled');
  await call.end();
  for (const list of ['calls', 'consents']) {
    await expect
      .poll(async () => (await world.api('GET', `greenscape/${list}`)).items)
      .toMatchObject([{ vapi_call_id: call.id }]);
  }

  await world.api('POST', 'office/passes', { kind: 'name', value: 'Katie Marshall' });
  const visit = world.call('office', 'door', { from: '+17275550111' });
  await visit.answer();
  expect((await visit.tool('verify_identity', { utterance: 'Katie Marshall' })).status).toBe('granted');
  expect(visit.commands).toMatchObject([{ type: 'send-transport-message' }]);
});
