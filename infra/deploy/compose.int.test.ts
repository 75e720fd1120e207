import { randomBytes } from 'node:crypto';
import { appendFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { FakeDiscord } from '#eval/fakes/discord.ts';
import { FakeReachy } from '#eval/fakes/reachy.ts';
import { ComposeStack } from '#eval/testing/compose-stack.ts';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite } from '#eval/testing/sample-site.ts';
import { drained } from '#eval/testing/settle.ts';
import { readBacklog } from '#libs/bus/backlog.ts';
import { connectBus } from '#libs/bus/connection.ts';
import { composeFact } from '#libs/bus/publish.ts';
import { visitDecided } from '#libs/contracts/events/door.ts';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { withClient } from '#libs/db/with-client.ts';
import { FakeVapi } from '../fakes/vapi.ts';
import { SimulatedCall } from '../simulator/call.ts';

// One story, told in order. Other processes cannot share a test's clock, so it runs on the real time.
const stack = new ComposeStack();
const [vapi, discord, robot] = await Promise.all(
  [new FakeVapi(), new FakeDiscord(), new FakeReachy()].map((fake) => fake.start()),
);
const secret = randomBytes(16).toString('hex');
const common = { vapi: { api_url: vapi.url, api_key: vapi.apiKey } };
const office = (more) => sampleSite('office', { ...common, door: { secret }, ...more });
const processes = [];

const dial = (site, line, from) =>
  new SimulatedCall({ url: `${stack.url}/vapi/${site}/${line}`, secret, vapi, now: () => new Date() }, { from });
function request(method, path, body?) {
  const type = typeof body === 'string' ? 'text/csv' : 'application/json';
  const authorization = `Bearer ${stack.environmentOf('gateway').FOYER_ADMIN_TOKEN}`;
  const headers = { authorization, ...(body && { 'content-type': type }) };
  return fetch(stack.url + path, { method, headers, body: typeof body === 'string' ? body : JSON.stringify(body) });
}
const api = async (method, path, body?) => (await request(method, `/api/sites/${path}`, body)).json();
async function connectAs(file) {
  const url = stack.envFile(`deploy/${file}.env`).NATS_URL;
  const bus = await connectBus(url, new URL(url).username);
  onTestFinished(() => bus.nats.close());
  return bus;
}
const handled = async () => drained(await connectAs('admin'));

beforeAll(async () => {
  stack.writeSite('greenscape', sampleSite('greenscape', { ...common, reception: { secret } }));
  stack.writeSite('office', office({ discord: discord.settings() }));
  stack.writeSite('rival', office());
  stack.writeSite('office', office({ reachy: { url: robot.url } }), 'sites-at-the-office');
  expect(await runFoyer(['deploy'], { cwd: stack.dir })).toMatchObject({ status: 0 });
  await stack.startServers();
});
afterAll(() => stack.stop().then(() => Promise.all([vapi.stop(), discord.stop(), robot.stop()])));

test('each service is a container of one image, only the gateway is published, and no secret is shared', () => {
  const { containers } = stack;
  expect(SERVICE_NAMES.map((name) => containers[name].image)).toEqual(SERVICE_NAMES.map(() => 'foyer'));
  expect(Object.keys(containers).filter((name) => containers[name].ports)).toEqual(['gateway']);
  const secrets = SERVICE_NAMES.flatMap((name) => stack.read(containers[name].env_file).match(/[\da-f]{48}/g));
  expect(new Set(secrets).size).toBe(secrets.length);
  for (const file of ['nats-users.conf', 'admin.env', 'door.env']) {
    expect(statSync(join(stack.dir, 'deploy', file)).mode & 0o77).toBe(0);
  }
});

test("no image needs an account, as all are Docker's official ones, and recordings are on a volume", () => {
  const { containers } = stack;
  const pulled = Object.values(containers).filter(({ pull_policy }) => !pull_policy);
  expect(pulled.map(({ image }) => image.split(':')[0])).toEqual(['nats', 'postgres']);
  expect(containers.recording.volumes).toContain('recordings:/foyer/data/recordings');
});

test('commands get a data folder that the containers\' user owns, as "vapi sync" writes to it', () => {
  const mount = stack.containers.migrate.volumes.find((volume) => volume.endsWith(':/foyer/data'));
  expect(statSync(join(stack.dir, mount.split(':')[0])).uid).toBe(Number(stack.envFile('.env').FOYER_UID));
});

