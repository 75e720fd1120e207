import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, expect, test } from 'vitest';
import { FakeWebhookReceiver } from '#eval/fakes/webhook-receiver.ts';
import { publishFact } from '#eval/testing/publish-fact.ts';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { ask } from '#libs/bus/requests.ts';
import { siteFile } from '#libs/config/site.ts';
import { appointmentBooked, appointmentCancelled } from '#libs/contracts/events/calendar.ts';
import { callbackPromised, callStored } from '#libs/contracts/events/crm.ts';
import { visitDecided } from '#libs/contracts/events/door.ts';
import { erasePerson } from '#libs/contracts/outreach.ts';

const receivers = await Promise.all([1, 2, 3].map(() => new FakeWebhookReceiver().start()));
const [crm, lobby, slow] = receivers;
const world = await worldForFile({
  only: ['identity', 'outreach', 'gateway'],
  pace: { retryDelaysMs: [20, 20, 20] },
  sites: {
    green: sampleSite('greenscape', {
      webhooks: {
        crm: { ...crm.settings(), headers: { Authorization: 'Bearer abc' } },
        lobby: { ...lobby.settings(), events: ['door'] },
      },
    }),
    other: sampleSite('greenscape', { webhooks: { slow: slow.settings() } }),
    plain: sampleSite('greenscape'),
  },
});
await world.addReplica(['outreach']);
afterAll(() => Promise.all(receivers.map((receiver) => receiver.stop())));
afterEach(() => {
  crm.heal();
  crm.events.length = 0;
  crm.seen.length = 0;
});

const times = { start_time: '2027-01-12T15:00:00.000Z', end_time: '2027-01-12T15:30:00.000Z' };
const booking = { service: 'Design call', crew: '1', ...times, revision: 1, source: 'call' };
const storeCall = (site = 'green') =>
  publishFact(world, site, callStored, { line: 'reception', outcome: 'booked', ended_reason: null });
const latest = async () => (await world.api('GET', 'green/webhook-deliveries?limit=1')).items[0];

test('a booking arrives signed and once, with its customer, and erasure removes it from the log', async () => {
  const customer = await world.api('POST', 'green/customers', { name: 'María López', phone: '+17275550142' });
  const about = { id: 'appointment-1', call_id: 'call-1', customer_id: customer.id };
  const again = await publishFact(world, 'green', appointmentBooked, booking, about);
  await again();
  await settle(world, 'outreach');
  const person = { id: customer.id, name: 'María López', phone: '+17275550142', email: null };
  expect(crm.events).toEqual([
    {
      id: expect.stringMatching(/^msg_/),
      type: 'appointment.booked',
      timestamp: expect.stringMatching(/^2027-01-11T14:/),
      data: { site: 'green', id: 'appointment-1', ...booking, call_id: 'call-1', customer: person },
    },
  ]);
  expect(crm.seen[0].headers.authorization).toBe('Bearer abc');
  expect(await latest()).toMatchObject({ id: crm.events[0].id, status: 'delivered', attempts: 1, result: 'HTTP 204' });
  expect(await latest()).not.toHaveProperty('data');

  await ask(world.bus, erasePerson, { customer_id: customer.id, call_ids: [], phones: [] }, { site: 'green' });
  await publishFact(world, 'green', appointmentCancelled, { ...booking, source: 'erasure' }, about);
  await expect.poll(() => crm.events[1]?.data).toMatchObject({ id: 'appointment-1', customer: null, call_id: null });
  expect(JSON.stringify(await world.rows('select * from outreach.deliveries'))).not.toContain(customer.id);
});

test('each webhook gets only its own site and topics, and no imported booking', async () => {
  await storeCall();
  await publishFact(world, 'green', callbackPromised, { team: 'field', urgent: false, due_at: world.clock.now() });
  await publishFact(world, 'green', visitDecided, {
    decision: 'granted',
    reason: 'pin',
    visitor: null,
    decided_by: null,
  });
  await publishFact(world, 'green', appointmentBooked, { ...booking, source: 'import' });
  await settle(world, 'outreach');
  expect(crm.events.map(({ type }) => type).sort()).toEqual(['call.stored', 'callback.promised', 'visit.decided']);
  expect([lobby.events.map(({ type }) => type), slow.seen]).toEqual([['visit.decided'], []]);
});

