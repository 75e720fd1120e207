import { hash, randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll, afterEach, expect, test } from 'vitest';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { FakeServer } from '#infra/fakes/fake-server.ts';
import { MAX_BYTES } from './archive.ts';

const audio = randomBytes(700_000);

// A Vapi whose storage misbehaves in ways that the usual fake does not.
const faulty = new FakeServer();
let cutOff = true;
let release = () => {};
faulty.app.get('/cut', (_request, reply) => {
  if (!cutOff) return reply.type('audio/wav').send(audio);
  reply.hijack().raw.writeHead(200, { 'content-length': audio.length });
  return reply.raw.write(audio.subarray(0, 100_000), () => reply.raw.destroy());
});
faulty.app.get('/held', (_request, reply) => {
  reply.hijack().raw.writeHead(200, { 'content-length': audio.length }).write(audio.subarray(0, 1000));
  release = () => reply.raw.end(audio.subarray(1000));
});
faulty.app.get('/endless', (_request, reply) => {
  const megabyte = Buffer.alloc(2 ** 20);
  return reply.send(Readable.from(Array(MAX_BYTES / 2 ** 20 + 1).fill(megabyte)));
});
faulty.app.get('/page', (_request, reply) => reply.type('text/html').send('<h1>Down for maintenance</h1>'));
faulty.app.get('/elsewhere', (_request, reply) => reply.redirect(`${world.vapi.url}/storage/elsewhere`));
await faulty.start();
afterAll(() => faulty.stop());

const world = await worldForFile({
  sites: {
    green: sampleSite('greenscape'),
    faulty: sampleSite('greenscape', { vapi: { api_url: faulty.url, api_key: undefined } }),
    brief: sampleSite('greenscape', { retention: { audio: '30d' } }),
    trial: sampleSite('greenscape', { retention: { audio: '30d', dry_run: true } }),
  },
  only: ['identity', 'recording', 'compliance', 'gateway'],
  pace: { retryDelaysMs: [20, 20] },
});
afterEach(() => world.vapi.heal());

async function endCall(site, artifact, call = world.call(site, 'reception')) {
  await call.end({ assistant: { firstMessage: 'Hello.' }, artifact: artifact(call.id) });
  return call;
}
const linked =
  (type = 'audio/wav', options = {}) =>
  (id) => ({ presignedMonoUrl: world.vapi.record(id, { type, audio }, options) });
const faultyAt = (path) => () => ({ presignedMonoUrl: faulty.url + path });

const askLink = (site, id) => world.request('GET', `${site}/calls/${id}/recording`);
async function linkOf(site, id) {
  await expect.poll(async () => (await askLink(site, id)).status).toBe(200);
  return world.api('GET', `${site}/calls/${id}/recording`);
}
const whyNone = async (site, id) => (await (await askLink(site, id)).json()).message;
const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());
function filesOf(site, id) {
  const folder = join(world.dir, 'data/recordings', site, id);
  return existsSync(folder) ? readdirSync(folder) : [];
}
async function parkedOf(site, id) {
  const find = async () =>
    (await world.api('GET', `${site}/parked`)).items.find(
      (item) => item.service === 'recording' && item.vapi_call_id === id,
    );
  await expect.poll(find).toBeDefined();
  return find();
}
const jobsOf = (id) => world.rows('select from recording.jobs where call_id = $1', [id]);

test('a recording is fetched once however often it is reported, and plays whole or by range', async () => {
  const call = world.call('green', 'reception');
  await Promise.all(Array.from({ length: 5 }, () => endCall('green', linked(), call)));
  await settle(world, 'recording');
  const link = await linkOf('green', call.id);
  expect(link).toMatchObject({ size: audio.length, sha256: hash('sha256', audio), content_type: 'audio/wav' });
  expect(world.vapi.seen.filter(({ url }) => url.includes(`/storage/${call.id}`))).toHaveLength(1);
  expect((await bytesOf(await fetch(link.url))).equals(audio)).toBe(true);

  const get = (range) => fetch(link.url, { headers: { range } });
  const part = await get('bytes=300000-300009');
  expect([part.status, part.headers.get('content-range')]).toEqual([206, 'bytes 300000-300009/700000']);
  expect(await bytesOf(part)).toEqual(audio.subarray(300_000, 300_010));
  expect(await bytesOf(await get('bytes=-5'))).toEqual(audio.subarray(-5));
  expect((await get('bytes=700000-')).status).toBe(416);
});

