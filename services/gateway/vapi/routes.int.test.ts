import { createHmac } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { credentialsOf } from './credentials.ts';

// Only the gateway runs, so every service is down unless a test answers for it.
const office = sampleSite('office', { reception: {}, door: { previous_secret: 'the-old-secret' } });
const world = await worldForFile({ sites: { greenscape: sampleSite('greenscape'), office }, only: ['gateway'] });

const secret = world.secret('greenscape', 'reception');
const bearer = (token) => ({ authorization: `Bearer ${token}` });
const ignored = (id = 'call-1') => JSON.stringify({ message: { type: 'speech-update', call: { id } } });
const post = (path, headers, body = ignored()) => fetch(`${world.url}/vapi/${path}`, { method: 'POST', headers, body });
const statusOf = async (...request) => (await post(...request)).status;

function signed(key, body, timestamp = Date.now(), algorithm = 'sha256', encoding = 'hex') {
  const signature = createHmac(algorithm, key).update(`${timestamp}.${body}`).digest(encoding);
  return { 'x-signature': signature, 'x-timestamp': String(timestamp) };
}

function standIn(subject, callback) {
  const subscription = world.bus.nats.subscribe(subject, { callback: (_error, message) => callback(message) });
  onTestFinished(() => subscription.drain());
  return world.bus.nats.flush();
}

describe('credentials', () => {
  const report = 'greenscape/reception/report';

  test('a secret works as a bearer token, a header or a signature, and an empty header beside it is ignored', async () => {
    const seconds = Math.floor(Date.now() / 1000);
    for (const headers of [
      bearer(secret),
      { authorization: secret },
      { 'x-vapi-secret': secret },
      { ...signed(secret, ignored()), 'x-vapi-secret': '' },
      signed(secret, ignored(), seconds, 'sha512', 'base64'),
    ]) {
      expect(await statusOf(report, headers)).toBe(200);
    }
  });

  test('a stale, future or mismatched signature is refused', async () => {
    for (const minutes of [-6, 6])
      expect(await statusOf(report, signed(secret, ignored(), Date.now() + minutes * 60_000))).toBe(401);
    expect(await statusOf(report, signed(secret, ignored()), `${ignored()} `)).toBe(401);
  });

  test("one line's or site's secret opens no other, and the old one works during a rotation", async () => {
    expect(await statusOf('office/reception/report', bearer(secret))).toBe(401);
    expect(await statusOf('office/reception/report', bearer(world.secret('office', 'door')))).toBe(401);
    expect(await statusOf('office/door/report', bearer('the-old-secret'))).toBe(200);
  });

  test('a bad credential is refused before the body is parsed', async () => {
    expect(await statusOf(report, {}, '{')).toBe(401);
    expect(await statusOf(report, signed('wrong', '{'), '{')).toBe(401);
    expect(await statusOf(report, bearer(secret), '{')).toBe(400);
  });

  test('a call token serves its own call and line only, and never answer', async () => {
    const token = bearer(credentialsOf(world.foyer.runtime.sites.require('office'), 'reception').tokenFor('call-1'));
    expect(await statusOf('office/reception/report', token)).toBe(200);
    expect(await statusOf('office/reception/report', token, ignored('call-2'))).toBe(401);
    expect(await statusOf('office/door/report', token)).toBe(401);
    expect(await statusOf('office/reception/answer', token)).toBe(401);
  });

  test("a saved assistant's token cannot vouch for a caller's number", async () => {
    const token = bearer(credentialsOf(world.foyer.runtime.sites.require('greenscape'), 'reception').webToken);
    const calls = [];
    await standIn('rpc.calendar.event_lookup', (message) => {
      calls.push(message.json().data.call);
      message.respond(JSON.stringify({ data: { status: 'unidentified', instruction: '' } }));
    });
    const message = {
      type: 'tool-calls',
      call: { id: 'c', customer: { number: '+17275550142' } },
      toolCallList: [{ id: 't', name: 'event_lookup' }],
    };
    await post('greenscape/reception/tools/event_lookup', token, JSON.stringify({ message }));
    expect(calls).toEqual([{ id: 'c', web: true, outbound: false }]);
    expect(await statusOf('greenscape/reception/answer', token)).toBe(401);
  });

  test('failures are rate-limited without locking Vapi out', async () => {
    const statuses = [];
    for (let tries = 0; tries < 130; tries++) statuses.push(await statusOf(report, bearer('guess')));
    expect(statuses).toContain(429);
    expect(await statusOf(report, bearer(secret))).toBe(200);
  });
});

