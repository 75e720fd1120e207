import { afterAll, expect, test } from 'vitest';
import { z } from 'zod';
import { FakeDiscord } from '#eval/fakes/discord.ts';
import { FakeWebhookReceiver } from '#eval/fakes/webhook-receiver.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { tracesOf } from '#eval/testing/traces.ts';
import { FakeSlack } from '#infra/fakes/slack.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';
import { TOOLS } from '#libs/contracts/registry.ts';

const fakes = [new FakeSlack(), new FakeDiscord(), new FakeTwilio(), new FakeWebhookReceiver()];
const [slack, discord, twilio, receiver] = await Promise.all(fakes.map((fake) => fake.start()));
afterAll(() => Promise.all(fakes.map((fake) => fake.stop())));
// With Discord down, what was bound for it is parked.
discord.fail({ status: 500 });

const vendors = {
  slack: slack.settings(),
  discord: discord.settings(),
  twilio: twilio.settings(),
  webhooks: { n8n: receiver.settings() },
};
const world = await worldForFile({
  sites: {
    green: sampleSite('greenscape', {
      ...vendors,
      owner_notices: { bookings: true, slack: true, discord: true, sms: ['+17275550160'] },
      reception: {
        on_call: '+17275550161',
        services: [{ name: 'Lawn', duration: '1h', needs_address: true, questions: ['How big?'] }],
      },
    }),
    office: sampleSite('office', { ...vendors, door: { record: true, approval_seconds: 1 } }),
  },
  pace: { retryDelaysMs: [20] },
});

const CONSENT_LOG = /^compliance\.(consents|text_consents)$/;

/** Every text that a tool takes, from its declaration, so that a new tool or argument joins this test by itself. */
function markedArguments(tool, marker) {
  const { properties = {} } = z.toJSONSchema(tool.args, { unrepresentable: 'any' });
  const byType = { string: marker, array: [marker], boolean: true };
  return Object.fromEntries(Object.entries(properties).map(([name, { type }]) => [name, byType[type]]));
}

async function endMarked(call, marker) {
  call.callerSays(`It is ${marker} here`);
  call.assistantSays(`Goodbye, ${marker}`);
  const outputs = ['summary', 'category', 'sentiment', 'unheard_of'].map((name) => [name, { name, result: marker }]);
  await call.end({
    analysis: { summary: marker },
    artifact: {
      structuredOutputs: Object.fromEntries(outputs),
      presignedMonoUrl: world.vapi.record(call.id, { type: 'audio/wav', audio: Buffer.from(`RIFF ${marker}`) }),
    },
  });
}

async function settled(site, calls) {
  for (const { id } of calls) {
    await expect.poll(async () => (await world.request('GET', `${site}/calls/${id}/recording`)).status).toBe(200);
  }
  await settle(world);
}

/** A first call as a stranger, and a second that becomes a customer, books, and then tries every tool. */
async function plantCustomer(marker, from, spokenPhone, when) {
  const earlier = world.call('green', 'reception', { from });
  await earlier.answer();
  await earlier.tool('request_callback', { reason: marker, name: `Ann ${marker}` });
  await endMarked(earlier, marker);

  const call = world.call('green', 'reception', { from });
  await call.answer();
  const details = { full_name: `Ann ${marker}`, email: `${marker}@example.com`, phone_number: spokenPhone };
  expect(await call.tool('create_client', details)).toMatchObject({ status: 'created' });
  const { slots } = await call.tool('check_availability', { when });
  const booking = { slot_id: slots[0].slot_id, address: `12 ${marker} Street, 33701`, text_ok: true };
  expect(await call.tool('book_event', { ...booking, notes: marker, answers: [marker] })).toMatchObject({
    status: 'booked',
  });

  // A marker in every argument is often refused, so each tool is also sent one that it can act on.
  const acceptable = {
    ...details,
    name: details.full_name,
    new_person: false,
    ...booking,
    slot_id: slots[1].slot_id,
    when,
    service: 'Lawn',
    last_four: '0000',
  };
  for (const tool of TOOLS.filter(({ line, verb }) => line === 'reception' && verb !== 'decline_recording')) {
    const marked = { ...markedArguments(tool, marker), new_person: false };
    await call.tool(tool.verb, marked);
    await call.tool(tool.verb, { ...marked, ...acceptable });
  }
  await endMarked(call, marker);
  await twilio.reply(`${world.url}/twilio/green`, from, `Thanks, ${marker}`);
  await settled('green', [earlier, call]);
  const { customer_id } = await world.api('GET', `green/calls/${call.id}`);
  return { id: customer_id, calls: [earlier, call] };
}

