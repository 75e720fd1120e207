import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { publishFact } from '#eval/testing/publish-fact.ts';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';
import { ask } from '#libs/bus/requests.ts';
import { appointmentBooked } from '#libs/contracts/events/calendar.ts';
import { noticeRaised } from '#libs/contracts/events/shared.ts';
import { writeTombstones } from '#libs/contracts/identity.ts';
import { erasePerson, exportPerson } from '#libs/contracts/outreach.ts';
import { checkTwilio } from './checks.ts';

const OWNER = '+17275550160';
const twilio = await new FakeTwilio().start();
const hours = { 'mon-sun': '08:00-18:00' };
const world = await worldForFile({
  only: ['identity', 'knowledge', 'calendar', 'crm', 'outreach', 'gateway'],
  now: '2027-03-08T09:00:00-05:00',
  sites: {
    green: sampleSite('greenscape', { twilio: twilio.settings(), reception: { hours, crews: 20 } }),
    owned: sampleSite('greenscape', {
      twilio: twilio.settings(),
      reception: { hours },
      owner_notices: { sms: OWNER, bookings: true, summary_at: '6pm' },
    }),
    plain: sampleSite('greenscape'),
  },
});
await world.addReplica(['outreach']);
twilio.now = world.clock.now;
afterAll(() => twilio.stop());
afterEach(() => twilio.heal());

const hook = `${world.url}/twilio/green`;
const idle = () => settle(world, 'calendar', 'outreach');
const facts = (type) => world.events.filter((fact) => fact.type === type).map(({ data }) => data);
const consents = (phone) => facts('text_consent.changed').filter((consent) => consent.phone === phone);
const alerts = () => facts('alert.raised').map(({ message }) => message);
let callers = 0;

async function book(when, { site = 'green', phone = `+1727555${2000 + callers++}`, ...args } = {}) {
  const call = world.call(site, 'reception', { from: phone });
  await call.tool('create_client', { full_name: 'Maria Lopez' });
  const { slots } = await call.tool('check_availability', { when, service: 'Design call' });
  const booking = await call.tool('book_event', { slot_id: slots[0].slot_id, text_ok: true, ...args });
  expect(booking.status).toBe('booked');
  const change = (verb, body = {}) => world.api('POST', `${site}/appointments/${booking.appointment_id}/${verb}`, body);
  return { call, phone, change, texts: () => twilio.textsTo(phone) };
}

async function at(moment) {
  await idle();
  world.clock.set(moment);
  await idle();
}

const later = () => idle().then(() => world.clock.advance(3 * 60_000));

const page = (phone, title, urgent = false) =>
  publishFact(world, 'green', noticeRaised, { channels: { sms: [phone] }, title, text: 'Details', urgent });

describe('confirmations', () => {
  test('a caller who agreed is told of a booking, a move and a cancellation, in one plain segment each', async () => {
    const { phone, change, texts } = await book('2027-04-06T10:00');
    await expect.poll(texts).toHaveLength(1);
    await change('move', { start_time: '2027-04-07T14:00' });
    await later();
    await expect.poll(texts).toHaveLength(2);
    await change('cancel');
    await later();
    await expect
      .poll(texts)
      .toEqual([
        'GreenScape Landscaping: Design call is booked for Tue, Apr 6, 10:00 AM. To change it, call (727) 555-0100. Reply STOP to opt out.',
        expect.stringContaining('has moved to Wed, Apr 7, 2:00 PM'),
        expect.stringContaining('on Wed, Apr 7, 2:00 PM is cancelled'),
      ]);
    for (const text of texts()) expect(text).toMatch(/^[ -~]{1,160}$/);
    expect(consents(phone)).toEqual([{ phone, text_ok: true, source: 'call' }]);
  });

  test('nobody is texted without a yes, and a site that uses none of this stores nothing', async () => {
    const declined = await book('2027-04-06T10:00', { text_ok: false });
    const unasked = await book('2027-04-06T10:00', { text_ok: undefined });
    await book('2027-04-06T10:00', { site: 'plain', text_ok: undefined });
    await idle();
    expect([...declined.texts(), ...unasked.texts(), ...consents(unasked.phone)]).toEqual([]);
    expect(consents(declined.phone)).toMatchObject([{ text_ok: false }]);
    expect(await world.rows("select from outreach.jobs where site = 'plain'")).toEqual([]);
  });

  test('a repeated fact and an imported booking send nothing', async () => {
    const { call, texts } = await book('2027-04-06T11:00');
    await expect.poll(texts).toHaveLength(1);
    const { id, customer_id, data } = world.events.find(
      (f) => f.type === 'appointment.booked' && f.call_id === call.id,
    );
    await publishFact(world, 'green', appointmentBooked, data, { id, customer_id });
    await publishFact(
      world,
      'green',
      appointmentBooked,
      { ...data, revision: 9, source: 'import' },
      { id, customer_id },
    );
    await idle();
    expect(texts()).toHaveLength(1);
  });
});

