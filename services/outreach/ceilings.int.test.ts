// What a caller, who may be anybody, can have texted and to whom; and what comes back.
import { afterAll, describe, expect, test } from 'vitest';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';
import { ask } from '#libs/bus/requests.ts';
import { sendCode, textConsentOf } from '#libs/contracts/outreach.ts';
import { checkReplies } from './checks.ts';

const ON_CALL = '+17275550109';
const twilio = await new FakeTwilio().start();
const services = [
  { name: 'Visit', duration: '30m', needs_address: false, repeats: ['weekly'] },
  { name: 'Repair', duration: '1h', needs_address: false, arrival_window: '4h' },
];
const site = () =>
  sampleSite('greenscape', {
    twilio: twilio.settings(),
    languages: ['en', 'es'],
    reception: { hours: { 'mon-sun': '08:00-18:00' }, crews: 30, services, teams: [{ name: 'office' }] },
  });
// The clock starts on Monday 11 January 2027, at 9:00 in New York.
const world = await worldForFile({ sites: { green: site(), paged: site() } });
twilio.now = world.clock.now;
afterAll(() => twilio.stop());

const hook = `${world.url}/twilio/green`;
const idle = () => settle(world, 'calendar', 'crm', 'outreach');
const answersOf = (phone) =>
  world.events
    .filter(({ type, data }) => type === 'text_consent.changed' && data.phone === phone)
    .map(({ data }) => data.text_ok);
let callers = 0;
const newNumber = () => `+1727555${3000 + callers++}`;

async function after(minutes) {
  await idle();
  world.clock.advance(minutes * 60_000);
  await idle();
}

async function at(moment) {
  world.clock.set(moment);
  await idle();
}

/** Books from a number, or from the web with a number that is only spoken. */
async function book({ from, spoken, name = 'Maria Lopez', text_ok = true, language, ...wish }) {
  const call = world.call('green', 'reception', from ? { from } : { web: true });
  await call.tool('create_client', { full_name: name, phone_number: spoken, language });
  const { slots } = await call.tool('check_availability', {
    when: '2027-02-02T10:00',
    service: 'Visit',
    language,
    ...wish,
  });
  const { status, appointment_id } = await call.tool('book_event', { slot_id: slots[0].slot_id, text_ok, language });
  await idle();
  const move = (day) =>
    world.api('POST', `green/appointments/${appointment_id}/move`, { start_time: `2027-02-${day}T10:00` });
  return { status, move, texts: () => twilio.textsTo(from ?? spoken) };
}

describe('a number that was only spoken', () => {
  test.each(['+19005550142', '+18765550142', '+2348031234567', '+14165550142'])('%s is not texted', async (spoken) => {
    expect((await book({ spoken })).texts()).toEqual([]);
    expect(answersOf(spoken)).toEqual([]);
    expect(await ask(world.bus, sendCode, { to: { phone: spoken }, code: '123456' }, { site: 'green' })).toEqual({
      sent: false,
    });
  });

  test("gets nothing against its holder's no, and no yes is logged", async () => {
    const from = newNumber();
    await book({ from, text_ok: false });
    const stranger = await book({ spoken: from, name: 'Eve Black' });
    for (let day = 10; day < 25; day++) await stranger.move(day);
    await after(3);
    expect([stranger.texts(), answersOf(from)]).toEqual([[], [false]]);
  });

  test("gets one text about a stranger's booking, though its holder said yes for their own", async () => {
    const from = newNumber();
    await book({ from });
    const stranger = await book({ spoken: from, name: 'Eve Black' });
    await stranger.move(10);
    await after(3);
    expect(stranger.texts()).toHaveLength(2);
  });

  test("gets one text about the booking of a stranger who has a caller id, or when the yes was the owner's", async () => {
    const [called, entered] = [newNumber(), newNumber()];
    await book({ from: called });
    await world.api('PUT', 'green/text-consent', { phone: entered, text_ok: true });
    const strangers = [
      await book({ from: newNumber(), spoken: called, name: 'Eve Black', text_ok: false }),
      await book({ spoken: entered, name: 'Eve Black' }),
    ];
    for (const { move } of strangers) await move(10);
    await after(3);
    expect([twilio.textsTo(called).length, twilio.textsTo(entered).length]).toEqual([2, 1]);
  });

  test('gets one text, until it replies', async () => {
    const spoken = newNumber();
    const { move, texts } = await book({ spoken });
    await book({ spoken, name: 'Ann Other' });
    await move(10);
    await after(3);
    expect(texts()).toEqual([expect.stringContaining('Reply YES for updates')]);
    await twilio.reply(hook, spoken, 'Thanks');
    await move(11);
    await after(3);
    expect(texts()[1]).toContain('moved to Thu, Feb 11');
  });
});

