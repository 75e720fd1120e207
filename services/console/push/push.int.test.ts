import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { CALLBOX, openings, transfers } from '#eval/door/doorstep.ts';
import { FakePushService } from '#eval/fakes/push-service.ts';
import { launchBrowser } from '#eval/testing/browser.ts';
import { expectAccessible, misses, sees, UNHURRIED, visitorsOf } from '#eval/testing/console-pages.ts';
import { publishFact } from '#eval/testing/publish-fact.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { approvalRequested } from '#libs/contracts/events/door.ts';
import { alertRaised, noticeRaised } from '#libs/contracts/events/shared.ts';

const push = await new FakePushService().start();
const sites = { green: sampleSite('greenscape'), blue: sampleSite('greenscape'), office: sampleSite('office') };
// The clock starts on Monday 11 January 2027, at 9:00 in New York.
const [world, browser] = await Promise.all([
  worldForFile({ pace: UNHURRIED, sites, env: { FOYER_PUSH_ORIGINS: push.url } }),
  launchBrowser(),
]);
afterAll(() => Promise.all([browser.close(), push.stop()]));
const { asAdmin, signIn, device: openBrowser } = visitorsOf(world, browser);

afterEach(async () => {
  push.heal();
  for (const { name } of (await asAdmin('GET', 'users')).items) await asAdmin('DELETE', `users/${name}`);
});

/** Signs a user in, and has some topics pushed to a new phone. */
async function phoneOf(name, site, choice, role = 'owner') {
  const { url } = await asAdmin('POST', 'users', { name, sites: [site], role });
  const headers = { cookie: '' };
  async function send(method, path, body?) {
    const type = body && { 'content-type': 'application/json' };
    const reply = await fetch(`${world.url}/api/${path}`, {
      method,
      headers: { ...headers, ...type },
      body: JSON.stringify(body),
    });
    for (const cookie of reply.headers.getSetCookie()) headers.cookie += `${cookie.split(';')[0]}; `;
    return { status: reply.status, ...(await reply.json()) };
  }
  await send('POST', 'session', { secret: url.split('/').at(-1) });
  headers['x-csrf-token'] = (await send('GET', 'session')).csrf_token;
  const device = push.subscribe((await send('GET', `session/push/${site}`)).public_key);
  expect(await send('POST', 'session/devices', device.subscription)).toEqual({ status: 200 });
  expect(await send('PUT', `session/push/${site}`, choice)).toMatchObject({ status: 200 });
  return Object.assign(device, { send, titles: () => device.messages.map(({ title }) => title) });
}

async function notice(fields = {}, site = 'green') {
  await publishFact(world, site, noticeRaised, { channels: {}, title: 'Hello', text: '', ...fields });
  await settle(world, 'console');
}

