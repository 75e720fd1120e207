import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite } from '#eval/testing/sample-site.ts';
import { packagePath } from '#libs/files/package-files.ts';
import { createLogger } from '#libs/logging/log.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { DataFolder } from '../data-folder.ts';
import { FakeVapi } from '../fakes/vapi.ts';
import { SimulatedCall } from '../simulator/call.ts';
import { up } from '../up.ts';
import { Clock } from '../world/clock.ts';
import { writeSite } from '../world/site-content.ts';

// One story, told in order, on the embedded servers.
const dir = mkdtempSync(join(tmpdir(), 'foyer-upkeep-'));
const data = new DataFolder(join(dir, 'data'));
const backups = data.path('backups');
const clock = new Clock(new Date(2027, 2, 1, 12));
const vapi = await new FakeVapi().start();
writeSite(
  join(dir, 'sites/green'),
  sampleSite('greenscape', { vapi: { api_url: vapi.url }, door: sampleSite('office').door }),
);
const pace = { tickMs: 30, retryDelaysMs: Array(50).fill(100), longestPollMs: 1000 };
const log = createLogger({ write() {} });
const start = () =>
  up({ sites: join(dir, 'sites'), data: data.dir, host: '127.0.0.1', port: 0, env: {}, log, now: clock.now, pace });
let foyer = await start();
let site = 'green';
afterAll(async () => {
  await Promise.all([foyer.stop(), vapi.stop()]);
  rmSync(dir, { recursive: true });
});

async function api(path, body?) {
  const headers = { authorization: `Bearer ${data.secrets().admin_token}`, 'content-type': 'application/json' };
  const init = { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) };
  return (await fetch(`${foyer.url}/api/sites/${site}/${path}`, init)).json();
}
const nights = () => (existsSync(backups) ? readdirSync(backups).filter((name) => !name.includes('partial')) : []);
const problems = async () => (await api('alerts')).items.map(({ message }) => message).join();
const audioIn = (night, call) => join(backups, night, 'files/recordings/green', call.id, 'audio.wav');
async function recordedCall(from, full_name) {
  const line = {
    url: `${foyer.url}/vapi/green/reception`,
    secret: data.secrets()['green/reception'],
    vapi,
    now: clock.now,
  };
  const call = new SimulatedCall(line, { from });
  await call.answer();
  await (full_name ? call.tool('create_client', { full_name }) : call.tool('request_callback', { reason: 'A quote' }));
  await call.end({
    artifact: { presignedMonoUrl: vapi.record(call.id, { type: 'audio/wav', audio: randomBytes(999) }) },
  });
  await expect.poll(() => api(`calls/${call.id}/recording`)).toHaveProperty('url');
  return call;
}
let calls;

test('each night has a backup, the last seven are kept, and they share one copy of the audio', async () => {
  calls = [
    await recordedCall('+17275550142', 'Erin Gone'),
    await recordedCall('+17275550143', 'Kay Stays'),
    await recordedCall('+17275550144'),
  ];
  await api('blocked-numbers', { phone: '+17275550144' });
  for (const value of ['Zoë Visitor', 'Val Stays']) await api('passes', { kind: 'name', value, until: '2027-03-20' });
  expect(nights()).toEqual([]);
  // Five older nights, and one from a clock that was wrong.
  for (const night of ['02-24', '02-25', '02-26', '02-27', '02-28', '12-31'])
    mkdirSync(join(backups, `2027-${night}`), { recursive: true });
  for (const night of ['2027-03-02', '2027-03-03', '2027-03-04']) {
    clock.advance(DAY_MS);
    await expect.poll(nights).toContain(night);
  }
  await expect
    .poll(nights)
    .toEqual(['02-25', '02-26', '02-27', '02-28', '03-02', '03-03', '03-04'].map((day) => `2027-${day}`));
  expect(statSync(audioIn('2027-03-04', calls[0])).nlink).toBe(4);
});

test('a backup that fails raises a problem, which clears once one is made', async () => {
  renameSync(backups, `${backups}.aside`);
  writeFileSync(backups, 'Not a folder');
  clock.advance(DAY_MS);
  await expect.poll(problems).toMatch('backup failed');
  rmSync(backups);
  renameSync(`${backups}.aside`, backups);
  await expect.poll(nights).toContain('2027-03-05');
  await expect.poll(problems).not.toMatch('backup');
});