test('writing the settings again keeps the passwords, and what the operator added', async () => {
  appendFileSync(join(stack.dir, 'deploy/door.env'), 'LOG_LEVEL=warn\n');
  const read = () => ['deploy/door.env', 'deploy/nats-users.conf', '.env'].map((file) => stack.read(file));
  const before = read();
  expect((await runFoyer(['deploy'], { cwd: stack.dir })).status).toBe(0);
  expect(read()).toEqual(before);
});

test('an installation that has recordings in MinIO keeps it', async () => {
  expect(stack.envFile('.env')).not.toHaveProperty('COMPOSE_FILE');
  appendFileSync(join(stack.dir, 'deploy/s3.env'), 'MINIO_ROOT_USER=foyer\n');
  expect((await runFoyer(['deploy'], { cwd: stack.dir })).status).toBe(0);
  expect(stack.envFile('.env').COMPOSE_FILE).toMatch('compose.minio.yml');
});

test('a restricted user is told to migrate first, and runs its own service only', async () => {
  const [early, other] = await Promise.all([stack.run('notifier'), stack.run('notifier', ['up', '--only', 'door'])]);
  expect(early).toMatchObject({ status: 1, stderr: expect.stringContaining('Run "foyer migrate"') });
  expect(other).toMatchObject({ status: 1, stderr: expect.stringContaining('only "--only notifier"') });
});

test('after a migration, which may be repeated, every service starts and is healthy', async () => {
  for (const _ of [1, 2]) expect(await stack.run('migrate')).toMatchObject({ status: 0 });
  processes.push(...(await Promise.all(SERVICE_NAMES.map((name) => stack.up(name)))));
  for (const name of SERVICE_NAMES) expect((await fetch(stack.health[name])).status).toBe(200);
  const status = async () => JSON.parse((await stack.run('migrate', ['status', '--json'])).stdout).items;
  await expect.poll(status).toEqual(SERVICE_NAMES.map((service) => ({ service, replicas: 1, backlog: 0 })));
  expect((await fetch(`${stack.url}/readyz`)).status).toBe(200);
  expect(await (await request('GET', '/metrics')).text()).toContain('foyer_nats_up 1');
}, 180_000);

test('a call is booked, moved, cancelled, recorded and then erased', async () => {
  const call = dial('greenscape', 'reception', '+17275550142');
  await call.answer();
  await call.tool('create_client', { full_name: 'Dana Reyes' });
  const { slots } = await call.tool('check_availability', { when: 'next week', service: 'Design call' });
  const { appointment_id } = await call.tool('book_event', { slot_id: slots[0].slot_id });
  expect((await call.tool('update_event', { appointment_id, slot_id: slots[1].slot_id })).status).toBe('rescheduled');
  expect((await call.tool('delete_event', { appointment_id })).status).toBe('cancelled');
  expect((await call.tool('search_knowledge_base', { query: 'lawn maintenance prices' })).status).toBe('found');
  expect((await call.tool('request_callback', { reason: 'A bill' })).status).toBe('promised');
  const audio = randomBytes(300_000);
  await call.end({ artifact: { presignedMonoUrl: vapi.record(call.id, { type: 'audio/wav', audio }) } });
  for (const list of ['calls', 'consents']) {
    await expect
      .poll(async () => (await api('GET', `greenscape/${list}`)).items)
      .toMatchObject([{ vapi_call_id: call.id }]);
  }
  const link = async () => (await api('GET', `greenscape/calls/${call.id}/recording`)).url;
  await expect.poll(link).toBeDefined();
  expect(audio.equals(await (await fetch(await link())).arrayBuffer().then(Buffer.from))).toBe(true);
  expect(readdirSync(join(stack.dir, 'data/recordings/greenscape'))).toEqual([call.id]);

  const [{ id }] = (await api('GET', 'greenscape/customers')).items;
  expect(JSON.stringify(await api('GET', `greenscape/customers/${id}/export`))).toContain('Dana Reyes');
  expect((await request('POST', `/api/sites/greenscape/customers/${id}/erase`)).status).toBe(200);
  await expect.poll(async () => (await api('GET', 'greenscape/customers')).items).toEqual([]);
});

