import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { settle } from '#eval/testing/settle.ts';
import { spawnFoyer } from '#eval/testing/spawn-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { tracesOf } from '#eval/testing/traces.ts';
import { ask } from '#libs/bus/requests.ts';
import { eraseSomeone } from '#libs/contracts/compliance.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';

const world = await worldForFile({
  sites: {
    green: sampleSite('greenscape'),
    keyless: sampleSite('greenscape', { vapi: { api_key: undefined } }),
  },
  only: SERVICE_NAMES.filter((name) => name !== 'compliance'),
});
let compliance = await world.addReplica(['compliance']);

const stored = (site, { id }) =>
  expect.poll(async () => (await world.request('GET', `${site}/calls/${id}`)).status).toBe(200);
const latest = async () => (await world.api('GET', 'green/erasures')).items[0];
const consentsOf = async ({ id }) => (await world.api('GET', `green/consents?vapi_call_id=${id}`)).items;
const foyer = (...args) => runFoyer([...args, '--site', 'green'], { world });

function report(call, words) {
  call.callerSays(words);
  const presignedMonoUrl = world.vapi.record(call.id, { type: 'audio/wav', audio: Buffer.from(words) });
  return call.end({ assistant: { firstMessage: 'Hello.' }, artifact: { presignedMonoUrl } });
}
async function strangerCalls(from, words, site = 'green') {
  const call = world.call(site, 'reception', { from });
  await report(call, words);
  await stored(site, call);
  return call;
}

test('a stranger is exported and erased by number; their late report is dropped, and their new call is not', async () => {
  const from = '+17275550121';
  const late = world.call('green', 'reception', { from });
  const call = await strangerCalls(from, 'zqxfirst');
  await strangerCalls(from, 'zqxothersite', 'keyless');
  await expect.poll(async () => (await world.request('GET', `green/calls/${call.id}/recording`)).status).toBe(200);
  const exported = await foyer('customers', 'export', '--phone', '(727) 555-0121', '--audio', 'audio');
  expect(JSON.parse(exported.stdout).calls).toMatchObject([{ vapi_call_id: call.id }]);
  expect(readFileSync(join(world.dir, 'audio', `${call.id}.wav`), 'utf8')).toBe('zqxfirst');

  const erased = await foyer('customers', 'erase', '--phone', '(727) 555-0121');
  expect(erased).toMatchObject({ status: 0, stdout: expect.stringMatching(/^done.*calls: 1/s) });
  expect(await world.api('POST', 'green/erasures', { phone: from })).toMatchObject({ status: 'already_anonymized' });
  expect(await tracesOf(world, ['zqxothersite'])).toContain('crm.transcripts');

  await report(late, 'zqxlate');
  await expect.poll(() => world.vapi.calls.has(late.id)).toBe(false);
  await expect.poll(() => tracesOf(world, ['zqxfirst', 'zqxlate'])).toEqual([]);
  expect(await consentsOf(late)).toHaveLength(1);

  world.clock.advance(1000);
  const fresh = await strangerCalls(from, 'Hello again');
  await expect.poll(() => consentsOf(fresh)).toHaveLength(1);
  expect(world.vapi.calls.has(fresh.id)).toBe(true);
});

test('with no Vapi key, an erasure names the calls that are left there', async () => {
  const { id } = await strangerCalls('+17275550122', 'Hello', 'keyless');
  const erasure = await world.api('POST', 'keyless/erasures', { phone: '+17275550122' });
  expect(erasure).toMatchObject({ status: 'done', left_at_vapi: [id] });
  expect((await world.request('GET', `green/erasures/${erasure.id}`)).status).toBe(404);
});

test.each([
  ['customers/nobody/erase', undefined, 404],
  ['erasures', { phone: '12' }, 400],
  ['erasures', {}, 400],
])('POST %s with %j is refused', async (path, body, status) => {
  expect((await world.request('POST', `green/${path}`, body)).status).toBe(status);
});

/** Holds up recording's consumer between its look at the tombstones and its write. */
async function stallRecording(from, words) {
  const blocker = await world.database.connect();
  await blocker.query('begin; lock table recording.recordings in exclusive mode');
  const call = await strangerCalls(from, words);
  const waiters = "select from pg_locks where not granted and relation = 'recording.recordings'::regclass";
  await expect.poll(() => world.rows(waiters)).not.toEqual([]);
  return { call, release: () => blocker.query('commit').then(() => blocker.release()) };
}

