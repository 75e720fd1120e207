import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { park } from '#libs/bus/publish.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { withClient } from '#libs/db/with-client.ts';
import { createLogger } from '#libs/logging/log.ts';
import { DataFolder } from '../data-folder.ts';
import { isRoot } from '../embedded/ownership.ts';
import { FakeVapi } from '../fakes/vapi.ts';
import { grantReader } from '../readers/reader-role.ts';
import { SimulatedCall } from '../simulator/call.ts';
import { type Foyer, up } from '../up.ts';

const LISTS = ['customers', 'calls', 'callbacks', 'appointments', 'consents', 'parked', 'settings/history'];

test('backup, wipe and restore gives the same answers, and work that was waiting is still done', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'foyer-backup-'));
  const [sites, data, backup] = ['sites', 'data', 'backup'].map((name) => join(dir, name));
  const vapi = await new FakeVapi().start();
  let foyer: Foyer;
  onTestFinished(async () => {
    await Promise.all([foyer?.stop(), vapi.stop()]);
    rmSync(dir, { recursive: true, force: true });
  });
  mkdirSync(join(sites, 'green'), { recursive: true });
  const site = {
    name: 'Green',
    timezone: 'America/New_York',
    vapi: { api_url: vapi.url },
    reception: { knowledge: ['prices.md'] },
  };
  writeFileSync(join(dir, 'shared.md'), 'Mowing is $40.');
  symlinkSync(join(dir, 'shared.md'), join(sites, 'green/prices.md'));
  writeFileSync(join(sites, 'green/site.yaml'), stringify(site));

  const folder = new DataFolder(data);
  const log = createLogger({ write() {} });
  const start = async (only) => {
    foyer = await up({ sites, data, host: '127.0.0.1', port: 0, env: {}, log, only });
  };
  await start();
  const secrets = folder.secrets();
  const api = async (path) => {
    const headers = { authorization: `Bearer ${secrets.admin_token}` };
    return (await fetch(`${foyer.url}/api/sites/green/${path}`, { headers })).json();
  };
  const answers = () => Promise.all(LISTS.map(api));
  const audio = randomBytes(5000);
  async function recordedCall() {
    const line = {
      url: `${foyer.url}/vapi/green/reception`,
      secret: secrets['green/reception'],
      vapi,
      now: () => new Date(),
    };
    const call = new SimulatedCall(line, { from: '+17275550142' });
    await call.answer();
    await call.tool('create_client', { full_name: 'José Ortiz' });
    await call.tool('request_callback', { reason: 'A quote' });
    await call.end({ artifact: { presignedMonoUrl: vapi.record(call.id, { type: 'audio/wav', audio }) } });
    await expect.poll(() => api(`calls/${call.id}`)).toMatchObject({ vapi_call_id: call.id });
    await expect.poll(async () => (await api(`consents?vapi_call_id=${call.id}`)).items).toHaveLength(1);
    return call;
  }
  async function audioOf({ id }) {
    await expect.poll(() => api(`calls/${id}/recording`)).toHaveProperty('url');
    return Buffer.from(await (await fetch((await api(`calls/${id}/recording`)).url)).arrayBuffer());
  }

  await fetch(`${foyer.url}/api/sites/green/settings`, {
    method: 'PATCH',
    headers: { authorization: `Bearer ${secrets.admin_token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ name: 'Evergreen' }),
  });
  const archived = await recordedCall();
  await audioOf(archived);
  const reader = new URL(await grantReader(folder.running.database_url, 'green'));
  const at = new Date().toISOString();
  await park(foyer.runtime.bus, { site: 'green', service: 'crm', worker: 'some-job', error: 'Down', at, payload: {} });
  await foyer.stop();
  await start(SERVICE_NAMES.filter((name) => name !== 'recording'));
  const waiting = await recordedCall();
  const before = await answers();
  expect(before.map(({ items }) => items.length)).toEqual([1, 2, 2, 0, 2, 1, 1]);

  expect(await runFoyer(['backup', backup, '--data', data])).toMatchObject({ status: 0, stderr: '' });
  expect((await runFoyer(['backup', backup, '--data', data])).stderr).toMatch(/exists/);
  await foyer.stop();
  const files = readdirSync(data);
  expect(await runFoyer(['restore', backup, '--data', data])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/not empty/),
  });
  expect(readdirSync(data)).toEqual(files);
  // A stopped installation can be saved too, and stays its owner's when root does that.
  if (isRoot) execFileSync('chown', ['-R', '12345', data]);
  expect(await runFoyer(['backup', `${backup}-cold`, '--data', data])).toMatchObject({ status: 0, stderr: '' });
  expect(statSync(join(data, 'postgres')).uid).toBe(statSync(data).uid);

  expect(statSync(backup).mode & 0o077).toBe(0);

  for (const lost of [data, sites, join(dir, 'shared.md')]) rmSync(lost, { recursive: true });
  vapi.recordings.delete(archived.id);
  expect(await runFoyer(['restore', backup, '--data', data, '--sites', sites])).toMatchObject({
    status: 0,
    stderr: '',
  });
  await start();
  expect([await audioOf(archived), await audioOf(waiting)]).toEqual([audio, audio]);
  expect(await answers()).toEqual(before);
  expect(foyer.runtime.sites.require('green').name).toBe('Evergreen');
  reader.port = new URL(folder.running.database_url).port;
  const seen = await withClient(reader.href, (client) => client.query('select name from identity.customers'));
  expect(seen.rows).toEqual([{ name: 'José Ortiz' }]);
});
