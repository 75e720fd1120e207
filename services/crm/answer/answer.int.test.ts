import { describe, expect, onTestFinished, test } from 'vitest';
import { hasOutsideData, vapiSchemaErrors } from '#eval/testing/outside-data.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { ask } from '#libs/bus/requests.ts';
import { callDetails, receptionGreeting } from '#libs/contracts/crm.ts';
import { whoIsCalling } from '#libs/contracts/identity.ts';
import { DAY_MS } from '#libs/time/zone.ts';

const OWN_GREETING = 'Hi, you have reached our AI assistant. Calls are recorded.';
const world = await worldForFile({
  only: ['gateway', 'crm'],
  sites: {
    green: sampleSite('greenscape'),
    plain: { name: 'Plain {{Ltd}}', timezone: 'Europe/London', country: 'GB', reception: {} },
    own: sampleSite('greenscape', {
      reception: { greeting: OWN_GREETING },
      twilio: { account_sid: 'AC1', auth_token: 'unused', from: '+17275550198', api_url: 'http://127.0.0.1' },
    }),
  },
});
const greetingOf = async (call, site = 'green') =>
  (await ask(world.bus, receptionGreeting, [{ call_id: call.id }], { site }))[0].greeting;
const toolsOf = (assistant) => assistant.model.tools.map((tool) => tool.function?.name ?? tool.type);

describe('without identity or a calendar', () => {
  test('the greeting discloses the AI and the recording, and the prompt has the date at the site', async () => {
    const call = world.call('green', 'reception', { from: '+17275550123' });
    const { assistant } = await call.answer();
    expect(assistant.firstMessage).toMatch(/GreenScape Landscaping.*Sophie, an AI assistant.*may be recorded/);
    expect(call.prompt).toMatch(/Today is Monday, January 11, 2027 at 9:0\d AM/);
    expect(call.prompt).toContain('nine one one');
    expect(call.prompt).toContain('commercial (jobs over $25,000)');
    expect(call.prompt).not.toMatch(/\$[a-z]|5550123/);
    expect(toolsOf(assistant)).toEqual(
      expect.arrayContaining(['book_event', 'verify_address', 'transfer_to_person', 'transferCall', 'endCall']),
    );
    await expect
      .poll(() => world.events.some((fact) => fact.type === 'call.answered' && fact.id === call.id))
      .toBe(true);
  });

  test('a site with nothing but a name gets only what it can use', async () => {
    const call = world.call('plain', 'reception');
    const { assistant } = await call.answer();
    expect(assistant.firstMessage).toContain('Plain Ltd');
    expect(call.prompt).toContain('nine nine nine');
    expect(call.prompt).toContain('Ask for their phone number');
    expect(toolsOf(assistant)).not.toContain('verify_address');
    expect(toolsOf(assistant)).not.toContain('transferCall');
  });

  test('an identity service that never replies does not cost the caller the assistant', async () => {
    const silent = world.bus.nats.subscribe(whoIsCalling.subject);
    onTestFinished(() => silent.unsubscribe());
    await world.bus.nats.flush();
    const { assistant } = await world.call('green', 'reception', { from: '+17275550123' }).answer();
    expect(silent.getReceived()).toBe(1);
    expect(assistant).toBeDefined();
  });

  test('a callback can still be left', async () => {
    const call = world.call('plain', 'reception', { from: '+442079460123' });
    expect(await call.tool('request_callback', { reason: 'A quote' })).toMatchObject({ status: 'promised' });
    expect((await world.api('GET', 'plain/callbacks')).items).toMatchObject([
      { team: 'office', phone: '+442079460123' },
    ]);
  });
});

test('a blocked number is turned away while identity is down, and one that was unblocked is not', async () => {
  const [blocked, forgiven] = ['+17275550171', '+17275550172'];
  const identity = await world.addReplica(['identity']);
  for (const phone of [blocked, forgiven]) await world.api('POST', 'green/blocked-numbers', { phone });
  await settle(world, 'identity', 'crm');
  await world.api('DELETE', `green/blocked-numbers/${forgiven}`);
  await settle(world, 'identity', 'crm');
  await identity.stop();
  const isAnswered = async (site, from) => !!(await world.call(site, 'reception', { from }).answer()).assistant;
  expect(await isAnswered('green', blocked)).toBe(false);
  expect(await isAnswered('green', forgiven)).toBe(true);
  expect(await isAnswered('own', blocked)).toBe(true);
});

test('a call whose greeting cannot be stored goes to the office, and claims no disclosure', async () => {
  const call = world.call('green', 'reception', { from: '+17275550123' });
  await world.rows('alter table crm.answers rename to away');
  const reply = await call.answer().finally(() => world.rows('alter table crm.away rename to answers'));
  expect(reply).toMatchObject({ destination: { number: '+17275550100' } });
  expect(await greetingOf(call)).toBeNull();
});

test('consent to texts is asked for only where texts can be sent', async () => {
  const calls = ['own', 'green'].map((site) => world.call(site, 'reception'));
  await Promise.all(calls.map((call) => call.answer()));
  expect(calls.map(({ prompt }) => prompt.includes('text_ok'))).toEqual([true, false]);
});

test('the saved assistant leaves the date to Vapi, and knows no caller', async () => {
  const { assistant } = await world.api('POST', 'green/assistant', { url: 'https://foyer.test/line', token: 'secret' });
  expect(assistant.model.messages[0].content).toMatch(/Today is \{\{"now" \| date: ".*", "America\/New_York"\}\}/);
  expect(JSON.stringify(assistant)).not.toContain('2027');
  expect(assistant.server).toMatchObject({ url: 'https://foyer.test/line/report' });
  expect(toolsOf(assistant)).not.toContain('transferCall');
});

test.skipIf(!hasOutsideData)("the answer is valid by Vapi's schema", async () => {
  const reply = await world.call('green', 'reception', { from: '+17275550123' }).answer();
  expect(reply.assistant.artifactPlan.structuredOutputs).toHaveLength(4);
  expect(vapiSchemaErrors('ServerMessageResponseAssistantRequest', reply)).toEqual([]);
});

test('a call id alone gives the caller: from our answer, else from Vapi, else nobody', async () => {
  const details = (call_id) => ask(world.bus, callDetails, { call_id }, { site: 'green' });
  const answered = world.call('green', 'reception', { from: '+17275550123' });
  await answered.answer();
  world.vapi.calls.delete(answered.id);
  expect(await details(answered.id)).toMatchObject({ known: true, call: { from: '+17275550123', web: false } });
  expect(JSON.stringify(await world.rows('select * from crm.answers'))).not.toContain('/control/');
  const unanswered = world.call('green', 'reception', { from: '+17275550124' });
  expect(await details(unanswered.id)).toMatchObject({ known: true, call: { from: '+17275550124' } });
  expect(await details('nobody')).toEqual({ known: false, call: { id: 'nobody', web: true, outbound: false } });
});

test("a call's own greeting is kept for a late report, and then pruned", async () => {
  const old = world.call('own', 'reception');
  await old.answer();
  world.clock.advance(12 * DAY_MS);
  const late = world.call('own', 'reception');
  await late.answer();
  expect(await greetingOf(old, 'own')).toBe(OWN_GREETING);
  expect(await greetingOf(old, 'green')).toBeNull();
  world.clock.advance(3 * DAY_MS);
  await expect.poll(() => greetingOf(old, 'own')).toBeNull();
  expect(await greetingOf(late, 'own')).toBe(OWN_GREETING);
});
