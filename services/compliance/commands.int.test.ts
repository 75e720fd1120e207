import { expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { tracesOf } from '#eval/testing/traces.ts';
import { siteFile } from '#libs/config/site.ts';

const office = sampleSite('office', { retention: { transcripts: '1y', door_log: '6mo' } });
const world = await worldForFile({
  sites: { green: sampleSite('greenscape'), office },
  pace: { retryDelaysMs: [], longestPollMs: 3_600_000 },
});
const foyer = (...args) => runFoyer(args, { world });

test('"6m" is not taken as a retention period', () => {
  const { error } = siteFile.safeParse({ ...office, files: undefined, retention: { audio: '6m' } });
  expect(error.issues).toContainEqual(expect.objectContaining({ path: ['retention', 'audio'] }));
});

test('foyer retention counts on a dry run, and then deletes', async () => {
  const call = world.call('office', 'door', { from: '+17275550111' });
  await call.answer();
  await call.tool('verify_identity', { utterance: 'This is Dana Zqxold', name: 'Dana Zqxold' });
  call.callerSays('Dana Zqxold');
  await call.end();
  await expect.poll(() => tracesOf(world, ['zqxold'])).toEqual(['crm.transcripts', 'door.visits']);
  world.clock.advance(400 * 86_400_000);

  const { stdout } = await foyer('retention', '--site', 'office', '--dry-run');
  expect(stdout).toMatch(/^transcripts: would delete 1 .*\ndoor_log: would delete 1 /);
  expect(await tracesOf(world, ['zqxold'])).toHaveLength(2);
  await foyer('retention', '--site', 'office');
  expect(await tracesOf(world, ['zqxold'])).toEqual([]);
  expect((await world.api('GET', 'office/consents')).items).toHaveLength(1);
});

test('foyer customers lists, declines and accepts requests, and undoes a change in the history', async () => {
  const { id, phone } = await world.api('POST', 'green/customers', { name: 'Ann Lee', phone: '+18135550161' });
  for (const full_name of ['Ann Grey', 'Ann Black'])
    await world.call('green', 'reception', { from: phone }).tool('update_client', { full_name });
  const customers = async (...args) => (await foyer('customers', ...args, '--site', 'green')).stdout;
  const idOn = (table, words) =>
    table
      .split('\n')
      .find((line) => line.includes(words))
      .split(' ')[0];

  const requests = await customers('requests');
  expect(await customers('decline', idOn(requests, 'Ann Black'))).toBe('declined: Change their name to Ann Black\n');
  expect(await customers('accept', idOn(requests, 'Ann Grey'))).toBe('accepted: Change their name to Ann Grey\n');
  expect(await world.api('GET', `green/customers/${id}`)).toMatchObject({ name: 'Ann Grey' });
  expect(await customers('undo', id, idOn(await customers('history', id), 'changed'))).toMatch(/^Ann Lee /);
});

test('foyer events lists, replays and drops parked work', async () => {
  world.vapi.fail({ match: /GET \/call\//, status: 503 });
  const calls = [world.call('green', 'reception'), world.call('green', 'reception')];
  for (const call of calls) await call.end();
  await expect.poll(async () => (await world.api('GET', 'green/parked')).items).toHaveLength(2);
  const [first, second] = JSON.parse((await foyer('events', 'parked', '--json')).stdout).items;
  expect(first).toMatchObject({ site: 'green', worker: 'compliance-reports', error: expect.stringMatching(/503/) });
  expect(await foyer('events', 'replay')).toMatchObject({ status: 1, stdout: expect.stringMatching(/stays parked/) });

  world.vapi.heal();
  await foyer('events', 'drop', second.id);
  expect(await foyer('events', 'replay')).toMatchObject({ status: 0 });
  expect((await world.api('GET', 'green/consents')).items).toMatchObject([{ vapi_call_id: first.vapi_call_id }]);
  expect((await world.api('GET', 'green/parked')).items).toEqual([]);
});

test('parked work belongs to the site and service of its subject, whatever its body says', async () => {
  const work = { site: 'office', service: 'compliance', worker: 'sweep', error: 'No.', at: world.clock.now() };
  const payload = { call_ids: [], phones: [] };
  const { seq } = await world.bus.jetstream.publish('parked.green.crm', JSON.stringify({ ...work, payload }));
  expect((await world.api('GET', 'green/parked')).items).toMatchObject([{ service: 'crm' }]);
  await expect(world.api('POST', `green/parked/${seq}/replay`)).rejects.toThrow('crm has no worker named sweep');
  await world.api('DELETE', `green/parked/${seq}`);
});

test('foyer events tail prints facts as they happen', async () => {
  let stdout = '';
  foyer('events', 'tail', '--site', 'green', '--count', '1').then((ran) => {
    stdout = ran.stdout || ran.stderr;
  });
  const afterACall = () =>
    world
      .call('green', 'reception')
      .answer()
      .then(() => stdout);
  await expect.poll(afterACall).toMatch(/green {2}\w+\.\w+/);
});