describe('opting out', () => {
  test('STOP is logged, beats a later yes on a call or from the owner, and START undoes it', async () => {
    const { phone, texts } = await book('2027-04-08T10:00');
    await expect.poll(texts).toHaveLength(1);
    expect((await twilio.reply(hook, phone, 'STOP', 'not the token')).status).toBe(401);
    expect(await (await twilio.reply(hook, phone, 'Stop')).text()).toBe('<Response/>');
    const second = await book('2027-04-09T10:00', { phone });
    await idle();
    expect(texts()).toHaveLength(1);
    expect((await world.request('PUT', 'green/text-consent', { phone, text_ok: true })).status).toBe(409);

    await twilio.reply(hook, phone, 'START');
    await second.change('cancel');
    await expect.poll(texts).toHaveLength(2);
    await idle();
    expect(consents(phone).map(({ text_ok, source }) => `${source} ${text_ok}`)).toEqual([
      'call true',
      'reply false',
      'reply true',
    ]);
  });

  test('error 21610 is a STOP and is never retried, whether it comes at once or in a receipt', async () => {
    twilio.optedOut.add('+17275550171');
    await book('2027-04-08T11:00', { phone: '+17275550171' });
    await expect.poll(() => consents('+17275550171')[1]).toMatchObject({ text_ok: false, source: 'carrier' });
    await idle();
    expect(twilio.seen.filter(({ body }) => body?.To === '+17275550171')).toHaveLength(1);

    const { phone } = await book('2027-04-08T11:00');
    await idle();
    const MessageSid = twilio.messages.at(-1).sid;
    await twilio.notify(hook, { To: phone, MessageSid, MessageStatus: 'failed', ErrorCode: '21610' });
    await expect.poll(() => consents(phone)[1]).toMatchObject({ text_ok: false, source: 'carrier' });
    expect((await world.api('GET', 'green/texts?limit=1')).items).toMatchObject([{ phone, status: 'failed' }]);
  });

  test('the owner records an answer from the command', async () => {
    const ran = await runFoyer(['texts', 'allow', '(727) 555-0172', '--site', 'green'], { world });
    expect(ran.stdout).toBe('+17275550172 will get texts about bookings.\n');
    const { texts } = await book('2027-04-08T12:00', { phone: '+17275550172', text_ok: undefined });
    await expect.poll(texts).toHaveLength(1);
    expect((await world.request('PUT', 'green/text-consent', { phone: 'soon', text_ok: true })).status).toBe(400);
  });
});

describe('when Twilio fails', () => {
  test('a text whose answer was lost is not sent twice, even while it cannot be looked up', async () => {
    twilio.fail({ match: /^POST/, times: 1, applied: true });
    twilio.fail({ match: /^GET/, times: 1, status: 503 });
    await page('+17275550173', 'Lost answer');
    const status = async () => (await world.api('GET', 'green/texts?limit=1')).items[0];
    await expect.poll(status).toMatchObject({ phone: '+17275550173', status: 'sent' });
    expect(twilio.textsTo('+17275550173')).toHaveLength(1);
  });

  test('a text that it never took is sent later', async () => {
    twilio.fail({ match: /^POST/, times: 1, status: 429 });
    twilio.fail({ match: /^POST/, times: 1, status: 500 });
    await page('+17275550174', 'Never taken');
    await expect.poll(() => twilio.seen.filter(({ url }) => url.includes('5550174'))).toHaveLength(1);
    await idle();
    expect(twilio.textsTo('+17275550174')).toEqual([]);
    world.clock.advance(60_000);
    await expect.poll(() => twilio.textsTo('+17275550174')).toHaveLength(1);
  });

  test('a text that the carrier drops raises an alert that holds no number', async () => {
    await page('+17275550175', 'Dropped');
    await idle();
    const MessageSid = twilio.messages.at(-1).sid;
    await twilio.notify(hook, { To: '+17275550175', MessageSid, MessageStatus: 'undelivered', ErrorCode: '30034' });
    await expect.poll(alerts).toContainEqual(expect.stringContaining('30034'));
    expect(alerts().join() + world.logLines.join()).not.toContain('555017');
  });
});

