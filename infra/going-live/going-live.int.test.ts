import { appendFileSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { spawnFoyer } from '#eval/testing/spawn-foyer.ts';
import { VapiBodies } from '#eval/testing/vapi-bodies.ts';
import { FakeVapi } from '../fakes/vapi.ts';
import { freePort } from '../free-port.ts';
import { SimulatedCall } from '../simulator/call.ts';

const vapiBodies = new VapiBodies();

// A newcomer's path, in order: init, up, sync, doctor, a call, and back out.
const cwd = mkdtempSync(join(tmpdir(), 'foyer-live-'));
const siteFile = join(cwd, 'sites/obrien-sons/site.yaml');
const foyer = (...args) => runFoyer(args, { cwd });
const vapi = await new FakeVapi().start();
vapi.validate = (schema, body) => {
  vapiBodies.note(schema, body);
  return [];
};

const [RECEPTION, DOOR, OTHER] = ['+17275550199', '+17275550198', '+17275550197'];
const numberAt = (number) => vapi.numbers.get(vapi.numberId(number));
for (const number of [RECEPTION, DOOR, OTHER]) {
  Object.assign(numberAt(number), { assistantId: 'the-old-assistant', server: { url: 'https://n8n.example/hook' } });
}
const original = structuredClone([...vapi.numbers.values()]);
const writes = () => vapi.seen.filter(({ method }) => method !== 'GET');
let server;

afterAll(async () => {
  await Promise.all([server?.stop(), vapi.stop()]);
  rmSync(cwd, { recursive: true });
});

test('init writes a site with its secrets outside the YAML, and never overwrites one', async () => {
  const flags = ['--name', "O'Brien & Sons", '--timezone', 'America/Chicago', '--office-phone', '(727) 555-0100'];
  const lines = ['--number', RECEPTION, '--callbox', '727 555 0111', '--door-number', DOOR, '--vapi-key', vapi.apiKey];
  expect(await foyer('init', ...flags, ...lines)).toMatchObject({ status: 0 });
  const envFile = join(cwd, 'sites/obrien-sons/.env');
  const secrets = readFileSync(envFile, 'utf8').match(/(?<==).+/g);
  expect(secrets).toHaveLength(3);
  for (const secret of secrets) expect(readFileSync(siteFile, 'utf8')).not.toContain(secret);
  expect(statSync(envFile).mode & 0o077).toBe(0);

  expect(await foyer('init', ...flags)).toMatchObject({ status: 1, stderr: expect.stringContaining('exists already') });
  expect(await foyer('init', 'b', '--name', 'B', '--timezone', 'Moon')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('IANA'),
  });
});

test.each([
  [['--door-number', '3125550111'], 'Pass --callbox'],
  [['--country', 'UK'], 'US or GB'],
])('init refuses %s, and names the fix', async (flags, fix) => {
  expect((await foyer('init', '--name', 'Refused', ...flags)).stderr).toContain(fix);
});

test('before the sync, doctor fails and names it as the fix', async () => {
  writeFileSync(join(cwd, 'sites/defaults.yaml'), `vapi: { api_url: "${vapi.url}" }`);
  const port = await freePort();
  server = await spawnFoyer(['up', '--port', String(port)], cwd, { FOYER_PUBLIC_URL: `http://127.0.0.1:${port}` });
  const { status, stdout } = await foyer('doctor');
  expect(status).toBe(1);
  expect(stdout.match(/^FAIL.*/gm)).toEqual([expect.stringMatching(/Vapi .*foyer vapi sync/)]);
});

test('sync shows the changes without their secrets, and makes none unasked', async () => {
  const { status, stdout } = await foyer('vapi', 'sync');
  expect(stdout).toContain('- assistantId: "the-old-assistant"');
  expect(stdout).not.toContain('Bearer');
  expect([status, writes()]).toEqual([1, []]);
});

test('sync refuses an address to which the running Foyer would not send its tools', async () => {
  const ran = await foyer('vapi', 'sync', '--yes', '--url', 'https://another-tunnel.example');
  expect([ran.status, ran.stderr, writes()]).toEqual([1, expect.stringContaining('Restart it'), []]);
});

test('sync fails if Vapi accepts the change and keeps the old assistant', async () => {
  vapi.fail({ match: /^PATCH/, times: 1, status: 200, body: numberAt(RECEPTION) });
  const { status, stderr } = await foyer('vapi', 'sync', '--yes');
  expect([status, stderr]).toEqual([1, expect.stringContaining('Vapi kept assistantId')]);
});

test("sync takes over the site's numbers and no others, and a second run changes nothing", async () => {
  expect(await foyer('vapi', 'sync', '--yes')).toMatchObject({ status: 0, stderr: '' });
  expect(numberAt(RECEPTION)).not.toHaveProperty('assistantId');
  expect(numberAt(DOOR)).toMatchObject({
    server: { url: `${server.url}/vapi/obrien-sons/door/answer` },
    fallbackDestination: { number: '+17275550100' },
  });
  expect(numberAt(OTHER)).toEqual(original[2]);
  const secrets = readFileSync(join(siteFile, '../.env'), 'utf8').match(/(?<==).+/g);
  for (const secret of secrets) expect(JSON.stringify([...vapi.numbers.values()])).not.toContain(secret);

  const count = writes().length;
  expect((await foyer('vapi', 'sync', '--yes')).stdout).toContain('up to date');
  expect(writes()).toHaveLength(count);
  expect(await foyer('doctor')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/WARN .* would reach nobody/),
  });
});

