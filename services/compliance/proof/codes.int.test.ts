import { afterAll, describe, expect, test } from 'vitest';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { tracesOf } from '#eval/testing/traces.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';
import { siteFile } from '#libs/config/site.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';

const twilio = await new FakeTwilio().start();
afterAll(() => twilio.stop());
const site = (reception) =>
  sampleSite('greenscape', { twilio: twilio.settings(), reception: { crews: 10, ...reception } });
// It is night, when other texts wait.
const world = await worldForFile({
  sites: { green: site(), clinic: site({ identity: 'code' }) },
  now: '2027-01-11T23:00:00-05:00',
});

let count = 0;
const newNumber = () => `+1813555${String(1000 + count++)}`;
const call = (from, at = 'green', options = {}) => world.call(at, 'reception', { from, ...options });
const add = (name, more = {}, at = 'green') =>
  world.api('POST', `${at}/customers`, { name, phone: newNumber(), ...more });
const codesTo = (phone) => twilio.messages.flatMap(({ to, body }) => (to === phone && /\b\d{6}\b/.exec(body)) || []);
const otherThan = (code) => String((Number(code) + 1) % 1e6).padStart(6, '0');
const tries = async (line, code) => (await line.tool('verify_code', { code })).status;

async function codeFor(line, { phone }) {
  expect(await line.tool('verify_code')).toMatchObject({ status: 'sent' });
  return codesTo(phone).at(-1);
}

async function book(line, args = {}) {
  const { slots } = await line.tool('check_availability', { when: 'next week', service: 'Design call' });
  return line.tool('book_event', { slot_id: slots[0].slot_id, ...args });
}

async function hearReports() {
  const reports = [];
  world.bus.nats.subscribe('reports.>', { callback: (_error, message) => void reports.push(message.string()) });
  await world.bus.nats.flush();
  return reports;
}

describe('a code', () => {
  test('makes the change that waited for it, and is kept nowhere', async () => {
    const ann = await add('Ann Lee', { email: 'ann@example.com' });
    const line = call(ann.phone);
    await line.answer();
    expect(await line.tool('update_client', { email: 'lee@example.com' })).toMatchObject({ status: 'requested' });
    const code = await codeFor(line, ann);
    line.callerSays(`It says ${[...code].join(' ')}, that is ${code}`);
    expect(await tries(line, code)).toBe('verified');
    expect(await line.tool('update_client', { full_name: 'Ann Grey' })).toMatchObject({ status: 'updated' });
    expect(await world.api('GET', `green/customers/${ann.id}`)).toMatchObject({
      name: 'Ann Grey',
      email: 'lee@example.com',
    });
    expect((await world.api('GET', 'green/requests')).items).toMatchObject([
      { status: 'accepted', settled_by: 'code' },
    ]);

    await line.end({ analysis: { summary: `She gave ${code}.` } });
    await settle(world);
    expect(JSON.stringify(await world.api('GET', `green/calls/${line.id}`))).toContain(
      'It says [hidden], that is [hidden]',
    );
    // With its neighbours, as six digits alone turn up in ids and times by chance.
    const needles = [` ${code}`, `"${code}`, [...code].join(' ')];
    expect(await tracesOf(world, needles)).toEqual([]);
    expect(JSON.stringify(world.events)).not.toMatch(new RegExp(needles.join('|')));
    expect(await call(ann.phone).tool('update_client', { full_name: 'Ann Later' })).toMatchObject({
      status: 'requested',
    });
  });

  test('is hidden in a report that lists no tool calls', async () => {
    const ann = await add('Ann Lee');
    const line = call(ann.phone);
    const code = await codeFor(line, ann);
    const reports = await hearReports();
    await line.end({ artifact: { messages: [], transcript: `User: ${code}` } });
    await settle(world);
    expect(await world.api('GET', `green/calls/${line.id}`)).toMatchObject({ transcript: 'User: [hidden]' });
    expect(reports.find((report) => report.includes(line.id))).toContain('"User: [hidden]"');
  });

  test('is hidden in such a report while identity cannot say whether one was sent', async () => {
    const ann = await add('Ann Lee');
    const line = call(ann.phone);
    const code = await codeFor(line, ann);
    const reports = await hearReports();
    await world.rows('alter table identity.codes rename to away');
    await line
      .end({ artifact: { messages: [], transcript: `User: ${code}` } })
      .finally(() => world.rows('alter table identity.away rename to codes'));
    await expect.poll(() => reports.find((report) => report.includes(line.id))).toContain('"User: [hidden]"');
  });

  test('has three tries and ten minutes, on its own call only', async () => {
    const ann = await add('Ann Lee');
    const line = call(ann.phone);
    const first = await codeFor(line, ann);
    expect(await tries(call(ann.phone), first)).toBe('wrong');
    await Promise.all([1, 2, 3].map(() => tries(line, otherThan(first))));
    expect(await tries(line, first)).toBe('wrong');

    const second = await codeFor(line, ann);
    world.clock.advance(11 * MINUTE_MS);
    expect(await tries(line, second)).toBe('wrong');
    expect(await tries(line, await codeFor(line, ann))).toBe('verified');
  });

  test('is sent three times a call and five times a day, and once for a repeated request', async () => {
    const { phone } = await add('Ann Lee');
    const statuses = [];
    for (const line of [call(phone), call(phone)])
      for (const id of ['a', 'a', 'b', 'c', 'd']) statuses.push((await line.tool('verify_code', {}, id)).status);
    expect(statuses.join(' ')).toBe('sent sent sent sent limit sent sent sent limit limit');
    expect(codesTo(phone)).toHaveLength(5);
  });

  test('goes to no contact that was only spoken, or that came during the call', async () => {
    const spoken = newNumber();
    await call(null).tool('create_client', { full_name: 'Wes Webb', email: 'wes@example.com', phone_number: spoken });
    const later = call(null);
    await later.tool('client_lookup', { email: 'wes@example.com', last_four: spoken });
    const fresh = newNumber();
    const first = call(fresh);
    await first.tool('create_client', { full_name: 'Nia New' });
    for (const line of [later, first])
      expect(await line.tool('verify_code')).toMatchObject({
        status: 'unreachable',
        said: expect.stringMatching(/call you back/),
      });
    expect([...codesTo(spoken), ...codesTo(fresh)]).toEqual([]);
  });

  test('is asked for in Spanish', async () => {
    world.writeSite('green', { ...site(), languages: ['en', 'es'] });
    const { phone } = await add('Ana Reyes');
    await expect
      .poll(async () => (await call(phone).tool('client_lookup', { language: 'es' })).said)
      .toMatch(/^Gracias/);
    expect((await call(phone).tool('verify_code', { language: 'es' })).said).toMatch(/código de seis dígitos/);
  });
});