test('an erased person is in no table, and a late fact does not bring them back', async () => {
  const { call, phone, texts } = await book('2027-04-12T10:00');
  await expect.poll(texts).toHaveLength(1);
  const { id, customer_id, data } = world.events.findLast(({ type }) => type === 'appointment.booked');
  const notice = { channels: { sms: ['+17275550176'] }, title: 'Call back', text: phone };
  const noticeAgain = await publishFact(world, 'green', noticeRaised, notice, { call_id: call.id });
  await idle();
  const person = { customer_id, call_ids: [call.id], phones: [phone] };
  const held = await ask(world.bus, exportPerson, person, { site: 'green' });
  expect([held.text_consents.length, held.texts.length]).toEqual([1, 2]);

  await ask(world.bus, writeTombstones, person, { site: 'green' });
  expect(await ask(world.bus, erasePerson, person, { site: 'green' })).toMatchObject({ text_consents: 1, texts: 2 });
  await noticeAgain();
  await publishFact(world, 'green', appointmentBooked, data, { id, customer_id, call_id: call.id });
  await idle();
  for (const table of ['consents', 'texts', 'jobs']) {
    expect(JSON.stringify(await world.rows(`select * from outreach.${table}`))).not.toMatch(
      new RegExp(`${phone.slice(1)}|${call.id}`),
    );
  }
  expect(texts()).toHaveLength(1);
});

test('in quiet hours only an urgent page goes out, and by morning only what is still true', async () => {
  await at('2027-03-08T22:00:00-05:00');
  const { change, texts } = await book('2027-04-13T10:00');
  await change('move', { start_time: '2027-04-14T10:00' });
  await page('+17275550177', 'Routine');
  await page('+17275550177', 'Burst pipe', true);
  await at('2027-03-09T07:58:00-05:00');
  expect([...texts(), ...twilio.textsTo('+17275550177')]).toEqual([
    'URGENT GreenScape Landscaping: Burst pipe\nDetails',
  ]);
  await at('2027-03-09T08:00:05-05:00');
  expect(texts()).toEqual([expect.stringContaining('moved to Wed, Apr 14')]);
  expect(twilio.textsTo('+17275550177')).toHaveLength(2);
});

test('each reminder and summary is sent once, with two replicas, across a restart and the change to summer time', async () => {
  await at('2027-03-13T08:30:00-05:00');
  const [sunday, monday] = [await book('2027-03-14T09:00'), await book('2027-03-15T09:00', { site: 'owned' })];
  const [moved, cancelled] = [await book('2027-03-14T09:00'), await book('2027-03-15T09:00')];
  await moved.change('move', { start_time: '2027-03-15T11:00' });
  await cancelled.change('cancel');
  await monday.call.end();
  await expect.poll(() => facts('call.stored')).toHaveLength(1);
  const reminders = () =>
    [sunday, monday, moved, cancelled].map(({ texts }) => texts().filter((text) => text.includes('Reminder')).length);
  const summaries = () => twilio.textsTo(OWNER).filter((text) => /Summary.*Mar 1[34]/.test(text));

  await at('2027-03-13T09:58:00-05:00');
  expect(reminders()).toEqual([0, 0, 0, 0]);
  expect(twilio.textsTo(OWNER)).toContain(
    `GreenScape Landscaping: New booking: Design call\nMon, Mar 15, 9:00 AM\nMaria Lopez, ${monday.phone}`,
  );
  await at('2027-03-13T10:00:05-05:00');
  expect(reminders()).toEqual([1, 0, 0, 0]);
  expect(sunday.texts()[1]).toContain('Sun, Mar 14, 9:00 AM');
  expect(sunday.texts()[1]).not.toMatch(/cancel/i);

  await at('2027-03-13T18:00:05-05:00');
  await expect
    .poll(summaries)
    .toEqual([
      'GreenScape Landscaping: Summary of the day up to Sat, Mar 13, 6:00 PM\nCalls: 1\nBookings: 1\nOpen callbacks: 0\nUnanswered questions: 0',
    ]);
  await world.restart();
  await at('2027-03-14T09:58:00-04:00');
  expect(reminders()).toEqual([1, 0, 0, 0]);
  await at('2027-03-14T10:00:05-04:00');
  expect(reminders()).toEqual([1, 1, 1, 0]);
  // The host's clock is put back, and passes the same moments again.
  await at('2027-03-13T18:00:05-05:00');
  await at('2027-03-14T18:00:05-04:00');
  await expect.poll(() => summaries().at(-1)).toContain('Sun, Mar 14, 6:00 PM\nCalls: 0\nBookings: 0');
  await idle();
  expect([reminders(), summaries().length]).toEqual([[1, 1, 1, 0], 2]);
});

test('the check texts nobody, and names the fix', async () => {
  const site = world.foyer.runtime.sites.require('green');
  const withTwilio = (change) => checkTwilio({ ...site, twilio: { ...site.twilio, ...change } });
  const count = twilio.messages.length;
  expect(await checkTwilio(site)).toBe(`account "GreenScape", sending from ${twilio.from}`);
  await expect(withTwilio({ from: '+17275550181' })).rejects.toThrow('twilio.from');
  await expect(withTwilio({ auth_token: { reveal: () => 'old' } })).rejects.toThrow('twilio.auth_token');
  expect(twilio.messages).toHaveLength(count);
});
