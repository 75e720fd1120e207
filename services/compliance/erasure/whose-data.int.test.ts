import { randomUUID } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { tracesOf } from '#eval/testing/traces.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';

const twilio = await new FakeTwilio().start();
afterAll(() => twilio.stop());
const world = await worldForFile({
  sites: { green: sampleSite('greenscape', { twilio: twilio.settings(), reception: { crews: 5 } }) },
});

let count = 0;
const newNumber = () => `+1813555${String(1000 + count++)}`;
const add = (name, more = {}) => world.api('POST', 'green/customers', { name, phone: newNumber(), ...more });
const preview = ({ id }) => world.api('GET', `green/customers/${id}/erase`);
const erase = ({ id }, include) => world.api('POST', `green/customers/${id}/erase`, { include });
const isKept = async ({ id }) => (await world.request('GET', `green/calls/${id}`)).ok && world.vapi.calls.has(id);

async function ring(from, ...tools) {
  const call = world.call('green', 'reception', { from });
  await call.answer();
  for (const [name, args] of tools) await call.tool(name, typeof args === 'function' ? await args(call) : args);
  await call.end();
  await settle(world);
  return call;
}

async function expectToStay(customer, call) {
  expect(await world.api('GET', `green/customers/${customer.id}/export`)).toMatchObject({ calls: [], callbacks: [] });
  expect((await erase(customer)).left).toContainEqual(expect.objectContaining({ kind: 'call', id: call.id }));
  // Neither a report that is sent again nor the later sweep may take it.
  await call.end();
  world.clock.advance(3 * 60_000);
  await settle(world);
  expect(await isKept(call)).toBe(true);
}

const booking = (args) => async (call) => {
  const { slots } = await call.tool('check_availability', { when: 'next week', service: 'Design call' });
  return { slot_id: slots[0].slot_id, ...args };
};

test.each([
  ['from her phone', (vera) => [vera.phone, {}]],
  ['from another phone', (vera) => [newNumber(), { phone_number: vera.phone }]],
  ['from the web', (vera) => [null, { phone_number: vera.phone }]],
])("Sue's callback on her mother's number, left %s, is not her mother's", async (_how, leftBy) => {
  const vera = await add('Vera Stone');
  const hers = await ring(vera.phone, ['request_callback', { name: 'Vera', reason: 'Her own' }]);
  const [from, args] = leftBy(vera);
  const sues = await ring(from, ['request_callback', { ...args, name: 'Sue Stone', reason: 'Zqxsue' }]);

  const exported = await world.api('GET', `green/customers/${vera.id}/export`);
  expect(exported.calls).toMatchObject([{ vapi_call_id: hers.id }]);
  expect(JSON.stringify(exported)).not.toMatch(new RegExp(`zqxsue|${sues.id}`, 'i'));
  expect(await erase(vera)).toMatchObject({ status: 'done', left: [{ kind: 'call', id: sues.id }] });

  // Vapi may send a report again at any time.
  await sues.end();
  await settle(world);
  expect([await isKept(hers), await isKept(sues)]).toEqual([false, true]);
  const { items } = await world.api('GET', 'green/callbacks?status=open');
  expect(items).toContainEqual(expect.objectContaining({ vapi_call_id: sues.id }));
});

test.each([
  [
    'two customers spoke',
    [
      ['client_lookup', { name: 'Sue Stone' }],
      ['client_lookup', { name: 'Vera Stone' }],
    ],
  ],
  ['somebody else left a callback', [['request_callback', { name: 'Rob Stone', reason: 'His own' }]]],
])('a call on which %s is only listed for the first speaker', async (_what, tools) => {
  const vera = await add('Vera Stone');
  await add('Sue Stone', { phone: vera.phone });
  const shared = await ring(vera.phone, ['client_lookup', { name: 'Vera Stone' }], ...tools);
  await expectToStay(vera, shared);
});

