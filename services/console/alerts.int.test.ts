import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test } from 'vitest';
import { FakeGoogle } from '#eval/fakes/google.ts';
import { publishFact } from '#eval/testing/publish-fact.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { alertRaised, alertResolved } from '#libs/contracts/events/shared.ts';

const MINUTE = 60_000;
const google = await new FakeGoogle().start();
google.calendar('main@example.com');
const world = await worldForFile({
  // Three quick failures raise a problem. The last two tries wait for the clock.
  pace: { retryDelaysMs: [20, 20, 10 * MINUTE, 10 * MINUTE] },
  sites: {
    green: sampleSite('greenscape'),
    synced: sampleSite('greenscape', { google: { ...google.settings(), calendar: 'main@example.com' } }),
  },
});
afterAll(() => google.stop());
afterEach(() => world.vapi.heal());

const alerts = async (site = 'green') => (await world.api('GET', `${site}/alerts`)).items;
const parkedOf = async ({ id }) =>
  (await world.api('GET', 'green/parked')).items.find((work) => work.vapi_call_id === id);
const whyNoAudio = async ({ id }) => (await (await world.request('GET', `green/calls/${id}/recording`)).json()).message;

async function after(minutes) {
  world.clock.advance(minutes * MINUTE);
  await settle(world, 'recording', 'crm', 'console');
}

async function recordedCall({ failing = true, hasAudio = true } = {}) {
  const call = world.call('green', 'reception');
  const link = hasAudio ? world.vapi.record(call.id, { type: 'audio/wav', audio: Buffer.alloc(100) }) : undefined;
  if (failing)
    world.vapi.fail({ match: new RegExp(`GET .*(storage/.*${call.id}|${call.id}/.*recording)`), status: 503 });
  await call.end({
    assistant: { firstMessage: 'Hello.' },
    artifact: link ? { presignedMonoUrl: link } : { recordingUrl: `${world.vapi.url}/gone` },
  });
  if (failing) await expect.poll(async () => (await alerts())[0]?.call_ids).toContain(call.id);
  return call;
}

async function parkedCall(options) {
  const call = await recordedCall(options);
  for (const _try of [4, 5]) await after(11);
  world.vapi.heal();
  return { call, path: `green/parked/${(await parkedOf(call)).id}` };
}

test("two downloads fail: one parks, and the other's problem stays until it mends", async () => {
  const first = await recordedCall();
  await after(11);
  const second = await recordedCall();
  expect(await alerts()).toMatchObject([
    {
      count: 2,
      message: expect.stringMatching(/^Fetching a call's recording keeps failing/),
      detail: expect.stringContaining('503'),
    },
  ]);
  await after(11);
  expect(await parkedOf(first)).toMatchObject({ task: "Fetching a call's recording" });
  await expect.poll(alerts).toMatchObject([{ count: 1, call_ids: [second.id] }]);
  world.vapi.heal();
  await after(11);
  await expect.poll(alerts).toEqual([]);
});

test('a recording that Vapi has lost, that was given up, or whose file is gone, says so', async () => {
  const lost = await parkedCall({ hasAudio: false });
  expect(await world.api('POST', `${lost.path}/replay`, {})).toEqual({
    note: expect.stringContaining('no longer has'),
  });

  const dropped = await parkedCall();
  await world.api('DELETE', dropped.path);
  expect(await whyNoAudio(dropped.call)).toContain('given up');

  const deleted = await recordedCall({ failing: false });
  await after(0);
  rmSync(join(world.dir, 'data/recordings/green', deleted.id), { recursive: true });
  expect(await whyNoAudio(deleted)).toContain('file is gone');
  await expect
    .poll(alerts)
    .toMatchObject([{ kind: 'recording_unreadable', message: expect.not.stringContaining(world.dir) }]);
  await world.api('DELETE', `green/alerts/${(await alerts())[0].id}`);
});

test("an overdue callback's problem clears when it is closed", async () => {
  await world
    .call('green', 'reception', { from: '+17275550150' })
    .tool('request_callback', { reason: 'A leak', urgent: true });
  await after(16);
  await expect.poll(alerts).toMatchObject([{ message: expect.stringContaining('Overdue') }]);
  await world.api('POST', `green/callbacks/${(await world.api('GET', 'green/callbacks')).items[0].id}/close`, {});
  await expect.poll(alerts).toEqual([]);
});

test("a stale calendar's problem clears when Google is back", async () => {
  google.fail({ status: 503 });
  await after(6);
  await expect.poll(() => alerts('synced')).toMatchObject([{ kind: 'calendar_unreadable' }]);
  google.heal();
  await expect.poll(() => alerts('synced')).toEqual([]);
});

test('a problem that is resolved before its raising arrives stays resolved, and can be raised again', async () => {
  const problem = { service: 'crm', kind: 'test', step: 'test', message: 'It broke.' };
  await publishFact(world, 'green', alertResolved, { ...problem, stamp: 2 });
  await after(0);
  await publishFact(world, 'green', alertRaised, { ...problem, stamp: 1 });
  await after(0);
  expect(await alerts()).toEqual([]);
  await publishFact(world, 'green', alertRaised, { ...problem, stamp: 3 });
  await expect.poll(alerts).toMatchObject([{ count: 1 }]);
});
