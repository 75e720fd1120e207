import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';

const twilio = await new FakeTwilio().start();
afterAll(() => twilio.stop());
const world = await worldForFile({
  sites: {
    green: sampleSite('greenscape', { twilio: twilio.settings(), reception: { crews: 5 } }),
    paged: sampleSite('greenscape'),
    searched: sampleSite('greenscape'),
  },
});

let numbers = 0;
const newNumber = () => `+1727555${String(300 + numbers++).padStart(4, '0')}`;
const ring = (from = newNumber(), site = 'green') => world.call(site, 'reception', { from });
const inbox = async (query = '', site = 'green') => (await world.api('GET', `${site}/inbox?${query}`)).items;
const itemsOf = async ({ id }, query = '') => (await inbox(query)).filter(({ vapi_call_id }) => vapi_call_id === id);
const noticesOf = ({ id }) => world.events.filter((fact) => fact.type === 'notice.raised' && fact.call_id === id);
const offer = (call) => call.tool('check_availability', { when: 'tomorrow', service: 'Design call' });
const outputs = (values) => ({
  artifact: {
    structuredOutputs: Object.fromEntries(Object.entries(values).map(([name, result]) => [name, { name, result }])),
  },
});

async function ended(call, report?, site = 'green') {
  await call.end(report);
  await expect.poll(async () => (await world.request('GET', `${site}/calls/${call.id}`)).status).toBe(200);
  return world.api('GET', `${site}/calls/${call.id}`);
}

async function book(call, full_name) {
  await call.tool('create_client', { full_name });
  return call.tool('book_event', { slot_id: (await offer(call)).slots[0].slot_id });
}

// The inbox runs by time, and a later call settles an earlier one.
beforeEach(() => world.clock.advance(MINUTE_MS));

describe('a message', () => {
  test('reaches the team at once and once, and promises no call', async () => {
    const call = ring();
    const args = { message: 'The gate code is 4410', name: 'lee park' };
    await Promise.all(['a', 'a', 'b'].map((id) => call.tool('take_message', args, id)));
    expect(await itemsOf(call)).toMatchObject([
      { kind: 'message', name: 'Lee Park', text: args.message, due_at: null },
    ]);
    await expect
      .poll(() => noticesOf(call))
      .toMatchObject([{ data: { at_once: true, text: expect.stringContaining('4410') } }]);
    expect(await ended(call)).toMatchObject({ outcome: 'no_action', besides: ['message'] });
  });

  test("sits on the caller's own appointment, and on nobody else's", async () => {
    const [owner, stranger] = [ring(), ring()];
    const { appointment_id } = await book(owner, 'Tess Varga');
    await stranger.tool('take_message', { message: 'Leave the gate open', appointment_id });
    await owner.tool('take_message', { message: 'Ten minutes late', appointment_id });
    expect((await world.api('GET', `green/appointments/${appointment_id}`)).notes).toMatch(/^[^\n]*Ten minutes late$/);
    expect([await itemsOf(owner), await itemsOf(stranger)]).toMatchObject([
      [{ appointment_id }],
      [{ appointment_id: null }],
    ]);
  });

  test('has a ceiling on each call', async () => {
    const call = ring();
    const statuses = [];
    for (let at = 0; at < 6; at++) statuses.push((await call.tool('take_message', { message: `Offer ${at}` })).status);
    expect(statuses).toEqual([...Array(5).fill('noted'), 'invalid']);
  });
});

describe('a lead', () => {
  test('is a call that asked for times, or wanted to book, and got nothing', async () => {
    const [asked, wanted, curious, selling, booked, promised] = Array.from({ length: 6 }, () => ring());
    for (const call of [asked, selling, promised]) await offer(call);
    await book(booked, 'Omar Diaz');
    await promised.tool('request_callback', { reason: 'None of those suit' });
    const calls = await Promise.all([
      ended(asked, outputs({ summary: 'Wanted a design call.' })),
      ended(wanted, outputs({ category: 'booking' })),
      ended(curious, outputs({ category: 'question' })),
      ended(selling, outputs({ category: 'spam' })),
      ended(booked),
      ended(promised),
    ]);
    expect(calls.map(({ besides }) => besides.includes('lead'))).toEqual([true, true, false, false, false, false]);
    await ended(asked);
    expect(await itemsOf(asked)).toMatchObject([
      { kind: 'lead', text: 'Wanted a design call.', phone: calls[0].phone },
    ]);
    const listed = (await world.api('GET', 'green/calls?outcome=lead')).items.map(({ vapi_call_id }) => vapi_call_id);
    expect(listed.sort()).toEqual([asked.id, wanted.id].sort());
  });

  test('closes by itself when that number rings again and books', async () => {
    const from = newNumber();
    const first = ring(from);
    await offer(first);
    await ended(first);
    world.clock.advance(MINUTE_MS);
    const second = ring(from);
    await book(second, 'Una Brandt');
    await ended(second);
    expect([await itemsOf(first), await itemsOf(first, 'status=done')]).toMatchObject([[], [{ kind: 'lead' }]]);
  });
});