test('a failed delivery is tried again under the same id, after any wait that was asked for', async () => {
  crm.fail({ times: 1, drop: true });
  crm.fail({ times: 1, status: 429, headers: { 'retry-after': '120' } });
  await storeCall();
  await expect.poll(latest).toMatchObject({ status: 'pending', attempts: 2, result: 'HTTP 429' });
  world.clock.advance(60_000);
  await settle(world, 'outreach');
  expect(crm.seen).toHaveLength(2);
  world.clock.advance(61_000);
  await expect.poll(latest).toMatchObject({ status: 'delivered', attempts: 3 });
  expect(new Set(crm.seen.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
});

test('a redirect is never followed; the delivery fails in the end, and the owner can send it again', async () => {
  crm.fail({ status: 307, headers: { location: `${lobby.url}/elsewhere` } });
  await storeCall();
  await expect.poll(latest).toMatchObject({ status: 'failed', attempts: 4 });
  expect(lobby.seen.map(({ url }) => url)).not.toContain('/elsewhere');
  await expect
    .poll(() => world.events.map(({ data }) => data.message).join())
    .toContain('A delivery to crm has failed (HTTP 307');

  crm.heal();
  const { id } = await latest();
  const log = await runFoyer(['webhooks', 'log', '--status', 'failed', '--site', 'green'], { world });
  expect(log.stdout.trim().split('\n').slice(1)).toEqual([expect.stringContaining(id)]);
  expect((await world.request('POST', `other/webhook-deliveries/${id}/retry`)).status).toBe(404);
  expect((await runFoyer(['webhooks', 'retry', id, '--site', 'green'], { world })).status).toBe(0);
  await expect.poll(() => crm.events).toMatchObject([{ id }]);
});

test('a test event says how the receiver answered', async () => {
  expect(await world.api('POST', 'green/webhooks/crm/test')).toEqual({ delivered: true, result: 'HTTP 204' });
  crm.fail({ status: 404 });
  const ran = await runFoyer(['webhooks', 'test', 'crm', '--site', 'green'], { world });
  expect(ran).toMatchObject({ status: 1, stdout: 'Not delivered: HTTP 404.\n' });
  expect((await world.request('POST', 'green/webhooks/constructor/test')).status).toBe(404);
});

test("a receiver that hangs holds up no other site's", async () => {
  slow.fail({ delayMs: 60_000 });
  for (let count = 0; count < 60; count++) await storeCall('other');
  await expect.poll(() => slow.seen.length).toBeGreaterThan(7);
  await storeCall();
  await expect.poll(() => crm.events).toHaveLength(1);
  expect(await world.rows("select from outreach.deliveries where site = 'other' and attempts > 0")).toEqual([]);
  slow.heal();
  slow.app.server.closeAllConnections();
  await expect.poll(() => slow.events).toHaveLength(60);
});

test('the log is pruned after 30 days, also at a site that no longer has a webhook', async () => {
  const old = `insert into outreach.deliveries (site, id, webhook, type, occurred_at, data, status, created_at)
    values ('plain', $1, 'removed', 'call.stored', $2, '{}', 'delivered', $2)`;
  for (const days of [29, 31]) await world.rows(old, [`${days} days`, new Date(world.clock.now() - days * 86_400_000)]);
  await expect
    .poll(() => world.rows("select id from outreach.deliveries where site = 'plain'"))
    .toEqual([{ id: '29 days' }]);
});

test.each([
  [{ webhooks: { a: { ...crm.settings(), secret: 'hunter2' } } }, 'foyer webhooks secret'],
  [{ webhooks: { a: { ...crm.settings(), url: 'https://me:hunter2@example.com' } } }, 'belongs in `headers`'],
  [{ webhooks: [crm.settings()] }, 'Give each webhook a name'],
  [{ twilio: { account_sid: `AC${randomUUID().slice(0, 8)}`, auth_token: 'hunter2' } }, 'Add `from`'],
  [{ owner_notices: { bookings: true } }, 'Name a channel'],
  [{ texts: { quiet_hours: 'night' } }, '20:00-08:00'],
  [{ slack: { bot_token: 'hunter2', channel: '#door' } }, "the channel's id"],
])('a wrong setting is refused with its fix, and without its secret (%#)', (keys, fix) => {
  const { error } = siteFile.safeParse({ name: 'A', timezone: 'UTC', reception: {}, ...keys });
  expect(error.message).toContain(fix);
  expect(error.message).not.toContain('hunter2');
});