test("an owner's edit reaches the next call, in another container", async () => {
  await api('PATCH', 'greenscape/settings', { reception: { assistant_name: 'Odile', horizon: '90d' } });
  expect((await dial('greenscape', 'reception', '+17275550177').answer()).assistant.firstMessage).toContain('Odile');
});

test('an import crosses the bus, and the console hears of it', async () => {
  const live = (await request('GET', '/api/sites/greenscape/live')).body.pipeThrough(new TextDecoderStream());
  await api('POST', 'greenscape/customers/import', 'name,phone\nLee Park,727-555-0143\n');
  expect((await api('GET', 'greenscape/customers')).items).toMatchObject([{ name: 'Lee Park' }]);
  for await (const text of live) if (text.includes('action.taken')) break;
});

test("a visitor is let in, which Discord and the robot on the office's network show", async () => {
  const command = ['up', '--only', 'notifier', '--sites', 'sites-at-the-office'];
  processes.push(await stack.spawn(command, stack.envFile('deploy/robots/office.env')));
  const admin = await connectAs('admin');
  await expect.poll(async () => (await readBacklog(admin)).consumers).toHaveProperty('notifier-reachy-office');

  await api('POST', 'office/passes', { kind: 'name', value: 'Katie Marshall' });
  const visit = dial('office', 'door', '+17275550111');
  await visit.answer();
  expect((await visit.tool('verify_identity', { utterance: 'Katie Marshall' })).status).toBe('granted');
  expect(visit.commands).toMatchObject([{ type: 'send-transport-message' }]);
  await visit.end();
  await expect.poll(() => robot.played).toEqual(['welcoming1']);
  await expect.poll(() => discord.about('Katie Marshall')).toHaveLength(1);
});

test('NATS refused nothing that the services needed', async () => {
  await handled();
  expect(stack.read('nats/nats.log')).not.toContain('Violation');
  expect(processes.map((each) => each.output()).join('')).not.toMatch(/"level":[56]0/);
});

test("a service's database role cannot read another's tables", async () => {
  const { DATABASE_URL } = stack.environmentOf('knowledge');
  for (const table of ['crm.transcripts', 'door.passes', 'foyer.roles']) {
    await expect(withClient(DATABASE_URL, (sql) => sql.query(`select from ${table}`))).rejects.toThrow('denied');
  }
});

describe.each(['notifier', 'robots/office'])('the NATS user in %s.env', (file) => {
  // In a robot's own account, nobody else is there to hear.
  const refusal = file === 'notifier' ? 'Permissions Violation' : 'no responders';

  test.each([
    'rpc.door.decide',
    'rpc.door.create_pass',
    'rpc.crm.get_call',
    'events.office.visit.decided.1',
    'reports.office.1',
    'parked.office.door',
    'wake.door.office.1',
    'bytes.recording.1',
    '_INBOX.foyer_gateway.1',
    '$JS.API.STREAM.MSG.GET.reports',
    '$JS.API.STREAM.PURGE.events',
    '$JS.API.CONSUMER.MSG.NEXT.reports.crm-calls',
    '$JS.API.CONSUMER.CREATE.reports.notifier-reachy-office.reports.>',
    '$JS.API.CONSUMER.CREATE.events.notifier-reachy-office.events.>',
    '$JS.API.CONSUMER.DURABLE.CREATE.events.outreach-webhooks',
    '$JS.ACK.reports.crm-calls.1.1.1.1.0',
    '$JS.ACK._.account.reports.crm-calls.1.1.1.1.0',
  ])('cannot send to %s', async (subject) => {
    const { nats } = await connectAs(file);
    await expect(nats.request(subject, '{}', { timeout: 30_000 })).rejects.toThrow(refusal);
  });

  test('cannot ask for one consumer and be given another', async () => {
    const { nats } = await connectAs(file);
    const subject = '$JS.API.CONSUMER.CREATE.events.notifier-reachy-office.events.office.>';
    const config = {
      durable_name: 'notifier-reachy-office',
      filter_subject: 'events.office.>',
      ack_policy: 'explicit',
    };
    for (const body of [
      { stream_name: 'reports', config },
      { stream_name: 'events', config: { ...config, filter_subject: 'events.>' } },
      { stream_name: 'events', config: { ...config, durable_name: 'other' } },
    ]) {
      expect((await nats.request(subject, JSON.stringify(body))).json()).toHaveProperty('error');
    }
  });
});