test('an erased customer is in no table but the consent log, no stream, no recording and no log', async () => {
  const [marker, numbers] = ['zqxmarkerk', ['7275550142', '7275550143']];
  const { id, calls } = await plantCustomer(marker, '+17275550142', '727 555 0143', 'tomorrow');
  await plantCustomer('zqxbystandk', '+17275550152', '727 555 0153', 'Thursday');
  await expect
    .poll(() => tracesOf(world, [marker]))
    .toEqual(
      expect.arrayContaining(['identity.customers', 'calendar.appointments', 'crm.calls', 'store', 'stream parked']),
    );
  const lasting = (places) => places.filter((place) => !/jobs|outbox|stream (?!parked)/.test(place));
  const ofBystander = lasting(await tracesOf(world, ['zqxbystandk']));

  const exported = await world.api('GET', `green/customers/${id}/export`);
  for (const kind of ['customers', 'calls', 'callbacks', 'appointments', 'questions']) {
    expect(JSON.stringify(exported[kind]).toLowerCase(), kind).toContain(marker);
  }
  expect([exported.recordings.length, exported.consents.length]).toEqual([2, 2]);
  expect(JSON.stringify(exported)).not.toMatch(/zqxbystandk/i);

  expect(await world.api('POST', `green/customers/${id}/erase`)).toMatchObject({
    status: 'done',
    consent_log_retained: true,
    counts: { customers: 1, calls: 2, recordings: 2, vapi_calls: 2 },
  });
  const outsideConsentLog = async () =>
    (await tracesOf(world, [marker, ...numbers])).filter((place) => !CONSENT_LOG.test(place));
  expect(await outsideConsentLog()).toEqual([]);
  expect(calls.filter(({ id }) => world.vapi.calls.has(id) || world.vapi.recordings.has(id))).toEqual([]);
  expect(await tracesOf(world, ['zqxbystandk'])).toEqual(expect.arrayContaining(ofBystander));
  expect(await tracesOf(world, numbers)).toContain('compliance.consents');
  expect(await world.api('POST', `green/customers/${id}/erase`)).toMatchObject({ status: 'already_anonymized' });

  // Vapi sends the reports again.
  for (const call of calls) await endMarked(call, marker);
  await expect.poll(() => calls.some(({ id }) => world.vapi.calls.has(id))).toBe(false);
  await settle(world);
  expect(await outsideConsentLog()).toEqual([]);
});

test('a second person on the same number is whole after the first is erased, and in none of their export', async () => {
  const [first, second, from] = ['zqxfirstk', 'zqxsecondk', '+17275550172'];
  const { id } = await plantCustomer(first, from, '727 555 0173', 'next Monday');
  const call = world.call('green', 'reception', { from });
  await call.answer();
  await call.tool('create_client', { full_name: `Bob ${second}`, email: `${second}@example.com` });
  const { slots } = await call.tool('check_availability', { when: 'next Wednesday' });
  const booking = { slot_id: slots[0].slot_id, address: `9 ${second} Street, 33701`, notes: second, answers: [second] };
  expect(await call.tool('book_event', booking)).toMatchObject({ status: 'booked' });
  await call.tool('request_callback', { name: `Bob ${second}`, reason: second });
  await endMarked(call, second);
  await settled('green', [call]);

  const bob = (await world.api('GET', `green/calls/${call.id}`)).customer_id;
  const heldOnBob = async () => {
    const { customers, calls, callbacks, appointments, recordings } = await world.api(
      'GET',
      `green/customers/${bob}/export`,
    );
    const jobs = await world.rows('select key from outreach.jobs where customer_id = $1 and due_at > $2', [
      bob,
      world.clock.now(),
    ]);
    return { customers, calls, callbacks, appointments, recordings: recordings.length, jobs };
  };
  const before = await heldOnBob();
  expect(before).toMatchObject({ calls: [{}], callbacks: [{}], appointments: [{ status: 'booked' }], recordings: 1 });
  expect(JSON.stringify(before)).not.toContain(first);
  expect(JSON.stringify(await world.api('GET', `green/customers/${id}/export`))).not.toMatch(new RegExp(second, 'i'));

  expect(await world.api('POST', `green/customers/${id}/erase`)).toMatchObject({ status: 'done' });
  await settle(world);
  expect(await heldOnBob()).toEqual(before);
  expect(world.vapi.calls.has(call.id)).toBe(true);
  expect((await tracesOf(world, [first])).filter((place) => !CONSENT_LOG.test(place))).toEqual([]);
});

test('an erased door visitor leaves no trace either', async () => {
  const [marker, name] = ['zqxvisitork', 'Dana Zqxvisitork'];
  const calls = [];
  for (const tool of TOOLS.filter(({ line }) => line === 'door')) {
    const call = world.call('office', 'door', { from: '+17275550111' });
    await call.answer();
    await call.tool('verify_identity', { utterance: `This is ${name}`, name });
    await call.tool(tool.verb, markedArguments(tool, name));
    await endMarked(call, marker);
    calls.push(call);
  }
  await world.api('POST', 'office/passes', { kind: 'name', value: name });
  await settled('office', calls);
  expect(await tracesOf(world, [marker])).toEqual(expect.arrayContaining(['door.visits', 'crm.calls', 'store']));
  expect(JSON.stringify(await world.api('GET', `office/export?visitor_name=${name}`))).toContain(calls[0].id);

  const erase = () => world.api('POST', 'office/erasures', { visitor_name: name.toUpperCase() });
  expect(await erase()).toMatchObject({ status: 'done', counts: { calls: calls.length, recordings: calls.length } });
  expect(await tracesOf(world, [marker])).toEqual([]);
  expect(await erase()).toMatchObject({ status: 'already_anonymized' });
});