test('what a killed backup left is removed, and a backup in progress is not', async () => {
  expect(await runFoyer(['backup', 'by-hand'], { cwd: dir })).toMatchObject({ status: 0 });
  const [dead, live] = [spawnSync('true').pid, process.pid].map((pid) => join(dir, `by-hand.partial-${pid}`));
  for (const draft of [live, dead]) mkdirSync(join(draft, 'files'), { recursive: true });
  await expect.poll(() => existsSync(dead)).toBe(false);
  expect(existsSync(live)).toBe(true);
});

test.each(['nats/nats.log', 'postgres.log'])('%s is set aside when it grows long', async (name) => {
  appendFileSync(data.path(name), Buffer.alloc(11 * 2 ** 20, 'A line\n'));
  await expect.poll(() => statSync(data.path(name)).size).toBeLessThan(2 ** 20);
  expect(statSync(data.path(`${name}.1`)).size).toBeGreaterThan(11 * 2 ** 20);
});

test('an erasure says how long backups keep the person, and tells them without a number or a name', async () => {
  expect(await runFoyer(['site', 'rename', 'green', 'gardens'], { cwd: dir })).toMatchObject({ status: 0, stderr: '' });
  site = 'gardens';
  await expect.poll(() => api('customers')).toHaveProperty('items');
  const { stdout } = await runFoyer(['customers', 'erase', '--phone', '+17275550142', '--yes'], { cwd: dir });
  expect(stdout).toMatch('Nightly backups keep them for 7 more days');
  expect(existsSync(data.path(`recordings/green/${calls[0].id}`))).toBe(false);
  for (const body of [{ phone: '+17275550144' }, { visitor_name: 'zoe visitor' }]) {
    await api('erasures', body);
    await expect.poll(async () => (await api('erasures')).items[0]).toMatchObject({ status: 'done' });
  }
  expect(readFileSync(join(backups, '2027-03-04/erasures.jsonl'), 'utf8')).not.toMatch(/555014|visitor|Erin/i);
});

test.each(['old-0/backups/2027-03-04', 'by-hand'])('restoring %s repeats the erasures made since', async (backup) => {
  await foyer.stop();
  renameSync(data.dir, join(dir, `old-${site === 'gardens' ? 0 : 1}`));
  if (site === 'gardens') renameSync(join(dir, 'sites/gardens'), join(dir, 'sites/green'));
  site = 'green';
  expect((await runFoyer(['restore', backup], { cwd: dir })).stdout).toMatch('made since (3)');
  foyer = await start();
  await expect
    .poll(async () => (await api('erasures')).items.map(({ status }) => status))
    .toEqual(['done', 'done', 'done']);
  expect((await api('customers')).items).toMatchObject([{ name: 'Kay Stays' }]);
  expect((await api('calls')).items).toMatchObject([{ vapi_call_id: calls[1].id }]);
  expect((await api('passes')).items.filter(({ kind }) => kind === 'name')).toMatchObject([{ value: 'Val Stays' }]);
  expect((await api('blocked-numbers')).items).toEqual([]);
  expect(readdirSync(data.path('recordings/green'))).toEqual([calls[1].id]);
});

test.skipIf(spawnSync('unshare', ['--mount', 'true']).status !== 0)(
  'a backup that would fill its disk is not begun',
  () => {
    mkdirSync(join(dir, 'small'));
    // The small disk exists for this one command alone.
    const script = 'mount -t tmpfs -o size=50m tmpfs small && "$@"; ls small';
    const command = [process.execPath, packagePath('dist/foyer.js'), 'backup', 'small/backup'];
    const options = { cwd: dir, env: { PATH: process.env.PATH }, encoding: 'utf8' };
    const { stdout, stderr } = spawnSync('unshare', ['--mount', 'sh', '-c', script, 'sh', ...command], options);
    expect([stdout, stderr]).toEqual([
      '',
      expect.stringMatching(/^The backup would fill its disk: \d+ MB must be free/),
    ]);
  },
);