test('a service may acknowledge in the longer form that later servers use', async () => {
  const { nats } = await connectAs('crm');
  // The subject is allowed, and this server does not listen on it.
  await expect(nats.request('$JS.ACK._.account.reports.crm-calls.1.1.1.1.0', '')).rejects.toThrow('no responders');
});

test.each(['>', 'reports.>', 'events.>', 'rpc.door.*', '_INBOX.>', '_INBOX.foyer_crm.>'])(
  'the notifier cannot listen to %s',
  async (subject) => {
    const { nats } = await connectAs('notifier');
    expect(String(await new Promise((callback) => nats.subscribe(subject, { callback })))).toMatch('Violation');
  },
);

test('a robot that listens to everything hears nothing of a call', async () => {
  const { nats } = await connectAs('robots/rival');
  const everything = nats.subscribe('>');
  await nats.flush();
  const call = dial('greenscape', 'reception', '+17275550144');
  await call.answer();
  await call.end();
  await handled();
  await nats.flush();
  expect(everything.getReceived()).toBe(0);
});

test("a robot cannot have its replies sent to JetStream's API", async () => {
  const [{ nats }, admin] = await Promise.all([connectAs('robots/office'), connectAs('admin')]);
  await admin.jetstream.publish('parked.office.door', '{}');
  const reply = '$JS.API.STREAM.PURGE.parked';
  const bounced = nats.subscribe(reply, { max: 1 });
  nats.publish('$JS.ACK.events.notifier-reachy-office.1.1.1.1.0', '', { reply });
  await expect.poll(() => bounced.getReceived()).toBe(1);
  expect((await readBacklog(admin)).parked).toBe(1);
});

test("an office's robot cannot read another site's facts", async () => {
  const { nats } = await connectAs('robots/office');
  for (const subject of ['CREATE.events.notifier-reachy-rival.events.rival.>', 'MSG.NEXT.events.notifier-discord']) {
    await expect(nats.request(`$JS.API.CONSUMER.${subject}`, '{}')).rejects.toThrow('no responders');
  }
});

test("a robot's alert does not pass for a fact of the door's", async () => {
  const { jetstream } = await connectAs('robots/office');
  const data = { decision: 'granted', reason: 'name', visitor: 'Never Came', decided_by: null };
  const { fact } = composeFact(visitDecided, { site: 'office', id: '1', at: new Date(), data });
  await jetstream.publish('events.office.alert.raised.1', JSON.stringify(fact));
  await handled();
  expect(discord.about('Never Came')).toEqual([]);
});

test("a robot's alert does not pass for a request, even when JetStream is told to deliver it to the door", async () => {
  const { nats, jetstream } = await connectAs('robots/rival');
  const config = {
    durable_name: 'notifier-reachy-rival',
    filter_subject: 'events.rival.>',
    ack_policy: 'none',
    deliver_subject: 'rpc.door.create_pass',
    deliver_group: 'door',
  };
  const create = '$JS.API.CONSUMER.CREATE.events.notifier-reachy-rival.events.rival.>';
  expect((await nats.request(create, JSON.stringify({ stream_name: 'events', config }))).json()).not.toHaveProperty(
    'error',
  );
  const envelope = { site: 'office', deadline: Date.now() + 60_000, data: { kind: 'name', value: 'Ivan Intruder' } };
  await jetstream.publish('events.rival.alert.raised.1', JSON.stringify(envelope));
  await handled();
  // The door takes requests in order, so the forged one has been seen by the time that this is answered.
  await api('POST', 'office/passes', { kind: 'name', value: 'Maya Chen' });
  expect(JSON.stringify(await api('GET', 'office/passes'))).not.toContain('Intruder');
});

test('a process that loses its database says so', async () => {
  await withClient(stack.environmentOf('migrate').DATABASE_URL, (sql) =>
    sql.query(`alter role foyer_knowledge nologin;
      commit; select pg_terminate_backend(pid) from pg_stat_activity where usename = 'foyer_knowledge'`),
  );
  await expect.poll(async () => (await fetch(stack.health.knowledge)).status).toBe(503);
});