test('a text is listed under its sender, and goes when they are erased, customer or not', async () => {
  const [known, stranger] = [newNumber(), newNumber()];
  const { id } = await world.api('POST', 'green/customers', { name: 'Ines Roth', phone: known });
  for (const from of [known, stranger]) await twilio.reply(`${world.url}/twilio/green`, from, 'Can you come at 3?');
  const texts = async () => (await inbox('kind=text')).sort((a, b) => a.phone.localeCompare(b.phone));
  await expect.poll(texts).toMatchObject([
    { name: 'Ines Roth', phone: known, text: 'Can you come at 3?', vapi_call_id: null },
    { name: null, phone: stranger },
  ]);
  await world.api('POST', 'green/erasures', { phone: stranger });
  await expect.poll(texts).toMatchObject([{ phone: known }]);
  await world.api('POST', `green/customers/${id}/erase`, {});
  await expect.poll(texts).toEqual([]);
});

test('a request can be declined and reopened, but not once it is accepted', async () => {
  const phone = newNumber();
  await world.api('POST', 'green/customers', { name: 'Greg Hall', phone });
  const call = ring(phone);
  await call.tool('update_client', { email: 'greg@example.org' });
  const [{ id, ...item }] = await itemsOf(call);
  expect(item).toMatchObject({ kind: 'request', name: 'Greg Hall', phone, text: expect.stringContaining('greg@') });
  expect(await world.api('POST', `green/inbox/${id}/done`, {})).toMatchObject({ status: 'done', accepted: false });
  expect(await world.api('POST', `green/inbox/${id}/reopen`, {})).toMatchObject({ status: 'open' });
  await world.api('POST', `green/requests/${id}/accept`, {});
  expect(await itemsOf(call, 'status=done')).toMatchObject([{ accepted: true }]);
  expect((await world.request('POST', `green/inbox/${id}/reopen`, {})).status).toBe(409);
  expect((await world.request('POST', `paged/inbox/${id}/done`, {})).status).toBe(404);
});

test.each([
  ['request_callback', { reason: 'A refund' }],
  ['take_message', { message: 'The dog is in' }],
])("what %s left keeps both colleagues' notes, and can be reopened", async (tool, args) => {
  const call = ring();
  await call.tool(tool, args);
  const [{ id }] = await itemsOf(call);
  for (const note of ['Rang, no answer', 'Refunded', 'Refunded', undefined]) {
    await world.api('POST', `green/inbox/${id}/done`, { note });
  }
  expect(await itemsOf(call)).toEqual([]);
  await world.api('POST', `green/inbox/${id}/reopen`, {});
  expect(await itemsOf(call)).toMatchObject([{ status: 'open', closed_by: null, note: 'Rang, no answer\nRefunded' }]);
});

test('a call that books and leaves a callback is in both filters', async () => {
  const call = ring();
  await book(call, 'Pia Novak');
  await call.tool('request_callback', { reason: 'About the hedge too' });
  await ended(call);
  for (const outcome of ['booked', 'callback_promised']) {
    const { items } = await world.api('GET', `green/calls?outcome=${outcome}`);
    expect(items.map(({ vapi_call_id }) => vapi_call_id)).toContain(call.id);
  }
});