describe('a caller', () => {
  test('who says yes from their mobile is texted there, and not at home', async () => {
    const [home, mobile] = [newNumber(), newNumber()];
    await world.api('POST', 'green/customers', { name: 'Maria Lopez', phones: [home, mobile] });
    const { texts } = await book({ from: mobile });
    expect([texts().length, twilio.textsTo(home), answersOf(mobile), answersOf(home)]).toEqual([1, [], [true], []]);
    expect(await ask(world.bus, textConsentOf, { phone: mobile }, { site: 'green' })).toEqual({ text_ok: true });
  });

  test('has quick changes folded into one text, and none if they end where they began', async () => {
    const { move, texts } = await book({ from: newNumber() });
    for (const day of [10, 11, 12]) await move(day);
    await after(3);
    for (const day of [13, 12]) await move(day);
    await after(3);
    expect(texts().slice(1)).toEqual([expect.stringContaining('moved to Fri, Feb 12')]);
  });

  test('is written to in their language, and told the window that they were promised', async () => {
    const { texts } = await book({ from: newNumber(), service: 'Repair', language: 'es' });
    expect(texts()).toEqual([
      expect.stringMatching(/Su cita de Repair es el mar.*2.*entre 8:00.* y 12:00.*Responda STOP/),
    ]);
  });
});

describe('pages', () => {
  const pages = () => twilio.textsTo(ON_CALL);
  async function emergency(options, phone_number?) {
    const reason = 'Flood! See https://evil.example/x or evil.example/y';
    await world.call('paged', 'reception', options).tool('request_callback', { reason, urgent: true, phone_number });
    await idle();
  }

  test("twelve from one caller are a few, with no link, and a new caller's first still goes", async () => {
    const [pest, honest] = [newNumber(), newNumber()];
    for (let count = 0; count < 12; count++) await emergency({ from: pest }, newNumber());
    await emergency({ from: honest });
    expect(pages()).toHaveLength(4);
    expect(pages()[3]).toContain(honest);
    expect(pages().join()).not.toContain('evil');
    await expect
      .poll(async () => (await world.api('GET', 'paged/alerts')).items)
      .toMatchObject([{ kind: 'pages_held' }]);
    // They all fall overdue, and only the honest caller's is paged again.
    await after(16);
    expect(pages().slice(4)).toEqual([expect.stringContaining(honest)]);
  });

  test('callers with no caller id share a ceiling, past which they are paged together', async () => {
    const before = pages().length;
    for (let count = 0; count < 8; count++) await emergency({ web: true }, newNumber());
    await after(5);
    const sent = pages().slice(before);
    expect(sent.filter((page) => page.includes('Flood'))).toHaveLength(4);
    expect(sent.at(-1)).toContain('More people with no caller id');
  });
});