test('an erasure waits out a consumer that read the tombstones just before they were written', async () => {
  const { call, release } = await stallRecording('+17275550123', 'zqxracing');
  const erasing = world.api('POST', 'green/erasures', { phone: '+17275550123' });
  await expect.poll(() => tracesOf(world, ['zqxracing'])).not.toContain('stream reports');
  expect(await latest()).toMatchObject({
    status: 'running',
    waiting_for: expect.arrayContaining(['tombstones', 'crm']),
  });

  await release();
  await expect.poll(() => tracesOf(world, ['zqxracing'])).toContain('store');
  world.clock.advance(60_000);
  await erasing;
  await expect.poll(latest).toMatchObject({ status: 'done' });
  expect(await tracesOf(world, ['zqxracing'])).toEqual([]);
  expect(await consentsOf(call)).toHaveLength(1);
});

test('what a live call writes after its erasure is swept up', async () => {
  const call = world.call('green', 'reception', { from: '+17275550124' });
  await call.answer();
  await call.tool('create_client', { full_name: 'Ann Lee' });
  expect(await world.api('POST', 'green/erasures', { phone: '+17275550124' })).toMatchObject({
    counts: { customers: 1 },
  });
  await call.tool('note_question', { question: 'zqxlive' });
  expect(await tracesOf(world, ['zqxlive'])).not.toEqual([]);
  world.clock.advance(5 * 60_000);
  await expect.poll(() => tracesOf(world, ['zqxlive'])).toEqual([]);
});

test('a callback or a message that is asked for after the erasure reaches the team, and stays', async () => {
  const phone = '+17275550126';
  const call = world.call('green', 'reception', { from: phone });
  await call.answer();
  await call.tool('request_callback', { reason: 'zqxbefore' });
  await world.api('POST', 'green/erasures', { phone });
  expect(await call.tool('request_callback', { reason: 'zqxafter' })).toMatchObject({ status: 'promised' });
  await call.tool('take_message', { message: 'zqxafter too' });
  await report(call, 'zqxspoken');
  await expect.poll(() => world.vapi.calls.has(call.id)).toBe(false);
  world.clock.advance(5 * 60_000);
  await settle(world);
  expect(await tracesOf(world, ['zqxbefore', 'zqxspoken'])).toEqual([]);
  const { items } = await world.api('GET', 'green/inbox');
  expect(items.filter((item) => item.phone === phone)).toMatchObject([{ kind: 'callback' }, { kind: 'message' }]);
  const notices = world.events.filter(({ type, data }) => type === 'notice.raised' && data.text.includes('zqxafter'));
  const erasedCalls = (await world.rows('select key from identity.tombstones')).map(({ key }) => key);
  expect(notices.map(({ call_id }) => erasedCalls.includes(call_id))).toEqual([false, false]);

  await world.api('POST', 'green/erasures', { phone });
  expect(await tracesOf(world, ['zqxafter'])).toEqual([]);
});

test('an erasure is not done until Vapi confirms, and goes on after kill -9', async () => {
  const call = await strangerCalls('+17275550125', 'zqxcrash');
  await expect.poll(() => consentsOf(call)).toHaveLength(1);
  await compliance.stop();
  // The process of its own keeps the real time.
  world.clock.set(new Date());
  const child = await spawnFoyer(['up', '--only', 'compliance', '--sites', world.sitesDir], world.dir, world.env);
  onTestFinished(() => child.stop('SIGKILL'));

  world.vapi.fail({ match: /^DELETE/, status: 503 });
  ask(world.bus, eraseSomeone, { phone: '+17275550125' }, { site: 'green' }).catch(() => {});
  await expect.poll(latest).toMatchObject({ status: 'running', waiting_for: ['vapi'] });
  await child.stop('SIGKILL');

  world.vapi.heal();
  world.clock.advance(60_000);
  await world.rows("update compliance.jobs set leased_until = '-infinity'");
  compliance = await world.addReplica(['compliance']);
  await expect.poll(latest).toMatchObject({ status: 'done', counts: { calls: 1, vapi_calls: 1 } });
  expect(await tracesOf(world, ['zqxcrash', '7275550125'])).toEqual(['compliance.consents']);
});
