import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const world = await worldForFile({ sites: { greenscape: sampleSite('greenscape') } });
const greetingAt = async (site) => (await world.call(site, 'reception').answer()).assistant.firstMessage;
const refusal = () => world.events.findLast(({ data }) => data.step === 'site file')?.data.detail;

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
  await expect.poll(refusal).toMatch(/site\.yaml: timezone: /);
  expect(await greetingAt('greenscape')).toBe(before);
});

test.each([
  [{ service_area: { zips: [33700] } }, 'no ZIP code 33700'],
  [{ knowledge: 'missing.md' }, 'missing.md'],
  [{ crews: [{ name: 'North', calendar: 'north@example.com' }] }, 'A crew has a `calendar`'],
])('so does a file that points to what is not there: %j', async (reception, problem) => {
  const site = sampleSite('greenscape', { name: 'RedScape' });
  world.writeSite('greenscape', { ...site, reception: { ...site.reception, ...reception } });
  await expect.poll(refusal).toContain(problem);
  expect(await greetingAt('greenscape')).not.toContain('RedScape');
});

test('a site can be added and removed', async () => {
  world.writeSite('second', sampleSite('greenscape', { name: 'Second' }));
  await expect.poll(() => greetingAt('second')).toContain('Second');
  rmSync(join(world.sitesDir, 'second'), { recursive: true });
  await expect.poll(() => greetingAt('second').catch(String)).toContain('404');
});

test('at a restart, a broken site serves its last good version with its edits, and stops no other', async () => {
  const sites = { yaml: 'name: [', key: 'nmae: Acme', empty: '' };
  for (const id of Object.keys(sites)) world.writeSite(id, sampleSite('greenscape', { name: `Good ${id}` }));
  for (const id of Object.keys(sites)) await expect.poll(() => greetingAt(id)).toContain(`Good ${id}`);
  await world.api('PATCH', 'key/settings', { reception: { assistant_name: 'Odile' } });
  await world.foyer.stop();
  for (const [id, text] of Object.entries(sites)) writeFileSync(join(world.sitesDir, id, 'site.yaml'), text);
  rmSync(join(world.sitesDir, 'yaml/knowledge.md'));
  world.writeSite('never-good', { name: 'Never' });
  world.writeSite('greenscape', sampleSite('greenscape'));
  await world.restart();

  for (const id of Object.keys(sites)) expect(await greetingAt(id)).toContain(`Good ${id}`);
  expect([await greetingAt('key'), await greetingAt('greenscape')]).toEqual(
    ['Odile', 'GreenScape'].map((word) => expect.stringContaining(word)),
  );
  expect((await world.api('GET', 'yaml/settings')).reception.documents[0].text).toContain('Irrigation');
  expect(world.logLines.join()).toMatch(/not served.*never-good.site\.yaml: timezone/);

  const problems = async () => (await world.api('GET', 'key/alerts')).items.map(({ kind }) => kind);
  await expect.poll(problems).toContain('site_file_refused');
  world.writeSite('key', sampleSite('greenscape'));
  await expect.poll(problems).not.toContain('site_file_refused');
});