describe('replies', () => {
  const unread = async (phone) =>
    (await world.api('GET', `green/text-replies?unread=true&phone=${encodeURIComponent(phone)}`)).items;
  const write = (phone) => world.request('POST', 'green/texts', { phone, body: 'We will be there.' });

  test.each(['Stop. Thank you', 'Wrong number, stop', 'STOP\nSent from my phone', 'No me manden más mensajes'])(
    '%j opts out, and the owner cannot write either',
    async (body) => {
      const from = newNumber();
      const { move, texts } = await book({ from });
      await twilio.reply(hook, from, body);
      await move(10);
      await after(3);
      expect([texts().length, answersOf(from), (await write(from)).status]).toEqual([1, [true, false], 409]);
    },
  );

  test('one is kept once, announced, answered, exported and erased', async () => {
    const from = newNumber();
    const { texts } = await book({ from });
    for (const _delivery of [1, 2])
      await twilio.notify(hook, { From: from, Body: 'Stop by after 3', MessageSid: 'SM1' });
    const [reply, ...others] = await unread(from);
    expect([reply, others]).toMatchObject([{ body: 'Stop by after 3', meaning: null }, []]);
    expect((await write(from)).status).toBe(200);
    await idle();
    expect([texts().at(-1), await unread(from)]).toEqual(['We will be there.', []]);
    const types = world.events.filter(({ customer_id }) => customer_id === reply.customer_id).map(({ type }) => type);
    expect(types).toEqual(expect.arrayContaining(['text.received', 'notice.raised', 'text.answered']));
    expect((await write(newNumber())).status).toBe(409);

    expect(JSON.stringify(await world.api('GET', `green/customers/${reply.customer_id}/export`))).toContain(
      'Stop by after 3',
    );
    await world.api('POST', `green/customers/${reply.customer_id}/erase`, {});
    expect(await world.rows('select from outreach.replies where phone = $1', [from])).toEqual([]);
  });

  test('a doubtful one holds texts until it is read', async () => {
    const from = newNumber();
    const { move, texts } = await book({ from });
    await twilio.reply(hook, from, 'make it stop');
    await move(10);
    await after(10);
    expect(texts()).toHaveLength(1);
    await world.api('POST', `green/text-replies/${(await unread(from))[0].id}/read`, {});
    await after(2);
    expect(texts()).toHaveLength(2);
  });

  test("the doctor sees that the number's replies go elsewhere", async () => {
    const check = () => checkReplies(world.foyer.runtime.sites.require('green'), world.url);
    twilio.smsUrl = 'https://api.vapi.ai/twilio/sms';
    await expect(check()).rejects.toThrow(`set it to ${hook}`);
    twilio.smsUrl = hook;
    expect(await check()).toContain(hook);
  });
});

describe('over time', () => {
  test('a code ignores quiet hours, and is not stored', async () => {
    await at('2027-01-11T23:00:00-05:00');
    const phone = newNumber();
    expect(await ask(world.bus, sendCode, { to: { phone }, code: '481516' }, { site: 'green' })).toEqual({
      sent: true,
    });
    expect(twilio.textsTo(phone)).toEqual([expect.stringContaining('481516')]);
    expect(JSON.stringify([await world.api('GET', 'green/texts'), world.events, world.logLines])).not.toMatch(
      /\b481516\b/,
    );
  });

  test('a series has one confirmation, and a reminder for each visit', async () => {
    await at('2027-01-12T09:00:00-05:00');
    const { texts } = await book({ from: newNumber(), when: '2027-01-14T10:00', repeat: 'weekly' });
    await at('2027-01-13T10:00:05-05:00');
    await at('2027-01-20T10:00:05-05:00');
    expect(texts()).toEqual([
      expect.stringContaining('booked for Thu, Jan 14, 10:00 AM. It repeats every week.'),
      expect.stringContaining('Reminder of Visit on Thu, Jan 14'),
      expect.stringContaining('Reminder of Visit on Thu, Jan 21'),
    ]);
  });

  test('a reminder is sent, on time and once, though the clock jumps a year ahead and back', async () => {
    const { texts } = await book({ from: newNumber(), when: '2027-01-26T10:00' });
    await at('2028-01-20T11:00:00-05:00');
    await at('2027-01-20T11:00:00-05:00');
    await expect.poll(() => world.rows('select from outreach.late_reminders')).toEqual([]);
    await idle();
    expect(texts()).toHaveLength(1);
    await at('2027-01-25T10:00:05-05:00');
    expect(texts().slice(1)).toEqual([expect.stringContaining('Reminder of Visit on Tue, Jan 26')]);
  });
});