test('a phone call and a web call both book, with only what Vapi was given', async () => {
  const { url, headers } = numberAt(RECEPTION).server;
  const line = {
    url: url.replace(/\/answer$/, ''),
    secret: headers.Authorization.replace('Bearer ', ''),
    vapi,
    now: () => new Date(),
  };
  const phone = new SimulatedCall(line, { from: '+17275550142' });
  expect((await phone.answer()).assistant.firstMessage).toContain("O'Brien");
  const web = new SimulatedCall({ ...line, secret: 'none' }, { web: true });
  [web.assistant] = vapi.assistants.values();

  for (const call of [phone, web]) {
    await call.tool('create_client', { full_name: 'Dana Reyes', phone_number: '727 555 0142' });
    const { slots } = await call.tool('check_availability', { when: 'next week' });
    expect((await call.tool('book_event', { slot_id: slots[0].slot_id })).status).toBe('booked');
    await call.end();
  }
  await expect.poll(async () => JSON.parse((await foyer('calls', 'list', '--json')).stdout).items).toHaveLength(2);
});

test("an owner's edit reaches the saved assistant, which then is as a sync would make it", async () => {
  const { admin_token } = JSON.parse(readFileSync(join(cwd, 'data/secrets.json'), 'utf8'));
  const services = ['Repair', 'Gutter cleaning'].map((name) => ({ name, duration: '1h' }));
  const { status } = await fetch(`${server.url}/api/sites/obrien-sons/settings?confirm=true`, {
    method: 'PATCH',
    headers: { authorization: `Bearer ${admin_token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ languages: ['en', 'es'], reception: { services } }),
  });
  expect(status).toBe(200);
  await expect.poll(() => JSON.stringify([...vapi.assistants.values()])).toMatch(/(?=.*Gutter cleaning)(?=.*Spanish)/);
  expect((await foyer('vapi', 'sync')).stdout).toContain('up to date');
});

/** Runs `doctor --call`, and plays a call once it asks for one. */
async function followed(flags, number, from, play) {
  const { url, headers } = numberAt(number).server;
  const secret = headers.Authorization.replace('Bearer ', '');
  const line = { url: url.replace(/\/answer$/, ''), secret, vapi, now: () => new Date() };
  let playing = Promise.resolve();
  const onStderr = (said) => {
    if (said.includes(`Ring ${number}`)) playing = play(new SimulatedCall(line, { from, to: number }));
  };
  const { items } = JSON.parse((await runFoyer(['doctor', '--call', '--json', ...flags], { cwd, onStderr })).stdout);
  await playing;
  return items.filter(({ name }) => name.startsWith('call: ')).map(({ name, ok, detail }) => [name, ok || detail]);
}

test('doctor --call follows a call to its recording', async () => {
  const steps = await followed([], RECEPTION, '+17275550143', async (call) => {
    await call.answer();
    await call.tool('check_availability', { when: 'tomorrow' });
    const presignedMonoUrl = vapi.record(call.id, { type: 'audio/wav', audio: Buffer.from('RIFF....WAVEfmt ') });
    await call.end({ artifact: { presignedMonoUrl } });
  });
  expect(steps).toEqual(['answer', 'tool', 'report', 'recording'].map((step) => [`call: ${step}`, true]));
});

test('doctor --call follows a call to the door', async () => {
  const steps = await followed(['--door'], DOOR, '+17275550111', async (call) => {
    await call.answer();
    await call.tool('verify_identity', { utterance: "I'm Joan Smith", name: 'Joan Smith' });
    await call.end();
  });
  expect(steps).toEqual(['answer', 'tool', 'report'].map((step) => [`call: ${step}`, true]));
});

test('doctor --call gives the fix for each step that does not come', async () => {
  expect(await followed(['--wait', '1'], RECEPTION, null, async () => {})).toEqual([
    ['call: answer', expect.stringContaining('foyer vapi sync')],
  ]);
  expect(await followed(['--wait', '2'], RECEPTION, null, (call) => call.answer())).toEqual([
    ['call: answer', true],
    ['call: tool', expect.stringContaining('used none')],
    ['call: report', expect.stringContaining('No report came')],
  ]);
});

test('doctor checks a vendor for real once it is configured', async () => {
  appendFileSync(siteFile, `discord:\n  webhook_url: ${vapi.url}/storage/no-such-webhook\n`);
  const { items } = JSON.parse((await foyer('doctor', '--json')).stdout);
  expect(items.filter(({ ok }) => !ok)).toMatchObject([{ name: 'obrien-sons: Discord' }]);
});

test('doctor names a knowledge file that has gone', async () => {
  const file = join(siteFile, '../knowledge.md');
  renameSync(file, `${file}.old`);
  const { stdout } = await foyer('doctor');
  renameSync(`${file}.old`, file);
  expect(stdout).toMatch(/^FAIL +site files .*no file named .*knowledge\.md/m);
});

test('undo restores the settings from before the first sync', async () => {
  await server.stop();
  server = await spawnFoyer(['up', '--port', '0'], cwd, { FOYER_PUBLIC_URL: 'https://another-tunnel.example' });
  await foyer('vapi', 'sync', '--yes');
  expect(numberAt(DOOR).server.url).toContain('another-tunnel');
  expect(await foyer('vapi', 'sync', '--undo', '--yes')).toMatchObject({ status: 0 });
  expect([...vapi.numbers.values()]).toEqual(original);
  expect(vapi.assistants.size).toBe(0);
});

vapiBodies.testAgainstSchema();