describe('a fourth change in a day', () => {
  async function atTheFourth() {
    const ann = await add('Ann Lee');
    const line = call(ann.phone);
    const { appointment_id } = await book(line);
    for (const when of ['next Tuesday', 'next Wednesday', 'next Thursday']) {
      const { slots } = await line.tool('check_availability', { when, appointment_id });
      await line.tool('update_event', { appointment_id, slot_id: slots[0].slot_id });
    }
    expect(await line.tool('delete_event', { appointment_id })).toMatchObject({ status: 'requested' });
    const status = async () => (await world.api('GET', `green/appointments/${appointment_id}`)).status;
    expect(await status()).toBe('booked');
    return { ann, line, status };
  }

  test('is made by a code', async () => {
    const { ann, line, status } = await atTheFourth();
    await tries(line, await codeFor(line, ann));
    expect(await status()).toBe('cancelled');
  });

  test("is made by the owner's yes, once", async () => {
    const { ann, status } = await atTheFourth();
    const [{ id }] = (await world.api('GET', `green/requests?customer_id=${ann.id}`)).items;
    for (const _twice of [1, 2])
      expect(await world.api('POST', `green/requests/${id}/accept`)).toMatchObject({ status: 'accepted' });
    expect(await status()).toBe('cancelled');
    expect((await world.request('POST', `green/requests/${id}/decline`)).status).toBe(409);
  });
});

describe('identity: code', () => {
  test('needs a way to send one', () => {
    const { error } = siteFile.safeParse({ ...site({ identity: 'code' }), twilio: undefined, files: undefined });
    expect(error.issues).toContainEqual(expect.objectContaining({ path: ['reception', 'identity'] }));
  });

  test('tells and changes nothing before the code, which opens one person only', async () => {
    const dan = await add('Dan Ortiz', {}, 'clinic');
    const { appointment_id } = await book(call(dan.phone, 'clinic'));
    const lucy = call(dan.phone, 'clinic');
    await lucy.tool('create_client', { full_name: 'Lucy Ortiz' });
    const hers = await book(lucy);

    const line = call(dan.phone, 'clinic');
    const before = [
      (await line.answer()).assistant,
      await line.tool('client_lookup'),
      await line.tool('event_lookup'),
      await line.tool('check_availability', { when: 'an hour later', appointment_id }),
      await line.tool('delete_event', { appointment_id }),
    ];
    expect(JSON.stringify(before)).not.toMatch(new RegExp(`Ortiz|${appointment_id}|slot_id":"`));
    expect(await tries(line, await codeFor(line, dan))).toBe('verified');
    expect(await line.tool('event_lookup')).toMatchObject({ appointments: [{ appointment_id }] });

    expect(await line.tool('event_lookup', { name: 'Lucy Ortiz' })).toMatchObject({ status: 'unidentified' });
    expect((await line.tool('delete_event', { appointment_id: hers.appointment_id })).status).not.toBe('cancelled');
    expect(await tries(line, await codeFor(line, dan))).toBe('verified');
    expect(await line.tool('delete_event', { appointment_id: hers.appointment_id })).toMatchObject({
      status: 'cancelled',
    });
  });
});
