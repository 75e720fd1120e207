import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const world = await worldForFile({ sites: { greenscape: sampleSite('greenscape') } });
const greetingAt = async (site) => (await world.call(site, 'reception').answer()).assistant.firstMessage;

test('a changed site is served without dropping the call in progress', async () => {
  const call = world.call('greenscape', 'reception', { from: '+17275550142' });
  await call.answer();
  await call.tool('create_client', { full_name: 'Dana Reyes' });
  world.writeSite('greenscape', sampleSite('greenscape', { name: 'BlueScape' }));
  await expect.poll(() => greetingAt('greenscape')).toContain('BlueScape');
  expect((await call.tool('event_lookup')).status).toBe('none');
});

test('a broken file leaves the old one serving, and says why', async () => {
  const before = await greetingAt('greenscape');
  world.writeSite('greenscape', sampleSite('greenscape', { name: 'RedScape', timezone: 'Nowhere' }));
  await expect
    .poll(() => world.events.find(({ data }) => data.step === 'site file')?.data.message)
    .toMatch(/site\.yaml: timezone: /);
  expect(await greetingAt('greenscape')).toBe(before);
});

test.each([
  [{ service_area: { zips: [33700] } }, 'no ZIP code 33700'],
  [{ knowledge: 'missing.md' }, 'missing.md'],
  [{ crews: [{ name: 'North', calendar: 'north@example.com' }] }, 'A crew has a `calendar`'],
])('so does a file that points to what is not there: %j', async (reception, problem) => {
  const site = sampleSite('greenscape', { name: 'RedScape' });
  world.writeSite('greenscape', { ...site, reception: { ...site.reception, ...reception } });
  await expect
    .poll(() => world.events.findLast(({ data }) => data.step === 'site file').data.message)
    .toContain(problem);
  expect(await greetingAt('greenscape')).not.toContain('RedScape');
});

test('a site can be added and removed', async () => {
  world.writeSite('second', sampleSite('greenscape', { name: 'Second' }));
  await expect.poll(() => greetingAt('second')).toContain('Second');
  rmSync(join(world.sitesDir, 'second'), { recursive: true });
  await expect.poll(() => greetingAt('second').catch(String)).toContain('404');
});