test('a link opens one recording at one site, and lapses', async () => {
  const [mine, other] = [await endCall('green', linked()), await endCall('green', linked())];
  const [{ url }] = [await linkOf('green', mine.id), await linkOf('green', other.id)];
  const forged = [
    url.replace(mine.id, other.id),
    url.replace('/green/', '/brief/'),
    url.replace('expires=', 'expires=9'),
    url.replace(mine.id, '%00'),
    url.split('?')[0],
  ];
  for (const address of forged) expect((await fetch(address)).status).toBe(403);
  expect((await askLink('brief', mine.id)).status).toBe(404);
  world.clock.advance(16 * 60_000);
  expect((await fetch(url)).status).toBe(403);
});

test("a lapsed link falls back to Vapi's API, whose key does not follow the redirect", async () => {
  const call = await endCall('green', linked('audio/mpeg', { lapsed: true }));
  expect(await linkOf('green', call.id)).toMatchObject({ content_type: 'audio/mpeg', size: audio.length });
  expect(filesOf('green', call.id)).toEqual(['audio.mp3']);
  const storage = world.vapi.seen.filter(({ url }) => url.startsWith(`/storage/${call.id}`));
  expect(storage.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
});

test('a call that Vapi has no audio for is skipped', async () => {
  const call = await endCall('green', () => ({ recordingUrl: 'private' }));
  await expect.poll(() => world.vapi.seen.some(({ url }) => url === `/call/${call.id}/stereo-recording`)).toBe(true);
  await expect.poll(() => jobsOf(call.id)).toEqual([]);
  expect(await whyNone('green', call.id)).toBe('This call has no recording.');
});

test('audio that is not there yet when its report comes is tried again', async () => {
  world.vapi.fail({ match: /storage|-recording/, status: 404, times: 3 });
  const call = await endCall('green', linked());
  expect(await linkOf('green', call.id)).toMatchObject({ size: audio.length });
});

test('a cut-off download is never archived, and is parked until a replay succeeds', async () => {
  const call = await endCall('faulty', faultyAt('/cut'));
  const { id, ...parked } = await parkedOf('faulty', call.id);
  expect(JSON.stringify(parked)).not.toContain(faulty.url);
  expect(await whyNone('faulty', call.id)).toMatch(/not been fetched/);
  expect(filesOf('faulty', call.id)).toEqual([]);
  expect((await world.request('POST', `faulty/parked/${id}/replay`)).status).toBe(503);
  expect((await world.request('POST', `green/parked/${id}/replay`)).status).toBe(404);

  cutOff = false;
  await world.api('POST', `faulty/parked/${id}/replay`);
  expect(await linkOf('faulty', call.id)).toMatchObject({ sha256: hash('sha256', audio) });
  expect((await world.request('POST', `faulty/parked/${id}/replay`)).status).toBe(404);
});

test.each([
  ['/endless', /over 200 MB/],
  ['/page', /not audio/],
  ['/elsewhere', /neither HTTPS nor/],
])('%s is refused, and leaves no file', async (path, why) => {
  const call = await endCall('faulty', faultyAt(path));
  expect((await parkedOf('faulty', call.id)).error).toMatch(why);
  expect(filesOf('faulty', call.id)).toEqual([]);
  expect(world.vapi.seen.map(({ url }) => url)).not.toContain('/storage/elsewhere');
});

test('audio that is declined while on its way is not kept', async () => {
  const call = await endCall('faulty', faultyAt('/held'));
  await expect.poll(() => filesOf('faulty', call.id)).toHaveLength(1);
  await call.tool('decline_recording');
  await expect.poll(() => whyNone('faulty', call.id)).toMatch(/declined/);
  release();
  await expect.poll(() => jobsOf(call.id)).toEqual([]);
  await expect.poll(() => filesOf('faulty', call.id)).toEqual([]);
  expect(await whyNone('faulty', call.id)).toMatch(/declined/);
});

test('old audio goes only where a site asks for that, and not on a dry run', async () => {
  const calls = {};
  for (const site of ['green', 'trial', 'brief']) {
    calls[site] = await endCall(site, linked());
    await linkOf(site, calls[site].id);
  }
  world.clock.advance(29 * 86_400_000);
  const recent = await endCall('brief', linked());
  await linkOf('brief', recent.id);
  world.clock.advance(2 * 86_400_000);

  await expect.poll(() => whyNone('brief', calls.brief.id)).toMatch(/retention/);
  expect(filesOf('brief', calls.brief.id)).toEqual([]);
  expect(await world.api('POST', 'trial/retention')).toMatchObject({
    dry_run: true,
    items: [{ what: 'audio', count: 1 }],
  });
  expect(await world.api('POST', 'green/retention')).toEqual({ dry_run: false, items: [] });
  const kept = [filesOf('green', calls.green.id), filesOf('trial', calls.trial.id), filesOf('brief', recent.id)];
  expect(kept).toEqual([['audio.wav'], ['audio.wav'], ['audio.wav']]);
});