describe('push', () => {
  test('a lead is pushed with their name and number, also when there was no caller id', async () => {
    const ann = await phoneOf('Ann', 'blue', { topics: ['inbox'] });
    const structuredOutputs = { summary: { name: 'summary', result: 'Wanted a design call.' } };
    for (const [phone, from] of [
      ['+17275550310', '+17275550310'],
      ['+17275550311', null],
    ]) {
      const call = world.call('blue', 'reception', { from });
      await call.tool('create_client', { full_name: 'Lena Voss', phone_number: phone });
      await call.tool('check_availability', { when: 'Thursday', service: 'Design call' });
      await call.end({ artifact: { structuredOutputs } });
      await expect.poll(() => ann.messages.at(-1)?.body).toContain(`Lena Voss, ${phone}\nWanted a design call.`);
    }
  });

  test('each person gets the topics that they chose, from their own sites, and a tap leads to the thing', async () => {
    const [ann, vic, bea] = [
      await phoneOf('Ann', 'green', { topics: ['inbox'] }),
      await phoneOf('Vic', 'green', { topics: ['bookings', 'calls'] }, 'viewer'),
      await phoneOf('Bea', 'blue', { topics: ['inbox', 'bookings'] }),
    ];
    const call = world.call('green', 'reception', { from: '+17275550150' });
    await call.tool('create_client', { full_name: 'Maria Lopez' });
    const { slots } = await call.tool('check_availability', { when: 'Thursday', service: 'Design call' });
    const { appointment_id } = await call.tool('book_event', { slot_id: slots[0].slot_id });
    await call.tool('request_callback', { reason: 'A burst pipe 😱', urgent: true });
    await call.end();
    await expect.poll(() => vic.messages).toHaveLength(2);
    await settle(world, 'crm', 'outreach', 'console');

    expect(ann.messages).toMatchObject([
      {
        body: expect.stringMatching(/Maria Lopez.*5550150.*A burst pipe 😱/s),
        urgency: 'high',
        path: expect.stringContaining('/#/sites/green/'),
      },
    ]);
    expect(vic.messages.map(({ path }) => path).sort()).toEqual([
      `/#/sites/green/calls/${call.id}`,
      `/#/sites/green/schedule?open=${appointment_id}`,
    ]);
    expect(bea.messages).toEqual([]);
    expect(await bea.send('PUT', 'session/push/green', { topics: ['inbox'] })).toMatchObject({ status: 403 });
  });

  test('it stops when a user is revoked, loses the site or signs out, even for a push that was waiting', async () => {
    const phones = [];
    for (const name of ['Ann', 'Bob', 'Cy', 'Dee']) phones.push(await phoneOf(name, 'green', { topics: ['inbox'] }));
    push.fail({ status: 429, headers: { 'retry-after': '600' } });
    await notice({ text: '\u0001'.repeat(5000) });
    await asAdmin('DELETE', 'users/Ann');
    await asAdmin('POST', 'users', { name: 'Bob', sites: ['blue'] });
    await phones[2].send('DELETE', 'session');
    push.heal();
    world.clock.advance(601_000);
    await settle(world, 'console');
    expect(phones.map(({ titles }) => titles())).toEqual([[], [], [], ['Hello']]);
  });

  test('a dead subscription is dropped, and a passing failure is tried again', async () => {
    const ann = await phoneOf('Ann', 'green', { topics: ['inbox'] });
    push.fail({ status: 503, times: 1 });
    await notice();
    await expect.poll(ann.titles).toEqual(['Hello']);
    ann.gone = true;
    await notice();
    expect((await ann.send('GET', 'session/push/green')).devices).toEqual([]);
  });

  test('an unknown push service, bad keys and bad hours are refused', async () => {
    const { send, subscription } = await phoneOf('Ann', 'office', { topics: [] });
    const refusals = [
      await send('POST', 'session/devices', { ...subscription, endpoint: `${world.vapi.url}/push` }),
      await send('POST', 'session/devices', { ...subscription, keys: { ...subscription.keys, p256dh: 'AAAA' } }),
      await send('PUT', 'session/push/office', { topics: ['door'], door_hours: { someday: '9-5' } }),
    ];
    expect(refusals.map(({ status }) => status)).toEqual([400, 400, 400]);
  });

  test('a problem is pushed once, however often it is raised', async () => {
    const ann = await phoneOf('Ann', 'blue', { topics: ['warnings'] });
    for (const concerns of ['a', 'a', 'b']) {
      await publishFact(world, 'blue', alertRaised, {
        service: 'crm',
        step: 's',
        kind: 'k',
        concerns,
        stamp: 1,
        message: 'It broke.',
      });
    }
    await settle(world, 'console');
    expect(ann.messages).toMatchObject([{ body: expect.stringContaining('It broke.'), path: '/#/sites/blue/today' }]);
  });

  test('a visitor waits for an owner whose phone rings at that hour, and the push lapses with the wait', async () => {
    const late = await phoneOf('Lee', 'office', { topics: ['door'], door_hours: { 'mon-fri': '18:00-22:00' } });
    const viewer = await phoneOf('Vic', 'office', { topics: ['door'] }, 'viewer');
    const ask = async () => {
      const call = world.call('office', 'door', { from: CALLBOX });
      await call.answer();
      return call.tool('request_team_approval', { name: 'Pat Doe', reason: 'A parcel' });
    };
    expect(await ask()).toMatchObject({ status: 'transfer' });

    const ann = await phoneOf('Ann', 'office', { topics: ['door'], door_hours: { mon: '08:00-12:00' } });
    const waiting = ask();
    await expect.poll(() => ann.messages).toMatchObject([{ path: '/#/sites/office/door', urgency: 'high' }]);
    expect(ann.messages[0].ttl).toBeLessThanOrEqual(30);
    const [{ id }] = (await ann.send('GET', 'sites/office/approvals')).items;
    await ann.send('POST', `sites/office/approvals/${id}/decide`, { decision: 'deny' });
    expect(await waiting).toMatchObject({ status: 'denied' });

    await publishFact(world, 'office', approvalRequested, { expires_at: world.clock.now() });
    await settle(world, 'console');
    expect([ann, late, viewer].map(({ messages }) => messages.length)).toEqual([1, 0, 0]);
  });

  test('of two owners whose phones ring the first decides, and a push that is held up past the wait is dropped', async () => {
    const owners = [
      await phoneOf('Ann', 'office', { topics: ['door'] }),
      await phoneOf('Bob', 'office', { topics: ['door'] }),
    ];
    const [ann, bob] = owners;
    const ring = async () => {
      const call = world.call('office', 'door', { from: CALLBOX });
      await call.answer();
      return { call, result: call.tool('request_team_approval', { name: 'Pat Doe' }) };
    };
    const waiting = async () => (await ann.send('GET', 'sites/office/approvals')).items[0]?.id;
    const decide = async (owner, id, decision) =>
      (await owner.send('POST', `sites/office/approvals/${id}/decide`, { decision })).result;
    const rung = () => owners.map(({ messages }) => messages.length);

    const first = await ring();
    await expect.poll(rung).toEqual([1, 1]);
    const id = await waiting();
    expect([await decide(bob, id, 'approve'), await decide(ann, id, 'deny')]).toEqual(['decided', 'already_decided']);
    expect([(await first.result).status, openings(first.call).length]).toEqual(['granted', 1]);

    push.fail({ status: 429, headers: { 'retry-after': '60' } });
    const asked = push.seen.length;
    const second = await ring();
    await expect.poll(() => push.seen.length).toBe(asked + 2);
    const lapsed = await waiting();
    await settle(world, 'console');
    push.heal();
    world.clock.advance(61_000);
    expect([(await second.result).status, await decide(ann, lapsed, 'approve')]).toEqual(['transfer', 'expired']);
    await settle(world, 'console');
    expect([rung(), openings(second.call).length, transfers(second.call).length]).toEqual([[1, 1], 0, 1]);
  });
});