test("a callback that the first release filed under the number's holder is not the holder's", async () => {
  const vera = await add('Vera Stone');
  const sues = await ring(vera.phone, ['request_callback', { reason: 'Her own' }]);
  await world.rows("update crm.callbacks set name = 'Sue Stone' where call_id = $1", [sues.id]);
  await expectToStay(vera, sues);
  expect((await world.api('GET', 'green/callbacks?status=open')).items).toContainEqual(
    expect.objectContaining({ vapi_call_id: sues.id, customer_id: null }),
  );
});

test("another's appointment loses only the words that name them, through its whole series", async () => {
  const [ona, other] = [await add('Zqxona Pike'), await add('Her Neighbour')];
  await world.api(
    'POST',
    'green/appointments/import',
    `Client,Title,Start,End,Notes,Repeats
Her Neighbour,Fence by Zqxona Pike,2027-01-25 10:00,2027-01-25 11:00,Gate 4471,weekly
Her Neighbour,Pond,2027-01-26 10:00,2027-01-26 11:00,Key is with Zqxona Pike,weekly`,
  );
  const { maybe } = await preview(ona);
  expect(maybe.map(({ parts }) => parts).sort()).toEqual([['notes'], ['title']]);
  const include = maybe.map(({ id }) => id);
  await erase(ona);
  expect(await erase(ona, include)).toMatchObject({ status: 'done', left: [] });
  await settle(world);
  expect(await tracesOf(world, ['zqxona'])).toEqual([]);
  const { items } = await world.api('GET', `green/appointments?customer_id=${other.id}`);
  expect(new Set(items.map(({ service, notes }) => `${service}, ${notes}`))).toEqual(
    new Set(['Appointment, Gate 4471', 'Pond, null']),
  );
});

test('what only may be theirs is listed, stays unless it is included, and can be included later', async () => {
  const [former, spoken, shared] = [newNumber(), newNumber(), newNumber()];
  await ring(former, [
    'create_client',
    { full_name: 'Zqxida Marsh', email: 'zqxida@example.com', phone_number: spoken },
  ]);
  const [ida] = (await world.api('GET', 'green/customers?q=zqxida')).items;
  await world.api('PUT', 'green/text-consent', { phone: former, text_ok: true });
  await world.api('PATCH', `green/customers/${ida.id}`, { phones: [shared, spoken] });
  const lodger = await add('Her Lodger', { phone: shared });
  const calls = {
    spoken_number: await ring(spoken),
    shared_number: await ring(shared),
    named: await ring(null, ['client_lookup', { email: ida.email, last_four: '9999' }]),
  };
  await world.api(
    'POST',
    'green/appointments/import',
    `Client,Title,Start,End
Her Lodger,Hedge for ZQXIDA MARSH,2027-01-20 10:00,2027-01-20 11:00
Zqxida Marsh,Zqxida's pond,2027-01-21 10:00,2027-01-21 11:00`,
  );
  const other = await ring(newNumber());

  const { goes, maybe } = await preview(ida);
  expect(goes).toMatchObject({ customers: 1, calls: 1 });
  expect(maybe).toHaveLength(5);
  for (const [link, { id }] of Object.entries(calls))
    expect(maybe).toContainEqual(expect.objectContaining({ id, link }));
  expect(maybe).toContainEqual(expect.objectContaining({ kind: 'number', id: former, link: 'former_number' }));
  const job = maybe.find(({ kind }) => kind === 'appointment');

  const refused = await world.request('POST', `green/customers/${ida.id}/erase`, { include: [other.id] });
  expect(refused.status).toBe(409);
  const first = await erase(ida, [former, calls.spoken_number.id]);
  expect(first.left.map(({ id }) => id).sort()).toEqual([calls.shared_number.id, calls.named.id, job.id].sort());
  expect(first.stays.join(' ')).toMatch(/consent log.*backups/i);
  expect(await Promise.all(Object.values(calls).map(isKept))).toEqual([false, true, true]);
  expect(await world.rows('select from outreach.consents where phone = $1', [former])).toEqual([]);

  expect(await erase(ida, [calls.named.id, job.id])).toMatchObject({ left: [{ id: calls.shared_number.id }] });
  await settle(world);
  expect(await tracesOf(world, ['zqxida'])).toEqual([]);
  expect(await isKept(other)).toBe(true);
  expect(await world.api('GET', `green/appointments/${job.id}`)).toMatchObject({
    status: 'booked',
    customer_id: lodger.id,
  });
  expect((await world.api('GET', `green/customers/${lodger.id}/export`)).calls).toEqual([]);
});

