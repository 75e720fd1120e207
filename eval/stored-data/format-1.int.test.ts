import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { restore } from '#infra/backup/restore.ts';
import { DataFolder } from '#infra/data-folder.ts';
import { FakeSlack } from '#infra/fakes/slack.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';
import { FakeVapi } from '#infra/fakes/vapi.ts';
import { SimulatedCall } from '#infra/simulator/call.ts';
import { up } from '#infra/up.ts';
import { writeSite } from '#infra/world/site-content.ts';
import { hasDatabase, SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { withClient } from '#libs/db/with-client.ts';
import { packagePath } from '#libs/files/package-files.ts';
import { createLogger } from '#libs/logging/log.ts';
import { FakeDiscord } from '../fakes/discord.ts';
import { FakeGoogle } from '../fakes/google.ts';
import { FakeWebhookReceiver } from '../fakes/webhook-receiver.ts';

const root = mkdtempSync(join(tmpdir(), 'foyer-format-1-'));
execFileSync('tar', ['-xzf', packagePath('eval/stored-data/format-1.tar.gz'), '-C', root]);
afterAll(() => rmSync(root, { recursive: true, force: true }));
const [answers, context] = ['answers', 'context'].map((name) => JSON.parse(readFileSync(join(root, `${name}.json`))));

const openings = {
  backup: (data) => restore(data, join(root, 'backup')),
  'data folder': async (data) => {
    await restore(data, join(root, 'backup'));
    for (const name of ['nats', 'recordings']) rmSync(data.path(name), { recursive: true });
    cpSync(join(root, 'data'), data.dir, { recursive: true });
  },
};

// Finishing the work adds to these lists in any order, and today's code may add more, in its own words.
const LOGS = /\/(activity|alerts|consents|texts|webhook-deliveries)$/;
const lasting = ({ id, body, ...item }) =>
  item.tried_at === context.opened_at ? item : { ...item, ...(body && { body }) };

const UNFINISHED = SERVICE_NAMES.filter(hasDatabase)
  .map((name) => `select subject from ${name}.outbox union all select kind from ${name}.jobs where due_at <= $1`)
  .join(' union all ');

describe.each(Object.keys(openings))('a %s of commit 3118c70', (opening) => {
  const data = new DataFolder(join(root, `${opening} opened`));
  const fakes = [FakeVapi, FakeSlack, FakeGoogle, FakeTwilio, FakeDiscord, FakeWebhookReceiver].map(
    (Fake) => new Fake(),
  );
  const [vapi, slack, google, twilio, discord, receiver] = fakes;
  let time = context.opened_at;
  const now = () => new Date(time);
  let foyer;

  const request = (path, init) =>
    fetch(`${foyer.url}/api/${path}`, { headers: { authorization: `Bearer ${data.secrets().admin_token}` }, ...init });
  const api = async (path) => (await request(path)).json();
  const texted = () => twilio.messages.map(({ to }) => to);
  async function audioOf(call) {
    const { path } = await api(`sites/green/calls/${call}/recording`);
    return path && (await fetch(foyer.url + path)).text();
  }

  async function unfinished() {
    const { streams } = await jetstreamManager(foyer.runtime.bus.nats);
    const held = (await streams.list().next()).filter(
      ({ config, state }) => config.retention === 'interest' && state.messages > 0,
    );
    const { rows } = await withClient(data.running.database_url, (admin) => admin.query(UNFINISHED, [now()]));
    return [...held.map(({ config, state }) => `${state.messages} in the stream ${config.name}`), ...rows];
  }

  beforeAll(async () => {
    await Promise.all([openings[opening](data), ...fakes.map((fake) => fake.start())]);
    for (const fake of [vapi, twilio]) fake.now = now;
    vapi.numberId(context.sites.green.reception.numbers[0]);
    for (const id of Object.values(context.calls))
      vapi.record(id, { type: 'audio/wav', audio: Buffer.from(context.audio) });
    for (const [id, events] of Object.entries(context.calendars)) {
      for (const event of events) google.calendar(id).all.set(event.id, event);
    }
    const sites = join(root, `${opening} sites`);
    const vendors = {
      vapi: { api_url: vapi.url, api_key: vapi.apiKey },
      slack: slack.settings(),
      discord: discord.settings(),
      webhooks: { crm: receiver.settings() },
    };
    writeSite(join(sites, 'office'), { ...context.sites.office, ...vendors });
    writeSite(join(sites, 'green'), {
      ...context.sites.green,
      ...vendors,
      google: google.settings(),
      twilio: twilio.settings(),
    });
    const pace = { tickMs: 100, retryDelaysMs: Array(100).fill(200), longestPollMs: 1000 };
    const env = { FOYER_PUBLIC_URL: 'https://foyer.example.com' };
    foyer = await up({
      sites,
      data: data.dir,
      host: '127.0.0.1',
      port: 0,
      env,
      log: createLogger({ write() {} }),
      now,
      pace,
    });
  });
  afterAll(() => Promise.resolve(foyer?.stop()).finally(() => Promise.all(fakes.map((fake) => fake.stop()))));

  test('has its waiting work finished', async () => {
    await expect.poll(unfinished, { interval: 200 }).toEqual([]);
    await expect.poll(() => texted().sort()).toEqual(['+17275550149', '+17275550150', '+17275550151']);
    await expect.poll(() => discord.about('Cleaner')).toHaveLength(1);
    await expect.poll(() => discord.about('Tom Baker').concat(discord.about('Omar Unsent'))).not.toEqual([]);
    await expect.poll(() => audioOf(context.calls.waiting)).toBe(context.audio);
    await expect
      .poll(() => JSON.stringify(google.calendar('north').events))
      .toMatch(/(?=.*Nina Late)(?=.*Omar Unsent)/);
  });

  test.each(Object.keys(answers))('gives the same answer to GET %s', async (path) => {
    const answer = await api(path);
    if (!LOGS.test(path)) return expect(answer).toMatchObject(answers[path]);
    for (const item of answers[path].items) expect(answer.items).toContainEqual(expect.objectContaining(lasting(item)));
  });

  test('keeps its audio, token, session and passes', async () => {
    expect(await audioOf(context.calls.archived)).toBe(context.audio);
    for (const headers of [{ authorization: `Bearer ${context.token}` }, { cookie: context.cookie }]) {
      expect((await request('sites/green/customers', { headers })).status).toBe(200);
    }
    const line = { url: `${foyer.url}/vapi/office/door`, secret: data.secrets()['office/door'], vapi, now };
    const visit = new SimulatedCall(line, { from: '+17275550111' });
    await visit.answer();
    // The assistant's own addresses are the public one, where nothing listens.
    visit.assistant = undefined;
    expect(await visit.tool('verify_identity', { utterance: '48213907' })).toMatchObject({ status: 'granted' });
  });

  test('replays its parked work', async () => {
    expect((await request('sites/green/parked/1/replay', { method: 'POST' })).status).toBe(200);
    expect(await audioOf(context.calls.parked)).toBe(context.audio);
  });

  test('runs its later jobs when they fall due', async () => {
    twilio.messages.length = 0;
    time = '2027-01-12T10:05:00-05:00';
    await expect.poll(texted).toContain('+17275550149');
    await expect.poll(unfinished, { interval: 200 }).toEqual([]);
    expect((await api('sites/green/parked')).items).toEqual([]);
  });
});
