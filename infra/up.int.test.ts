import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { spawnFoyer } from '#eval/testing/spawn-foyer.ts';
import { packagePath } from '#libs/files/package-files.ts';
import { isAlive } from './is-alive.ts';

// One story, told in order, on the embedded servers. The folder is private, as a home folder is.
const dir = mkdtempSync(join(tmpdir(), 'foyer-up-'));
const data = join(dir, 'data');
let foyer;

const start = () => spawnFoyer(['demo', '--port', '0'], dir, { TZ: 'Asia/Tokyo' }, 'keeps serving');

const serverPids = () =>
  ['postgres/postmaster.pid', 'nats/nats.pid'].map((file) =>
    Number.parseInt(readFileSync(join(data, file), 'utf8'), 10),
  );
// The demo books one of these at each start.
const designCalls = async () => {
  const { items } = JSON.parse(
    (await runFoyer(['appointments', 'list', '--limit', '1000', '--json'], { cwd: dir })).stdout,
  );
  return items.filter(({ customer_name }) => customer_name === 'Luis Peña');
};
const readiness = async () => (await fetch(`${foyer.url}/readyz`)).status;

afterAll(async () => {
  await foyer?.stop();
  rmSync(dir, { recursive: true });
});

test('the demo prints its URL first, books a series and a job in Spanish, and opens the door', async () => {
  foyer = await start();
  expect(foyer.output()).toMatch(
    /book_event → booked.*every other Tuesday.*book_event → booked.*jueves.*verify_identity → granted.*<Play digits/s,
  );
  expect(foyer.output()).not.toContain('The script ends here');
  expect(await designCalls()).toHaveLength(1);
});

test("the demo's console user sees only the sample sites", async () => {
  const { items } = JSON.parse((await runFoyer(['users', 'list', '--json'], { cwd: dir })).stdout);
  expect(items).toMatchObject([{ name: 'demo', sites: ['greenscape', 'office'] }]);
});

test('a second Foyer on the same data folder is refused', async () => {
  const { status, stderr } = await runFoyer(['up', '--sites', packagePath('infra/sites'), '--port', '0'], { cwd: dir });
  expect([status, stderr]).toEqual([1, expect.stringContaining('already running')]);
  expect(await readiness()).toBe(200);
});

test('a command on a copy of the data folder does not reach the Foyer that runs on the original', async () => {
  execFileSync('cp', ['-a', data, join(dir, 'copy')]);
  const ran = await runFoyer(['customers', 'erase', '--phone', '+17275550142', '--yes', '--data', 'copy'], {
    cwd: dir,
  });
  expect(ran).toMatchObject({ status: 1, stderr: expect.stringMatching(/^No Foyer runs on .*copy/) });
  expect((await runFoyer(['status', '--data', 'copy'], { cwd: dir })).stderr).toMatch('No Foyer runs on');
  expect((await runFoyer(['status'], { cwd: dir })).stdout).toMatch(/Streams: taking work.*\nDisk: \d+ MB free/);
});

test.each([
  [{ FOYER_PUBLIC_URL: 'my-tunnel.example' }, 'Write it whole'],
  [{ NATS_URL: 'nats://foyer:hunter2@127.0.0.1:port' }, 'check NATS_URL'],
  [{ DATABASE_URL: 'postgres://foyer:hunter2@127.0.0.1:port/foyer' }, 'check DATABASE_URL'],
])('a start with %j is refused in one line that names the fix, and no password', async (env, fix) => {
  const args = ['up', '--only', 'door', '--sites', packagePath('infra/sites'), '--data', 'refused'];
  const { status, stderr } = await runFoyer(args, { cwd: dir, env });
  expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(fix)]]);
  expect(stderr).not.toContain('hunter2');
});

test('with a public address, a taken port 3000 is refused rather than left to the other program', async () => {
  // It is as good if something else holds the port already.
  const other = createServer()
    .on('error', () => {})
    .listen(3000, '127.0.0.1');
  onTestFinished(() => void other.close());
  const args = ['up', '--sites', packagePath('infra/sites'), '--data', 'refused'];
  const { status, stderr } = await runFoyer(args, { cwd: dir, env: { FOYER_PUBLIC_URL: 'https://foyer.example' } });
  expect([status, stderr]).toEqual([1, expect.stringContaining('Port 3000 is in use')]);
});

test('embedded servers that die are started again', async () => {
  const before = serverPids();
  for (const pid of before) process.kill(pid, 'SIGKILL');
  await expect.poll(() => serverPids().filter((pid) => before.includes(pid))).toEqual([]);
  await expect.poll(readiness).toBe(200);
  expect(await designCalls()).toHaveLength(1);
});

test('after kill -9, the next start recovers the servers and the data', async () => {
  await foyer.stop('SIGKILL');
  foyer = await start();
  expect(foyer.output()).not.toContain('create_client');
  expect(await designCalls()).toHaveLength(2);
});

test('a signal stops everything that Foyer started, also when npm sends it a second time', async () => {
  const pids = serverPids();
  expect(await Promise.all([foyer.stop('SIGINT'), foyer.stop('SIGTERM')])).toEqual([0, 0]);
  expect(pids.filter(isAlive)).toEqual([]);
  expect(existsSync(join(data, 'running.json'))).toBe(false);
});

test.each([
  ['lost', (file) => rmSync(file)],
  ['cut off', (file) => writeFileSync(file, '{"nats": "ab')],
  ["another installation's", (file) => writeFileSync(file, '{"nats": "ab", "postgres": "cd"}')],
])('a secrets.json that is %s is named', async (_, spoil) => {
  spoil(join(data, 'secrets.json'));
  const { status, stderr } = await runFoyer(['up', '--sites', packagePath('infra/sites'), '--port', '0'], { cwd: dir });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^\S+secrets\.json is missing.*foyer secrets reset/)]);
});

test('new secrets open the same data', async () => {
  expect(await runFoyer(['secrets', 'reset'], { cwd: dir })).toMatchObject({ status: 0, stderr: '' });
  foyer = await start();
  expect(await designCalls()).toHaveLength(3);
});