test("a parent's export has their call, without the name of the child whom they booked for", async () => {
  const ben = await add('Ben Okafor');
  const call = world.call('green', 'reception', { from: ben.phone });
  await call.answer();
  call.callerSays("It's Ben Okafor. Can Zoë come next week? It is Zoë's first time.");
  await call.tool('book_event', await booking({ name: 'Zoë Okafor' })(call));
  await call.tool('request_callback', { reason: 'About zoë' });
  await call.end();
  await settle(world);
  const exported = await world.api('GET', `green/customers/${ben.id}/export`);
  expect(exported.calls[0].transcript).toContain("It's Ben Okafor. Can [hidden] come next week?");
  expect(JSON.stringify(exported)).not.toMatch(/zoë/i);
});

test("erasing a parent leaves the child's appointment, text and reminder", async () => {
  const dan = await add('Dan Ortiz');
  await ring(dan.phone, ['book_event', booking({ name: 'Lucy Ortiz', text_ok: true })]);
  const [lucy] = (await world.api('GET', 'green/customers?q=lucy')).items;
  const hers = async () => ({
    appointments: (await world.api('GET', `green/appointments?customer_id=${lucy.id}`)).items.map(
      ({ status }) => status,
    ),
    jobs: await world.rows('select key from outreach.jobs where customer_id = $1', [lucy.id]),
    texts: await world.rows('select body from outreach.texts where customer_id = $1', [lucy.id]),
  });
  await expect.poll(hers).toMatchObject({ appointments: ['booked'], jobs: [{}], texts: [{}] });
  const before = await hers();
  expect((await world.api('GET', `green/customers/${dan.id}/export`)).texts).toEqual([]);
  expect(await preview(dan)).toMatchObject({ cancelled: [] });
  await erase(dan);
  expect(await hers()).toEqual(before);
});

test('a chat, and a session with its chats, are deleted at Vapi', async () => {
  const ann = await add('Ann Chat', { email: 'chat@example.com' });
  const [alone, session, inSession, anothers] = [randomUUID(), randomUUID(), randomUUID(), randomUUID()];
  world.vapi.sessions.add(session);
  for (const chat of [{ id: alone }, { id: inSession, sessionId: session }, { id: anothers }])
    world.vapi.chats.set(chat.id, chat);
  for (const id of [alone, inSession]) {
    const lookup = { name: 'client_lookup', arguments: { email: ann.email, last_four: ann.phone } };
    const message = { type: 'tool-calls', chat: world.vapi.chats.get(id), toolCallList: [{ id, function: lookup }] };
    await fetch(`${world.url}/vapi/green/reception/tools/client_lookup`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'x-vapi-secret': world.secret('green', 'reception') },
      body: JSON.stringify({ message }),
    });
  }
  await erase(ann);
  expect([[...world.vapi.chats.keys()], [...world.vapi.sessions]]).toEqual([[anothers], []]);
});

test('the command shows what will be cancelled and what may be theirs, and then what stays', async () => {
  const cal = await add('Cal Mand');
  await ring(cal.phone, ['book_event', booking()]);
  const sons = await ring(cal.phone, ['request_callback', { name: 'Rob Mand', reason: 'A quote' }]);
  const foyer = (...args) => runFoyer(['customers', 'erase', cal.id, ...args], { world });
  const shown = new RegExp(
    `1 call.*will be cancelled:\\n  Design call.*only may be theirs.*${sons.id}.*What stays`,
    's',
  );
  expect((await foyer('--dry-run')).stdout).toMatch(shown);
  expect((await preview(cal)).name).toBe('Cal Mand');
  const { stdout, stderr } = await foyer('--include', sons.id);
  expect(stderr).toMatch(/as you included them/);
  expect(stdout).toMatch(/^done.*calls: 2.*What stays.*backups/is);
});