describe('in Chromium', () => {
  test('the console can be installed, and signed in to with no address bar', async () => {
    const page = await openBrowser(world.url);
    await page.enter('Your email address', 'sam@example.com');
    await page.press('Continue');
    await sees(page, 'a link is on its way');
    await expectAccessible(page);
    await page.enter('Your email address', (await asAdmin('POST', 'users', { name: 'Sam', sites: 'all' })).url);
    await page.press('Continue');
    await page.waitForURL(/today$/);

    const session = await page.context().newCDPSession(page);
    const { errors, data } = await session.send('Page.getAppManifest');
    expect(errors).toEqual([]);
    for (const { src, sizes } of JSON.parse(data).icons) {
      const png = Buffer.from(await (await fetch(world.url + src)).arrayBuffer());
      expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
    }
    expect((await fetch(`${world.url}/worker.js`)).headers.get('cache-control')).toBe('no-cache');
  });

  test('Today says that callbacks reach nobody, until notifications are turned on; the worker shows a push', async () => {
    const page = await signIn('green/today');
    await sees(page, 'Nobody would hear of a callback for');
    await page.context().grantPermissions(['notifications']);
    // Only the browser's own talk with its maker's push service is stood in for.
    let phone;
    await page.exposeFunction('subscribeAt', (key) => {
      phone = push.subscribe(key);
      return phone.subscription;
    });
    await page.evaluate(`{
      let current = null;
      PushManager.prototype.getSubscription = async () => current;
      PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        const json = await subscribeAt(applicationServerKey);
        return (current = { endpoint: json.endpoint, toJSON: () => json });
      };
    }`);
    await page.getByRole('link', { name: /Nobody would hear/ }).click();
    await page.press('Turn on');
    await sees(page, 'Notifications are on for this device');
    await sees(page, 'Callbacks, messages and texts. Problems that need attention.');
    await expectAccessible(page);
    await page.visit('green/today');
    await sees(page, 'Latest calls');
    await misses(page, 'Nobody would hear');

    await notice({ title: 'Call Pat', page: 'calls' });
    const session = await page.context().newCDPSession(page);
    const registered = new Promise((resolve) => session.once('ServiceWorker.workerRegistrationUpdated', resolve));
    await session.send('ServiceWorker.enable');
    const [{ registrationId }] = (await registered).registrations;
    await session.send('ServiceWorker.deliverPushMessage', {
      origin: world.url,
      registrationId,
      data: JSON.stringify(phone.messages[0]),
    });
    const shown =
      'navigator.serviceWorker.ready.then((each) => each.getNotifications()).then((all) => all.map(({ title }) => title))';
    await expect.poll(() => page.evaluate(shown)).toEqual(['Call Pat']);
    const [worker] = page.context().serviceWorkers();
    await worker.evaluate(`registration.getNotifications().then(([notification]) =>
      dispatchEvent(Object.assign(new NotificationEvent('notificationclick', { notification }), { waitUntil() {} })))`);
    await page.waitForURL(/green\/calls$/);
  });

  test('an owner chooses the hours in which the door rings', async () => {
    const page = await signIn('office/account');
    await page.press('Choose');
    await page.getByLabel('Visitors at the door').check();
    await page.getByLabel('only at certain times').check();
    await page.getByLabel('Fri').uncheck();
    await page.enter('From', '17:00');
    await page.enter('Until', '02:00');
    await expectAccessible(page);
    await page.press('Save');
    await sees(page, 'The door rings you on Mon, Tue, Wed, Thu, 17:00-02:00.');
  });
});
