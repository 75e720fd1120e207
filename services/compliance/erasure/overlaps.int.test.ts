import { afterAll, expect, test } from 'vitest';
import { FakeDiscord } from '#eval/fakes/discord.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { tracesOf } from '#eval/testing/traces.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';

// People whose records touch: duplicates, households and the owner.

const [OWNER, LINE] = ['+17275550160', '+17275550199'];
const [twilio, discord] = await Promise.all([new FakeTwilio().start(), new FakeDiscord().start()]);
afterAll(() => Promise.all([twilio.stop(), discord.stop()]));
discord.fail({ status: 500 });

const world = await worldForFile({
  sites: {
    green: sampleSite('greenscape', {
      twilio: twilio.settings(),
      discord: discord.settings(),
      owner_notices: { bookings: true, discord: true, sms: OWNER },
      reception: { crews: 5, numbers: [LINE] },
    }),
  },
  pace: { retryDelaysMs: [20] },
});

const addCustomer = (details) => world.api('POST', 'green/customers', details);
const erase = async ({ id }) => expect((await world.api('POST', `green/customers/${id}/erase`)).status).toBe('done');
const idle = () => settle(world, 'identity', 'calendar', 'crm', 'outreach');
const outsideConsentLog = async (...needles) =>
  (await tracesOf(world, needles)).filter((place) => !/^compliance\.(text_)?consents$/.test(place));

async function bookByPhone(from, name) {
  const call = world.call('green', 'reception', { from });
  await call.tool('client_lookup', { name });
  const { slots } = await call.tool('check_availability', { when: 'Thursday', service: 'Design call' });
  expect((await call.tool('book_event', { slot_id: slots[0].slot_id, text_ok: true })).status).toBe('booked');
  await idle();
}

test("a shared number's STOP outlasts the erasure of one who used it", async () => {
  const phone = '+17275550131';
  const ann = await addCustomer({ name: 'Ann Lee', phone });
  await addCustomer({ name: 'Bob Lee', phone });
  await bookByPhone(phone, 'Ann Lee');
  await twilio.reply(`${world.url}/twilio/green`, phone, 'Please stop texting me');
  await erase(ann);
  await bookByPhone(phone, 'Bob Lee');
  expect(twilio.textsTo(phone)).toHaveLength(1);
  expect(await tracesOf(world, [ann.id])).not.toContain('outreach.consents');
});

test("another customer's call in progress from the person's phone is left alone", async () => {
  const phone = '+17275550132';
  await addCustomer({ name: 'Di Fox', phone: '+17275550133', email: 'di@example.com' });
  const call = world.call('green', 'reception', { from: phone });
  await call.answer();
  const found = await call.tool('client_lookup', { email: 'di@example.com', last_four: '0133' });
  expect(found.name).toMatch(/^Di/);
  await call.tool('request_callback', { reason: 'zqxborrowed', phone_number: '+17275550133' });
  await world.api('POST', 'green/erasures', { phone });
  expect(await tracesOf(world, ['zqxborrowed'])).toContain('crm.callbacks');
  await call.end();
  await expect.poll(async () => (await world.request('GET', `green/calls/${call.id}`)).status).toBe(200);
});

test('a number that a customer only spoke is neither erased with them nor called clean', async () => {
  const call = world.call('green', 'reception', { web: true });
  await call.tool('create_client', { full_name: 'Gus Web', phone_number: '727 555 0138' });
  expect((await world.request('POST', 'green/erasures', { phone: '+17275550138' })).status).toBe(409);
});

test("the export of a team member's number holds no notice about anyone else", async () => {
  await addCustomer({ name: 'Eve Zqxother', phone: '+17275550134' });
  await bookByPhone('+17275550134', 'Eve Zqxother');
  expect(twilio.textsTo(OWNER).join()).toContain('Zqxother');
  const exported = await world.api('GET', `green/export?phone=${encodeURIComponent(OWNER)}`);
  expect(JSON.stringify(exported)).not.toContain('Zqxother');
});

test("a customer's export has what was done to a duplicate before the merge", async () => {
  const kept = await addCustomer({ name: 'Hal Ode' });
  const twin = await addCustomer({ name: 'Harold Ode' });
  await world.api('POST', `green/customers/${twin.id}/merge`, { into: kept.id });
  await settle(world, 'identity', 'crm', 'console');
  const { activity } = await world.api('GET', `green/customers/${kept.id}/export`);
  expect(activity).toContainEqual(expect.objectContaining({ route: 'POST customers', target: twin.id }));
});

test('a call whose report was lost before the erasure still gets its consent row, and goes from Vapi', async () => {
  const from = '+17275550135';
  const call = world.call('green', 'reception', { from, to: LINE });
  call.callerSays('zqxunreported');
  await call.hangUp();
  await world.api('POST', 'green/erasures', { phone: from });
  world.clock.advance(10 * 60_000);
  await expect.poll(() => world.vapi.calls.has(call.id)).toBe(false);
  expect((await world.api('GET', `green/consents?vapi_call_id=${call.id}`)).items).toHaveLength(1);
  await expect.poll(() => outsideConsentLog('zqxunreported', from)).toEqual([]);
});

test('work that waits under the id of a merged duplicate is erased too', async () => {
  world.clock.set('2027-01-11T22:00:00-05:00');
  const kept = await addCustomer({ name: 'Flo Zqxtwin', phone: '+17275550136' });
  const twin = await addCustomer({ name: 'Florence Zqxtwin', phone: '+17275550137' });
  const booking = { customer_id: twin.id, service: 'Design call', start_time: '2027-01-15T10:00' };
  await world.api('POST', 'green/appointments', booking);
  await expect
    .poll(() => tracesOf(world, ['zqxtwin']))
    .toEqual(expect.arrayContaining(['outreach.jobs', 'stream parked']));
  await world.api('POST', `green/customers/${twin.id}/merge`, { into: kept.id });
  await erase(kept);
  expect(await outsideConsentLog('zqxtwin', '7275550136', '7275550137')).toEqual([]);
});