describe('bad input', () => {
  const toolCalls = async (route, toolCallList) => {
    const body = JSON.stringify({ message: { type: 'tool-calls', call: { id: 'c' }, toolCallList } });
    const { results } = await (await post(`greenscape/reception/tools/${route}`, bearer(secret), body)).json();
    return results.map(({ toolCallId, result }) => ({ toolCallId, ...JSON.parse(result) }));
  };

  test('a body over 8 MB is refused', async () => {
    const response = await post('greenscape/reception/report', bearer(secret), ' '.repeat(8 * 2 ** 20 + 1));
    expect([response.status, (await response.json()).message]).toEqual([413, 'The body is over 8 MB.']);
  });

  test('each call in a request gets its own result, which says what is wrong', async () => {
    const name = 'book_event';
    const results = await toolCalls(name, [
      { id: 'long', name, arguments: { slot_id: 's', notes: 'x'.repeat(100_000) } },
      { id: 'missing', name, arguments: { slot_id: null } },
      { id: 'garbled', name, arguments: '{"slot_id":' },
      { id: 'deep', name, arguments: `{"slot_id":${'['.repeat(50_000)}${']'.repeat(50_000)}}` },
      { id: 'elsewhere', name: 'open_door', arguments: {} },
    ]);
    expect(results.map(({ toolCallId, status, error }) => [toolCallId, status, error])).toEqual(
      ['long', 'missing', 'garbled', 'deep', 'elsewhere'].map((id) => [id, 'invalid', true]),
    );
    expect(results[0].instruction).toContain('notes is too long');
    expect(results[1].instruction).toContain('slot_id is missing');
  });

  test("a tool is not served alone on another's route", async () => {
    const [result] = await toolCalls('book_event', [{ id: 't', name: 'event_lookup' }]);
    expect(result.status).toBe('invalid');
  });

  test("the door's tools are not served on the reception's line", async () => {
    const [result] = await toolCalls('verify_identity', [
      { id: 't', name: 'verify_identity', arguments: { utterance: 'x' } },
    ]);
    expect(result.status).toBe('invalid');
  });
});

describe('with services down', () => {
  test('a call goes to the office, a tool apologises, and Foyer is not ready', async () => {
    const call = world.call('greenscape', 'reception', { from: '+17275550142' });
    expect(await call.answer()).toMatchObject({ destination: { number: '+17275550100' } });
    expect(await call.tool('event_lookup')).toMatchObject({ status: 'unavailable', error: true });
    expect((await fetch(`${world.url}/readyz`)).status).toBe(503);
  });

  test('a write whose outcome is unknown is asked again with the same key, and then reported as unknown', async () => {
    const keys = [];
    await standIn('rpc.calendar.delete_event', (message) => {
      keys.push(message.json().data.tool_call_id);
      message.respond(JSON.stringify({ failure: { code: 'unknown', message: '' } }));
    });
    const call = world.call('greenscape', 'reception');
    const result = await call.tool('delete_event', { appointment_id: 'a' }, 'key');
    expect(keys).toEqual(['key', 'key']);
    expect(result).toMatchObject({ status: 'unavailable', outcome: 'unknown' });
    await expect
      .poll(() => world.events.filter(({ type, call_id }) => type === 'alert.raised' && call_id === call.id))
      .toHaveLength(1);
  });

  test("one site's flood is shed, while another site is served", async () => {
    const held = [];
    const answer = (message) => message.respond(JSON.stringify({ data: { status: 'none', instruction: '' } }));
    await standIn('rpc.calendar.event_lookup', (message) =>
      message.json().site === 'office' ? answer(message) : held.push(message),
    );
    const flood = world.call('greenscape', 'reception');
    const results = [];
    const sent = Array.from({ length: 140 }, () =>
      flood.tool('event_lookup').then((result) => results.push(result.status)),
    );
    await expect.poll(() => results.length + held.length).toBeGreaterThanOrEqual(140);
    expect(results).toContain('unavailable');
    expect((await world.call('office', 'reception').tool('event_lookup')).status).toBe('none');
    held.forEach(answer);
    await Promise.all(sent);
  });

  test('metrics need the admin token, and show decisions and the backlog', async () => {
    await world.call('greenscape', 'reception').end();
    await world.call('greenscape', 'reception').tool('client_lookup');
    expect((await fetch(`${world.url}/metrics`)).status).toBe(401);
    const metrics = async () => (await fetch(`${world.url}/metrics`, { headers: bearer(world.adminToken) })).text();
    expect(await metrics()).toContain('foyer_tool_results_total{tool="client_lookup",status="unavailable"} 1');
    await expect.poll(metrics).toMatch(/foyer_backlog\{consumer="crm-[\w-]+"\} 1\n/);
  });
});
