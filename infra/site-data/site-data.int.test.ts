import { existsSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { park } from '#libs/bus/publish.ts';
import { StoredMessages } from '#libs/bus/stored.ts';
import { tablesWithSite } from '#libs/db/site-tables.ts';

// One story, told in order.
const both = sampleSite('greenscape', { door: sampleSite('office').door });
const world = await worldForFile({ sites: { green: both, other: both } });
const foyer = (...args) => runFoyer(args, { world });
const LISTS = ['customers', 'calls', 'appointments', 'callbacks', 'consents', 'door', 'settings'];
const answersOf = (site) => Promise.all(LISTS.map((list) => world.api('GET', `${site}/${list}`)));
const served = (site) => expect.poll(async () => (await world.request('GET', `${site}/door`)).status).toBe(200);
const post = (path, token, body) =>
  fetch(`${world.url}/api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
async function tablesHolding(site) {
  const selects = (await tablesWithSite(world.database)).map(
    ({ name }) => `select '${name}' as name from ${name} where site = $1`,
  );
  return (await world.rows(selects.join(' union '), [site])).map(({ name }) => name);
}

await world.rows("create table crm.added_later (site text primary key); insert into crm.added_later values ('green')");
const calls = {};
for (const site of ['green', 'other']) {
  const call = world.call(site, 'reception', { from: '+17275550142' });
  await call.answer();
  await call.tool('create_client', { full_name: 'Dana Reyes' });
  const { slots } = await call.tool('check_availability', { when: 'next week', service: 'Design call' });
  await call.tool('book_event', { slot_id: slots[0].slot_id });
  await call.tool('request_callback', { reason: 'A bill' });
  await call.end({
    artifact: { presignedMonoUrl: world.vapi.record(call.id, { type: 'audio/wav', audio: Buffer.from(site) }) },
  });
  await world.api('PATCH', `${site}/settings`, { reception: { assistant_name: 'Rosa' } });
  calls[site] = call.id;
}
const { token } = await (await post('tokens', world.adminToken, { name: 'green only', sites: ['green'] })).json();
let before;
let others;

test('a renamed folder is noticed, and the command brings its data along', async () => {
  await settle(world);
  await park(world.bus, {
    site: 'green',
    service: 'crm',
    worker: 'a',
    error: 'Down',
    at: new Date().toISOString(),
    payload: {},
  });
  [before, others] = await Promise.all([answersOf('green'), answersOf('other')]);
  expect(before.slice(0, 5).map(({ items }) => items.length)).toEqual([1, 1, 1, 1, 1]);

  renameSync(join(world.sitesDir, 'green'), join(world.sitesDir, 'gardens'));
  await served('gardens');
  const problems = async (site) => JSON.stringify(await world.api('GET', `${site}/alerts`));
  await expect.poll(() => problems('gardens')).toMatch('foyer site rename');
  expect(await problems('other')).not.toMatch('foyer site rename');
  expect((await foyer('status')).stdout).toMatch('foyer site rename green');

  expect(await foyer('site', 'rename', 'green', 'gardens')).toMatchObject({ status: 0, stderr: '' });
  await served('gardens');
  expect(await answersOf('gardens')).toEqual(before);
  expect(await tablesHolding('green')).toEqual([]);
  expect((await world.api('GET', 'gardens/parked')).items).toHaveLength(1);
  await expect.poll(() => problems('gardens')).not.toMatch('foyer site rename');
});

test('the command renames the folder too, and keeps audio, edits and access', async () => {
  expect(await foyer('site', 'rename', 'gardens', 'lawns')).toMatchObject({ status: 0, stderr: '' });
  await served('lawns');
  expect(readdirSync(world.sitesDir)).toEqual(['lawns', 'other']);
  expect(await answersOf('lawns')).toEqual(before);
  expect(world.foyer.runtime.sites.get('lawns').reception.assistant_name).toBe('Rosa');
  const { url } = await world.api('GET', `lawns/calls/${calls.green}/recording`);
  expect(await (await fetch(url)).text()).toBe('green');
  expect((await post('sites/lawns/customers', token)).status).toBe(200);
  await expect(world.rows('delete from compliance.consents')).rejects.toThrow('append-only');
});

test.each([
  [['rename', 'lawns', 'other'], 'exists'],
  [['rename', 'nobody', 'new'], 'no site named nobody'],
  [['rename', 'lawns', '../up'], 'only letters'],
  [['delete', 'nobody', '--yes'], 'no site named nobody'],
  [['delete', 'lawns'], 'Add --yes'],
])('foyer site %j is refused', async (args, reason) => {
  expect(await foyer('site', ...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
});

test('deleting a site leaves nothing of it, and all of the other', async () => {
  expect(await tablesHolding('lawns')).toContain('crm.added_later');
  await settle(world);
  expect(await foyer('site', 'delete', 'lawns', '--yes')).toMatchObject({ status: 0, stderr: '' });
  expect(await tablesHolding('lawns')).toEqual([]);
  expect(existsSync(join(world.dir, 'data/recordings/green', calls.green))).toBe(false);
  expect((await (await StoredMessages.open(world.bus)).readAll('lawns.>').next()).done).toBe(true);
  expect((await post('sites', token)).status).toBe(401);
  expect(await answersOf('other')).toEqual(others);

  world.writeSite('lawns', both);
  await served('lawns');
  expect(world.foyer.runtime.sites.get('lawns').reception.assistant_name).toBe('Sophie');
});
