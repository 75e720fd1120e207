import { beforeEach, describe, expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { VapiBodies } from '#eval/testing/vapi-bodies.ts';
import { ask } from '#libs/bus/requests.ts';
import { receptionGreeting } from '#libs/contracts/crm.ts';

const vapiBodies = new VapiBodies();

const [CALLER, LINE, ON_CALL, MANAGER] = ['+17275550150', '+17275550199', '+17275550109', '+17275550108'];
const teams = [
  { name: 'operations', handles: 'billing', sla: '2h', notify: { slack: true }, escalate: { sms: [MANAGER] } },
  { name: 'field', sla: '1h', phone: '+17275550102', hours: { 'mon-fri': '07:00-15:00' }, notify: { discord: true } },
];
// No service in this world sends to them.
const discord = { webhook_url: 'https://discord.test/api/webhooks/1/a' };
const vendors = {
  discord,
  slack: { bot_token: 'xoxb-1', channel: 'C1' },
  twilio: { account_sid: 'AC1', auth_token: 'a', from: LINE },
};
const world = await worldForFile({
  only: ['gateway', 'identity', 'calendar', 'crm'],
  sites: {
    green: sampleSite('greenscape', { ...vendors, reception: { teams } }),
    heating: sampleSite('greenscape', {
      ...vendors,
      reception: {
        teams: [
          { name: 'office' },
          { name: 'emergency engineer', sla: '15m', hours: { 'mon-sun': '00:00-24:00' }, notify: { sms: [MANAGER] } },
        ],
      },
    }),
    bare: sampleSite('greenscape'),
    chatty: sampleSite('greenscape', { discord, reception: { teams: [{ name: 'office', notify: {} }] } }),
    dialler: sampleSite('greenscape', { ...vendors, reception: { teams, numbers: [LINE], outbound_callbacks: true } }),
  },
});
await world.addReplica(['crm']);

const ring = (options = {}, site = 'green') => world.call(site, 'reception', { from: CALLER, ...options });
const callbacksOf = async (call, site = 'green') =>
  (await world.api('GET', `${site}/callbacks`)).items.filter(({ vapi_call_id }) => vapi_call_id === call.id);
const noticesOf = (call) =>
  world.events.filter((fact) => fact.type === 'notice.raised' && fact.call_id === call.id).map(({ data }) => data);

async function stored({ id }, site = 'green') {
  await expect.poll(async () => (await world.request('GET', `${site}/calls/${id}`)).status).toBe(200);
  return world.api('GET', `${site}/calls/${id}`);
}

/** Sets the clock, and waits until every job due by then has run and its facts are out. */
async function runUntil(moment) {
  world.clock.set(moment);
  await settle(world, 'crm');
}

beforeEach(() => {
  world.vapi.heal();
  world.clock.set('2027-01-11T09:00:00-05:00');
});

describe('request_callback', () => {
  test('is stored once and told to its team, however often it is asked for', async () => {
    const call = ring();
    const args = { reason: 'Charged twice, 😠 "really"', team: 'Operations', name: 'pat o’brien' };
    const results = await Promise.all(['a', 'a', 'b'].map((id) => call.tool('request_callback', args, id)));
    expect(results.map(({ status }) => status)).toEqual(['promised', 'promised', 'promised']);
    expect(results[0].said).toBe(
      'Our operations team will call you back by eleven fifteen a m today. Is there anything else?',
    );
    expect(await callbacksOf(call)).toMatchObject([
      { team: 'operations', phone: CALLER, reason: args.reason, status: 'open' },
    ]);
    await runUntil('2027-01-11T09:01:00-05:00');
    expect(noticesOf(call)).toMatchObject([
      { channels: { slack: true, sms: [] }, text: expect.stringContaining(CALLER) },
    ]);
  });

  test('needs a number to ring, which may be spoken', async () => {
    const call = ring({ web: true });
    expect(await call.tool('request_callback', { reason: 'A quote' })).toMatchObject({
      status: 'invalid',
      said: 'What number can we call you back on?',
    });
    expect(
      await ring().tool('request_callback', { reason: 'A quote', phone_number: 'five five five one' }),
    ).toMatchObject({
      status: 'invalid',
    });
    const phone_number = 'seven two seven, triple five, oh one five one';
    await call.tool('request_callback', { reason: 'A quote', phone_number });
    expect(await callbacksOf(call)).toMatchObject([{ phone: '+17275550151', team: 'operations' }]);
  });

  test.each([
    ['813-555-0150 extension 987', '987'],
    ['(813) 555-0150, x12', '12'],
    ['813 555 0150 extensión 4', '4'],
    ['eight one three five five five oh one five oh, ext. two oh one', '201'],
  ])('keeps the extension of %j, reads it back and tells the team', async (phone_number, extension) => {
    const call = ring();
    const { said } = await call.tool('request_callback', { reason: 'A quote', phone_number });
    expect(said).toContain(`8 1 3, 5 5 5, 0 1 5 0, extension ${[...extension].join(' ')}.`);
    expect(await callbacksOf(call)).toMatchObject([{ phone: '+18135550150', extension }]);
    await expect.poll(() => noticesOf(call)[0]?.text).toContain(`+18135550150 ext. ${extension}`);
  });

  test.each(['ocho uno tres, cinco cinco cinco, cero uno cinco cero', 'my work number', '555'])(
    'asks again for %j, and does not store caller id in its place',
    async (phone_number) => {
      const call = ring();
      const result = await call.tool('request_callback', { reason: 'A quote', phone_number });
      expect([result.status, await callbacksOf(call)]).toEqual(['invalid', []]);
    },
  );

  test('to a team that promises minutes is urgent unless the model says that it is not', async () => {
    world.clock.set('2027-01-10T02:00:00-05:00');
    const [unsaid, calm] = [ring({}, 'heating'), ring({}, 'heating')];
    const args = { reason: 'No heating, and a newborn', team: 'emergency engineer' };
    expect((await unsaid.tool('request_callback', args)).said).toContain('marked it urgent');
    await calm.tool('request_callback', { ...args, urgent: false });
    await expect.poll(() => noticesOf(unsaid)).toMatchObject([{ urgent: true, channels: { sms: [MANAGER, ON_CALL] } }]);
    await expect.poll(() => noticesOf(calm)).toMatchObject([{ urgent: false, at_once: true }]);
  });

  test('pages the on-call number at night, also when it turns out to be urgent only later', async () => {
    world.clock.set('2027-01-10T02:00:00-05:00');
    const call = ring();
    await call.tool('request_callback', { reason: 'A leak', team: 'field' });
    await call.tool('request_callback', { reason: 'The yard is flooding', team: 'field', urgent: true });
    await expect
      .poll(() => noticesOf(call).filter(({ urgent }) => urgent))
      .toMatchObject([{ channels: { discord: true, sms: [ON_CALL] } }]);
    expect(await callbacksOf(call)).toMatchObject([
      { urgent: true, reason: 'A leak\nThe yard is flooding', due_at: expect.stringContaining('2027-01-10T07:15') },
    ]);
  });

  test.each([
    ['bare', false, /no channel to say so on/],
    ['chatty', true, /on_call was not paged/],
  ])('that is urgent at %s, which cannot text on_call, says so', async (site, discord, message) => {
    const call = ring({}, site);
    await call.tool('request_callback', { reason: 'A flood', urgent: true });
    const alerts = () => world.events.filter((fact) => fact.type === 'alert.raised' && fact.call_id === call.id);
    await expect.poll(alerts).toMatchObject([{ data: { message: expect.stringMatching(message) } }]);
    await expect.poll(() => noticesOf(call)).toMatchObject([{ channels: { discord, sms: [] } }]);
  });

  test('escalates once, on two replicas, across a restart and a clock change; a closed one never does', async () => {
    await runUntil('2027-03-13T13:00:00-05:00');
    const [left, dealtWith] = [ring(), ring()];
    for (const call of [left, dealtWith]) await call.tool('request_callback', { reason: 'A refund' });
    const [{ id }] = await callbacksOf(dealtWith);
    const closed = await runFoyer(['callbacks', 'close', id, '--note', 'Refunded', '--site', 'green'], { world });
    expect(closed).toMatchObject({ status: 0, stdout: `Closed the callback to ${CALLER}.\n` });
    expect(await world.api('POST', `green/callbacks/${id}/close`, {})).toMatchObject({
      status: 'closed',
      note: 'Refunded',
    });
    expect((await world.request('POST', `dialler/callbacks/${id}/close`, {})).status).toBe(404);

    // One staffed hour on Saturday, and one on Monday in summer time.
    await runUntil('2027-03-15T08:59:00-04:00');
    expect(noticesOf(left)).toHaveLength(1);
    world.clock.set('2027-03-15T09:01:00-04:00');
    await world.restart();
    await runUntil('2027-03-16T09:00:00-04:00');
    await expect
      .poll(() => noticesOf(left))
      .toMatchObject([
        { title: 'New callback for operations' },
        { title: 'Overdue callback for operations', channels: { slack: true, sms: [MANAGER] } },
      ]);
    expect(noticesOf(dealtWith)).toHaveLength(1);

    const list = (query) => world.api('GET', `green/callbacks?${query}`);
    const { items } = await list('status=overdue');
    expect(items.map(({ due_at }) => due_at)).toEqual(items.map(({ due_at }) => due_at).sort());
    expect(items.at(-1)).toMatchObject({ vapi_call_id: left.id, status: 'overdue' });
    expect((await list(`status=open&after=${(await list('status=open&limit=1')).next}`)).items).toEqual(items.slice(1));
    expect((await list('status=closed')).items).toMatchObject([{ id }]);
  });
});

describe('transfer_to_person', () => {
  const args = { reason: 'The crew hit a pipe', team: 'field' };

  test('sends one command, however often it is asked for', async () => {
    world.vapi.fail({ match: /control/, delayMs: 150 });
    const call = ring();
    const results = await Promise.all(['a', 'a', 'b'].map((id) => call.tool('transfer_to_person', args, id)));
    results.push(await call.tool('transfer_to_person', args, 'a'));
    expect(new Set(results.map(({ status }) => status))).toEqual(new Set(['transferring']));
    expect(call.commands).toMatchObject([{ type: 'transfer', destination: { number: '+17275550102' } }]);
    vapiBodies.note('ClientInboundMessageTransfer', call.commands[0]);
    await call.end({ endedReason: 'assistant-forwarded-call' });
    expect(await stored(call)).toMatchObject({ outcome: 'transferred' });
    expect(await callbacksOf(call)).toEqual([]);
  });

  test.each([
    ["outside the team's hours", {}, () => world.clock.set('2027-01-11T15:00:00-05:00')],
    ['on a web call', { web: true }, () => {}],
    ["when the team's phone forwarded the call", { forwardedFrom: '+17275550102' }, () => {}],
    ['when Vapi refuses', {}, () => world.vapi.fail({ match: /control/, status: 400 })],
  ])('leaves a callback %s', async (_case, options, arrange) => {
    arrange();
    const call = ring(options);
    expect(await call.tool('transfer_to_person', { ...args, phone_number: CALLER })).toMatchObject({
      status: 'promised',
    });
    expect(call.commands).toEqual([]);
    expect(await callbacksOf(call)).toMatchObject([{ team: 'field', reason: args.reason }]);
  });

  test('does not repeat a command whose answer was lost', async () => {
    world.vapi.fail({ match: /control/, applied: true, times: 1 });
    const call = ring();
    for (const id of ['a', 'b'])
      expect(await call.tool('transfer_to_person', args, id)).toMatchObject({ status: 'promised' });
    expect(call.commands).toHaveLength(1);
  });

  test('to a team that is not named exactly does nothing, and gives the choices', async () => {
    const call = ring({}, 'heating');
    const refused = await call.tool('transfer_to_person', { reason: 'A leak', team: 'emergency' });
    expect(refused).toMatchObject({ status: 'invalid', instruction: expect.stringContaining('emergency engineer') });
    expect([call.commands, await callbacksOf(call, 'heating')]).toEqual([[], []]);
  });

  test('is blind where the carrier has nothing better, so the team also gets the request in writing', async () => {
    const call = ring({ provider: 'telnyx' });
    await call.tool('transfer_to_person', args);
    expect(call.commands[0].destination.transferPlan).toEqual({ mode: 'blind-transfer' });
    await Promise.all([1, 2].map(() => call.end()));
    expect(await stored(call)).toMatchObject({ outcome: 'transferred' });
    const { items } = await world.api('GET', 'green/inbox');
    expect(items.filter(({ vapi_call_id }) => vapi_call_id === call.id)).toMatchObject([
      { kind: 'message', phone: CALLER, text: expect.stringContaining(args.reason) },
    ]);
    await expect
      .poll(() => world.events.filter(({ type, call_id }) => type === 'notice.raised' && call_id === call.id))
      .toHaveLength(1);
  });

  test.each([
    ['telnyx', { endedReason: 'call.forwarding.no-answer' }],
    ['telnyx', { endedReason: 'assistant-forwarded-call', artifact: { transfers: [{ status: 'voicemail' }] } }],
    ['twilio', { endedReason: 'customer-ended-call-before-warm-transfer' }],
    ['twilio', { endedReason: 'assistant-ended-call' }],
  ])('leaves a callback when, on %s, the report says %j', async (provider, report) => {
    const call = ring({ provider });
    await call.tool('transfer_to_person', args);
    await Promise.all([1, 2].map(() => call.end(report)));
    expect(await stored(call)).toMatchObject({ outcome: 'callback_promised' });
    expect(await callbacksOf(call)).toMatchObject([{ team: 'field', phone: CALLER }]);
  });
});

describe('outbound callbacks', () => {
  const placed = (number) =>
    world.vapi.seen.filter(
      ({ method, url, body }) => method === 'POST' && url === '/call' && body.customer.number === number,
    );
  const leave = async (from) => {
    const call = ring({ from }, 'dialler');
    await call.tool('request_callback', { reason: 'A private matter', name: 'Quincy', team: 'field' });
    return call;
  };

  test('wait out the quiet hours, disclose the AI, and ring at most twice, never abroad or at a premium', async () => {
    await runUntil('2027-04-05T05:00:00-04:00');
    await Promise.all([leave('+17275550160'), leave('+442079460123'), leave('+19005550160')]);
    await runUntil('2027-04-05T08:59:00-04:00');
    expect(placed('+17275550160')).toEqual([]);
    await runUntil('2027-04-05T09:00:01-04:00');
    const [{ body }] = placed('+17275550160');
    expect(body.assistant.firstMessage).toMatch(/an AI assistant.*may be recorded/);
    expect(body.assistant.model.tools).toMatchObject([
      { destinations: [{ number: '+17275550102' }] },
      { type: 'endCall' },
    ]);
    expect(JSON.stringify(body)).not.toMatch(/Quincy|private matter/);
    vapiBodies.note('CreateCallDTO', body);
    for (const day of ['06', '07', '08']) await runUntil(`2027-04-${day}T10:00:00-04:00`);
    expect(placed('+17275550160')).toHaveLength(2);
    expect(['+442079460123', '+19005550160'].flatMap(placed)).toEqual([]);
  });

  test('count an attempt whose answer was lost', async () => {
    await runUntil('2027-04-12T09:00:00-04:00');
    await leave('+17275550161');
    world.vapi.fail({ match: /^POST \/call/, applied: true });
    for (const day of ['12', '13', '14']) await runUntil(`2027-04-${day}T11:00:00-04:00`);
    expect(placed('+17275550161')).toHaveLength(2);
  });

  test('close once the poller finds that the caller was put through', async () => {
    await runUntil('2027-04-19T09:00:00-04:00');
    const call = await leave('+17275550162');
    await runUntil('2027-04-19T10:01:00-04:00');
    const outbound = [...world.vapi.calls.values()].findLast(({ type }) => type === 'outboundPhoneCall');
    Object.assign(outbound, { status: 'ended', endedReason: 'assistant-forwarded-call' });
    await runUntil('2027-04-19T10:10:00-04:00');
    expect(await stored(outbound, 'dialler')).toMatchObject({ channel: 'outbound', outcome: 'transferred' });
    expect(await callbacksOf(call, 'dialler')).toMatchObject([{ status: 'closed', outbound_attempts: 1 }]);
    expect(await ask(world.bus, receptionGreeting, [{ call_id: outbound.id }], { site: 'dialler' })).toEqual([
      { greeting: outbound.assistant.firstMessage },
    ]);
    await runUntil('2027-04-20T10:00:00-04:00');
    expect(placed('+17275550162')).toHaveLength(1);
  });
});

vapiBodies.testAgainstSchema();
