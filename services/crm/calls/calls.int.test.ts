import { expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { composeFact, publish } from '#libs/bus/publish.ts';
import { ask } from '#libs/bus/requests.ts';
import * as crm from '#libs/contracts/crm.ts';
import { customerMerged } from '#libs/contracts/events/identity.ts';
import { writeTombstones } from '#libs/contracts/identity.ts';

const world = await worldForFile({
  only: ['gateway', 'identity', 'door', 'calendar', 'crm'],
  sites: { green: sampleSite('greenscape'), history: sampleSite('greenscape'), office: sampleSite('office') },
});
const ADDRESS = '4217 Beach Drive NE, Saint Petersburg, FL 33701';
const request = (rpc, data, site = 'green') => ask(world.bus, rpc, data, { site });
const factsOf = (type, call) => world.events.filter((fact) => fact.type === type && fact.call_id === call.id);
const outputs = (values) => ({
  structuredOutputs: Object.fromEntries(
    Object.entries(values).map(([name, result]) => [`id-${name}`, { name, result }]),
  ),
});

async function stored({ id }, site = 'green') {
  await expect.poll(async () => (await world.request('GET', `${site}/calls/${id}`)).status).toBe(200);
  return world.api('GET', `${site}/calls/${id}`);
}

test('a new customer books in three tool calls, and on their next call cancels in one', async () => {
  const from = '+17275550120';
  const first = world.call('green', 'reception', { from });
  await first.answer();
  first.callerSays('I need my lawn cut tomorrow.');
  await first.tool('create_client', { full_name: 'Dana {{now}} Reyes', email: 'dana@example.com' });
  const { slots } = await first.tool('check_availability', { when: 'tomorrow', service: 'Lawn maintenance' });
  const booked = await first.tool('book_event', { slot_id: slots[0].slot_id, address: ADDRESS });
  await first.end({
    cost: 0.21,
    costs: [{ type: 'model', cost: 0.21 }],
    artifact: outputs({ summary: 'Booked a mowing.', category: 'booking', sentiment: 'positive' }),
  });
  await expect
    .poll(() => stored(first))
    .toMatchObject({
      vapi_call_id: first.id,
      line: 'reception',
      phone: from,
      outcome: 'booked',
      cost: 0.21,
      summary: 'Booked a mowing.',
      category: 'booking',
      sentiment: 'positive',
      cost_breakdown: { model: 0.21 },
      customer_name: expect.stringContaining('Reyes'),
      turns: expect.arrayContaining([{ role: 'caller', text: 'I need my lawn cut tomorrow.', seconds: 4 }]),
      tool_calls: [{ status: 'created' }, { status: 'available' }, { name: 'book_event', ms: expect.any(Number) }],
    });

  const second = world.call('green', 'reception', { from });
  await expect.poll(() => second.answer().then(() => second.prompt)).toContain('Addresses on file: 1');
  expect(second.prompt).toContain('Reyes');
  expect(second.prompt).toContain(booked.spoken);
  expect(second.prompt).not.toMatch(/Beach|4217|33701|dana@|5550120|\{\{/);
  const [, appointment_id] = /appointment_id (\w+)/.exec(second.prompt);
  expect(await second.tool('delete_event', { appointment_id })).toMatchObject({ status: 'cancelled' });
  await second.end();
  expect(await stored(second)).toMatchObject({ outcome: 'cancelled' });

  const shown = await runFoyer(['calls', 'show', first.id, '--site', 'green'], { world });
  expect(shown.stdout).toMatch(/^2027-01-11 09:00 .*booked.*caller: I need my lawn.*\[book_event: booked/s);
});

test('what a model says of a call does not change its outcome, and drifted names are alerted', async () => {
  const call = world.call('green', 'reception', { web: true });
  await call.end({ artifact: outputs({ outcome: 'booked', 'Call Summary': 'Booked!', sentiment: 'neutral' }) });
  expect(await stored(call)).toMatchObject({
    outcome: 'no_action',
    channel: 'web',
    summary: null,
    sentiment: 'neutral',
  });
  await expect.poll(() => factsOf('alert.raised', call)[0]?.data.message).toContain('Call Summary, outcome');
});

test('reports of one call, however many and however partial, add up to one row', async () => {
  const call = world.call('green', 'reception', { from: '+17275550121' });
  const bare = { startedAt: null, endedAt: null, endedReason: null, artifact: { messages: null, transcript: null } };
  await call.end({ ...bare, cost: 0 });
  expect(await stored(call)).toMatchObject({ transcript: null, seconds: null, turns: [] });
  call.callerSays('Is this the bakery?');
  const whole = { cost: 0.05, endedReason: 'assistant-forwarded-call', analysis: { summary: 'Wrong number.' } };
  await Promise.all([1, 2, 3, 4, 5].map(() => call.end(whole)));
  await settle(world, 'crm');
  await call.end(bare);
  await settle(world, 'crm');
  expect(await stored(call)).toMatchObject({
    transcript: 'User: Is this the bakery?',
    summary: 'Wrong number.',
    cost: 0.05,
    seconds: 19,
    outcome: 'transferred',
    started_at: call.report().startedAt,
    turns: [{ role: 'caller' }],
  });
  await expect.poll(() => factsOf('call.stored', call)).toHaveLength(1);
  expect((await world.request('GET', `history/calls/${call.id}`)).status).toBe(404);
});

test('a report that cannot be stored does not hold up those that came with it', async () => {
  await world.rows(`alter table crm.calls add constraint spoiled check (ended_reason <> 'spoiled')`);
  const [bad, ...good] = [0, 1, 2, 3].map(() => world.call('green', 'reception'));
  await Promise.all([bad.end({ endedReason: 'spoiled' }), ...good.map((call) => call.end())]);
  await Promise.all(good.map((call) => stored(call)));
  await world.rows('alter table crm.calls drop constraint spoiled');
  expect(await stored(bad)).toMatchObject({ ended_reason: 'spoiled' });
});

test('a blocked number is turned away, and is given no greeting', async () => {
  await world.api('POST', 'green/blocked-numbers', { phone: '+17275550666' });
  const call = world.call('green', 'reception', { from: '+17275550666' });
  expect(await call.answer()).toEqual({ error: expect.any(String) });
  expect(await request(crm.receptionGreeting, [{ call_id: call.id }])).toEqual([{ greeting: null }]);
  await call.end();
  expect(await stored(call)).toMatchObject({ outcome: 'blocked' });
});

test("a door call has the door's decision, and no pass in any of its words", async () => {
  await world.api('POST', 'office/passes', { kind: 'word', value: 'marmalade' });
  const call = world.call('office', 'door', { from: '+17275550111' });
  await call.answer();
  call.callerSays('The word is marmalade.');
  expect(await call.tool('verify_identity', { utterance: 'The word is marmalade.' })).toMatchObject({
    status: 'granted',
  });
  await call.end({ analysis: { summary: 'The visitor said marmalade.' } });
  const row = await stored(call, 'office');
  expect(row).toMatchObject({
    line: 'door',
    outcome: 'granted',
    phone: null,
    summary: expect.stringContaining('said'),
  });
  expect(JSON.stringify(row)).not.toMatch(/marmalade/i);
});

test('calls follow a customer through merges that are heard of out of order', async () => {
  const [b, c] = await Promise.all(['B', 'C'].map((name) => world.api('POST', 'green/customers', { name })));
  await world.api('POST', `green/customers/${b.id}/merge`, { into: c.id });
  await settle(world, 'identity', 'crm');
  await world.rows(`insert into crm.calls (site, call_id, line, channel, customer_id, started_at, outcome)
                    values ('green', 'merged', 'reception', 'phone', 'a', '2026-01-01', 'no_action')`);
  await publish(
    world.bus,
    composeFact(customerMerged, { site: 'green', id: 'a', at: new Date(), data: { into: b.id } }),
  );
  await expect.poll(() => stored({ id: 'merged' })).toMatchObject({ customer_id: c.id });
});

test('erasure takes the calls of a number that are nobody else’s, and a late report cannot bring them back', async () => {
  const from = '+17275550130';
  const call = world.call('green', 'reception', { from });
  await call.answer();
  call.callerSays('My name is Zebulon.');
  await call.tool('request_callback', { reason: 'Zebulon wants a quote', name: 'Zebulon' });
  await call.end();
  await expect
    .poll(() => stored(call))
    .toMatchObject({ outcome: 'callback_promised', tool_calls: [{ status: 'promised' }] });
  await world.rows(`insert into crm.calls (site, call_id, line, channel, phone, customer_id, started_at, outcome)
                    values ('green', 'a-neighbour', 'reception', 'phone', '${from}', 'other', '2026-01-01', 'booked')`);

  const { call_ids } = await request(crm.findCalls, { phones: [from], call_ids: [] });
  expect(call_ids).toEqual([call.id]);
  const person = { phones: [from], call_ids };
  expect(await request(crm.exportPerson, person)).toMatchObject({
    calls: [{ vapi_call_id: call.id, transcript: expect.stringContaining('Zebulon') }],
    callbacks: [{ name: 'Zebulon' }],
  });
  await request(writeTombstones, person);
  expect(await request(crm.erasePerson, person)).toEqual({ calls: 1, callbacks: 1, inbox: 0 });
  await call.end();
  await settle(world, 'crm');

  expect(await world.rows(`delete from crm.calls where call_id = 'a-neighbour' returning 1`)).toHaveLength(1);
  for (const { tablename } of await world.rows(`select tablename from pg_tables where schemaname = 'crm'`)) {
    expect(JSON.stringify(await world.rows(`select * from crm.${tablename}`)), tablename).not.toMatch(
      /zebulon|5550130/i,
    );
  }
});

test('a report that was checked before an erasure is checked again', async () => {
  const call = world.call('green', 'reception', { from: '+17275550131' });
  const person = { phones: [], call_ids: [call.id] };
  // The locked table holds the report back after identity has said that its caller is not erased.
  const holder = await world.database.connect();
  await holder.query('begin; lock table crm.last_erasures');
  await call.end();
  const waiting = `select from pg_locks where not granted and relation = 'crm.last_erasures'::regclass`;
  await expect.poll(() => world.rows(waiting)).toHaveLength(1);
  await request(writeTombstones, person);
  await holder.query(`update crm.last_erasures set at = clock_timestamp(); commit`);
  holder.release();
  await settle(world, 'crm');
  expect((await world.request('GET', `green/calls/${call.id}`)).status).toBe(404);
});

// One call an hour, back from noon in New York on the day after the clocks go forward.
await world.rows(`
  insert into crm.calls (site, call_id, line, channel, phone, started_at, outcome, cost)
  select 'history', 'h' || n, case when n % 10 = 9 then 'door' else 'reception' end, 'phone', '+1727555' || (1000 + n),
         '2027-03-15T12:00-04:00'::timestamptz - n * interval '1 hour', case when n % 4 = 0 then 'booked' else 'no_action' end, 0.1
  from generate_series(0, 299) n;
  insert into crm.transcripts (site, call_id, transcript)
  select 'history', 'h' || n, case when n in (2, 250, 260, 270) then 'Two sprinklers are broken' else 'About my lawn' end
  from generate_series(0, 299) n`);

async function idsOf(query, limit = 2) {
  const ids = [];
  for (let after = ''; after !== null; ) {
    const page = await world.api('GET', `history/calls?limit=${limit}&${query}${after && `&after=${after}`}`);
    ids.push(...page.items.map((call) => call.vapi_call_id));
    after = page.next;
  }
  return ids;
}

test('search pages through rare and common words alike, newest first', async () => {
  expect(await idsOf('q=broken sprinkler')).toEqual(['h2', 'h250', 'h260', 'h270']);
  expect(await idsOf('q=sprinkler&outcome=booked')).toEqual(['h260']);
  expect(await idsOf('q=lawn', 100)).toHaveLength(296);
  expect(await idsOf('q=lawn&line=door&from=2027-03-14&until=2027-03-14')).toEqual(['h19', 'h29']);
  expect(await idsOf('q=(727) 555-1007')).toEqual(['h7']);
  expect(await idsOf(`q=${encodeURIComponent("':* & | ! \0 %")}`)).toEqual([]);
  for (const bad of ['after=x', 'from=yesterday', 'outcome=great']) {
    expect((await world.request('GET', `history/calls?${bad}`)).status).toBe(400);
  }
});

test("statistics count by the site's days, the short one too", async () => {
  const { days, total } = await world.api('GET', 'history/call-statistics?from=2027-03-13&until=2027-03-16');
  expect(days.map(({ calls }) => calls)).toEqual([24, 23, 13, 0]);
  expect(days[2]).toEqual({
    day: '2027-03-15',
    calls: 13,
    reception_calls: 12,
    outcomes: { booked: 4, no_action: 9 },
    booking_rate: 4 / 12,
    cost: 1.3,
  });
  expect(total).toMatchObject({ calls: 60, cost: 6 });
  expect((await world.request('GET', 'history/call-statistics?from=2027-03-13&until=2027-03-12')).status).toBe(400);
});

test('retention deletes what was said and keeps the call; a dry run only counts', async () => {
  const expire = (dry_run) => request(crm.expireTranscripts, { before: '2027-03-03T09:00:00Z', dry_run }, 'history');
  expect([await expire(true), await expire(false), await expire(true)]).toEqual([
    { count: 4 },
    { count: 4 },
    { count: 0 },
  ]);
  expect(await stored({ id: 'h299' }, 'history')).toMatchObject({ transcript: null, turns: [], cost: 0.1 });
  expect(await stored({ id: 'h295' }, 'history')).toMatchObject({ transcript: 'About my lawn' });
});