test('pages of any size give every item once: callbacks by due time, and then the rest, newest first', async () => {
  const left = [];
  for (const team of ['operations', 'field', 'commercial']) {
    const phone = newNumber();
    await world.api('POST', 'paged/customers', { name: `Cy ${team}`, phone });
    const call = ring(phone, 'paged');
    await call.tool('request_callback', { reason: team, team });
    await call.tool('take_message', { message: `for ${team}` });
    world.clock.advance(1000);
    await call.tool('update_client', { email: `${team}@example.org` });
    world.clock.advance(1000);
    left.unshift(`Change their email to ${team}@example.org`, `for ${team}`);
  }
  async function everyPage(query, after = '') {
    const { items, next } = await world.api('GET', `paged/inbox?${query}${after && `&after=${after}`}`);
    return next ? [...items, ...(await everyPage(query, next))] : items;
  }
  for (const limit of [1, 2, 3, 4, 100]) {
    const texts = (await everyPage(`limit=${limit}`)).map(({ text }) => text);
    expect(texts).toEqual(['field', 'commercial', 'operations', ...left]);
  }
  expect((await everyPage('limit=2&kind=message')).map(({ kind }) => kind)).toEqual(Array(3).fill('message'));

  for (const { id } of await inbox('', 'paged')) await world.api('POST', `paged/inbox/${id}/done`, {});
  expect(await everyPage('status=done&limit=2')).toEqual(await inbox('status=done', 'paged'));
  expect(await inbox('status=done', 'paged')).toHaveLength(9);
  expect((await world.request('GET', 'paged/inbox?after=due_x')).status).toBe(400);
});

test("a person's items follow a merge, are in their export, and go with their erasure", async () => {
  const phone = newNumber();
  const duplicate = await world.api('POST', 'green/customers', { name: 'Zed Quorn', phone });
  const kept = await world.api('POST', 'green/customers', { name: 'Zed Quorn', phone: newNumber() });
  const [call, other] = [ring(phone), ring()];
  for (const each of [call, other]) await each.tool('take_message', { message: 'The key is under the frog' });
  await world.api('POST', `green/customers/${duplicate.id}/merge`, { into: kept.id });
  await expect.poll(() => inbox(`customer_id=${kept.id}`)).toHaveLength(1);
  expect((await world.api('GET', `green/customers/${kept.id}/export`)).inbox).toHaveLength(1);
  await world.api('POST', `green/customers/${kept.id}/erase`, {});
  await expect.poll(() => itemsOf(call)).toEqual([]);
  expect(await itemsOf(other)).toHaveLength(1);
});

describe('searching calls', async () => {
  await world.api('POST', 'searched/customers', { name: 'Dana McAllister', phone: '+17275550142' });
  const [dana, stranger] = [ring('+17275550142', 'searched'), ring('+18135550977', 'searched')];
  dana.callerSays('The irrigation is leaking by the gutters.');
  stranger.callerSays('Do you have a plan for hedges?');

  test.each([
    ['Dana McAllister', [dana]],
    ['allis', [dana]],
    ['555-0142', [dana]],
    ['0142', [dana]],
    ['(813) 555', [stranger]],
    ['727 555 0142', [dana]],
    ['gutt', [dana]],
    ['irrigat', [dana]],
    ['leaking by the gut', [dana]],
    ['hedge', [stranger]],
    ['planti', []],
    ['100%', []],
    ["':* & !", []],
  ])('for %j', async (q, calls) => {
    await Promise.all([dana, stranger].map((call) => ended(call, undefined, 'searched')));
    const { items } = await world.api('GET', `searched/calls?q=${encodeURIComponent(q)}`);
    expect(items.map(({ vapi_call_id }) => vapi_call_id)).toEqual(calls.map(({ id }) => id));
  });

  test('finds a name, a number or the start of a word far behind the newest calls', async () => {
    await ended(dana, undefined, 'searched');
    await world.rows(`
      insert into crm.calls (site, call_id, line, channel, started_at, outcome)
      select 'searched', 'later-' || n, 'reception', 'phone', '2028-01-01', 'no_action' from generate_series(1, 100) n`);
    for (const q of ['mcall', '0142', 'gutt']) {
      const { items } = await world.api('GET', `searched/calls?limit=1&q=${q}`);
      expect(items).toMatchObject([{ vapi_call_id: dana.id }]);
    }
  });
});

test('a callback that was closed by mistake and reopened is still escalated', async () => {
  const call = ring();
  await call.tool('request_callback', { reason: 'A broken gate', team: 'field' });
  const [{ id }] = await itemsOf(call);
  for (const step of ['done', 'reopen']) await world.api('POST', `green/inbox/${id}/${step}`, {});
  world.clock.advance(90 * MINUTE_MS);
  await settle(world, 'crm');
  await expect.poll(() => noticesOf(call).at(-1).data.title).toContain('Overdue');
  expect(await itemsOf(call, 'status=overdue')).toHaveLength(1);
});
