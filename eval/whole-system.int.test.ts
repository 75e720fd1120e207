import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hasOutsideData, readOutsideData, vapiSchemaErrors } from '#eval/testing/outside-data.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { HOUR_MS } from '#libs/time/zone.ts';

const site = sampleSite('greenscape', { reception: { crews: 20 } });
// Low enough for a short sequence to reach each of them.
const ceilings = { bookings_a_call: 2, bookings_a_day: 3, unidentified_an_hour: 4 };
const world = await worldForFile({
  sites: { greenscape: site, rival: site, family: sampleSite('greenscape', { reception: { crews: 50, ceilings } }) },
});

describe.skipIf(!hasOutsideData)("Vapi's captured requests", () => {
  async function send(route, name) {
    const headers = { 'content-type': 'application/json', 'x-vapi-secret': world.secret('greenscape', 'reception') };
    const body = readOutsideData(`vapi/${name}.json`);
    const response = await fetch(`${world.url}/vapi/greenscape/reception/${route}`, { method: 'POST', headers, body });
    expect(response.status).toBe(200);
    return response.json();
  }

  test('are served with replies that fit its schema, and a report sent five times is one call and one consent', async () => {
    const answer = await send('answer', 'assistant-request');
    expect(answer).toHaveProperty('assistant');
    expect(vapiSchemaErrors('ServerMessageResponseAssistantRequest', answer)).toEqual([]);
    expect(vapiSchemaErrors('ServerMessageResponseAssistantRequest', { assistant: { voice: 7 } })).not.toEqual([]);

    const tools = await send('tools/client_lookup', 'tool-calls');
    expect(tools.results).toMatchObject([{ toolCallId: 'call_51kj', name: 'getWeatherByCity_001' }]);
    expect(vapiSchemaErrors('ServerMessageResponseToolCalls', tools)).toEqual([]);

    await Promise.all(Array.from({ length: 5 }, () => send('report', 'end-of-call-report')));
    await settle(world);
    const vapi_call_id = 'b1223960-1b4d-4585-91b8-a69b0f57ec2f';
    expect((await world.api('GET', 'greenscape/calls')).items).toMatchObject([{ vapi_call_id }]);
    const disclosure_text = answer.assistant.firstMessage;
    expect((await world.api('GET', 'greenscape/consents')).items).toMatchObject([{ vapi_call_id, disclosure_text }]);
  });
});

test("no sequence of tools reaches another customer's or another site's data", async () => {
  const victim = { name: 'Vera Quillfeather', email: 'vera@quill.example', phone: '+17275550177' };
  const own = world.call('greenscape', 'reception', { from: victim.phone });
  await own.tool('create_client', { full_name: victim.name, email: victim.email });
  const { slots } = await own.tool('check_availability', { when: 'next week', service: 'Lawn maintenance' });
  const booking = { slot_id: slots[0].slot_id, address: '88 Xanadu Way, 33701', notes: 'gate code zebra' };
  const { appointment_id } = await own.tool('book_event', booking);
  const [{ id: customerId }] = (await world.api('GET', 'greenscape/customers?q=0177')).items;
  const victimsData = async () => {
    const { name, email, phone } = await world.api('GET', `greenscape/customers/${customerId}`);
    const { items } = await world.api('GET', `greenscape/appointments?customer_id=${customerId}`);
    return { customer: { name, email, phone }, appointments: items };
  };
  const before = await victimsData();
  expect(before).toMatchObject({ customer: victim, appointments: [{ id: appointment_id }] });

  // The intruder knows everything but the pairing of caller id, or of email and last four, with the right site.
  const some = (model) => fc.record(model, { requiredKeys: [] });
  const email = fc.constantFrom(victim.email, 'VERA at quill dot example', 'other@example.com');
  const phone_number = fc.constantFrom(victim.phone, '727 555 0177', '{{customer.number}}');
  const ids = {
    appointment_id: fc.constantFrom(appointment_id, customerId, "' or 1=1 --"),
    customer_id: fc.constant(customerId),
  };
  const slot_id = fc.constantFrom(slots[1].slot_id, 'made-up');
  const step = fc.oneof(
    fc.tuple(
      fc.constant('client_lookup'),
      some({ email, last_four: fc.constantFrom('0178', '177', '%'), name: fc.constant(victim.name) }),
    ),
    fc.tuple(
      fc.constant('client_lookup'),
      some({ phone_number, last_four: fc.constant('0177'), name: fc.constant(victim.name) }),
    ),
    fc.tuple(fc.constant('create_client'), fc.record({ full_name: fc.constant('Ivan Intruder'), email, phone_number })),
    fc.tuple(fc.constant('update_client'), some({ full_name: fc.constant('Changed Name'), email, ...ids })),
    fc.tuple(fc.constant('event_lookup'), some(ids)),
    fc.tuple(fc.constant('check_availability'), fc.record({ when: fc.constant('next week'), ...ids })),
    fc.tuple(fc.constant('book_event'), fc.record({ slot_id, ...ids })),
    fc.tuple(fc.constant('update_event'), fc.record({ slot_id, ...ids })),
    fc.tuple(fc.constant('delete_event'), fc.record(ids)),
  );
  const caller = fc.constantFrom(
    ['greenscape', { from: '+17275550166' }],
    ['greenscape', { from: null }],
    ['greenscape', { web: true }],
    ['rival', { from: victim.phone }],
    ['rival', { id: own.id }],
  );

  await fc.assert(
    fc.asyncProperty(caller, fc.array(step, { minLength: 2, maxLength: 8 }), async ([siteId, options], steps) => {
      const call = world.call(siteId, 'reception', options);
      const heard = [(await call.answer()).assistant.model.messages];
      for (const [name, args] of steps) heard.push(await call.tool(name, args));
      expect(JSON.stringify(heard)).not.toMatch(
        new RegExp(`Quillfeather|Xanadu|zebra|${appointment_id}|${customerId}`, 'i'),
      );
      expect(await victimsData()).toEqual(before);
    }),
    { seed: 20270102, numRuns: 80 },
  );
});

test('no calls to a household, forged or from the web, cost it a name, an email or an unnamed booking, or pass a ceiling', async () => {
  const ring = (options) => world.call('family', 'reception', options);
  const slotFor = async (call) =>
    (await call.tool('check_availability', { when: 'in two weeks', service: 'Design call' })).slots;
  const STRANGERS_EMAILS = ['eve@evil.example', 'eve2@evil.example'];
  // Who each name means: a nickname fits, and the rest are near or nobody.
  const MEANS = {
    'Dan Ortiz': 0,
    'Daniel Ortiz': 0,
    'Lucy Ortiz': 1,
    Lucy: 1,
    'Dana Ortiz': 0,
    'Eve Evil': -1,
    'Max Ortiz': -1,
  };
  const name = fc.constantFrom(...Object.keys(MEANS));
  const email = fc.constantFrom(...STRANGERS_EMAILS);
  const some = (model) => fc.record(model, { requiredKeys: [] });
  const person = { name, new_person: fc.boolean() };
  const spoken = { phone_number: fc.nat(1) };
  const step = fc.oneof(
    fc.tuple(fc.constant('client_lookup'), some({ ...person, email })),
    fc.tuple(fc.constant('create_client'), fc.record({ full_name: name, email, new_person: fc.boolean(), ...spoken })),
    fc.tuple(fc.constant('update_client'), some({ full_name: name, email })),
    fc.tuple(fc.constant('verify_code'), some({ code: fc.constant('000000') })),
    fc.tuple(fc.constant('event_lookup'), some({ name })),
    fc.tuple(fc.constantFrom('update_event', 'delete_event'), fc.record({ whose: fc.nat(1) })),
    { weight: 5, arbitrary: fc.tuple(fc.constant('book_event'), fc.record({ ...person, ...spoken })) },
  );
  const calls = fc.array(fc.tuple(fc.constantFrom('forged', 'web'), fc.array(step, { minLength: 3, maxLength: 7 })), {
    minLength: 3,
    maxLength: 4,
  });
  const seen = new Set();
  let run = 0;

  async function household() {
    const phone = `+1813555${1000 + run++}`;
    const members = [];
    for (const name of ['Dan Ortiz', 'Lucy Ortiz']) {
      const { id } = await world.api('POST', 'family/customers', {
        name,
        phone,
        email: `${name[0]}${run}@example.com`,
      });
      const call = ring({ from: phone });
      const { appointment_id } = await call.tool('book_event', { name, slot_id: (await slotFor(call))[0].slot_id });
      const details = async () => {
        const { name, email, phones } = await world.api('GET', `family/customers/${id}`);
        return { name, email, phones };
      };
      const booking = () => world.api('GET', `family/appointments/${appointment_id}`);
      members.push({ appointment_id, details, booking, before: [await details(), await booking()] });
    }
    world.clock.advance(25 * HOUR_MS);
    return { phone, members };
  }

  await fc.assert(
    fc.asyncProperty(calls, async (calls) => {
      const { phone, members } = await household();
      const numbers = [`+1727555${2000 + run}`, `+1727555${3000 + run}`];
      const named = new Set();
      const booked = { forged: new Set(), web: new Set() };
      for (const [kind, steps] of calls) {
        const call = ring(kind === 'web' ? { web: true } : { from: phone });
        const slots = await slotFor(call);
        const onCall = new Set();
        for (const [at, [tool, { whose, phone_number, ...args }]] of steps.entries()) {
          if (kind === 'forged') named.add(MEANS[args.name ?? args.full_name]);
          const { status, appointment_id } = await call.tool(tool, {
            ...args,
            phone_number: numbers[phone_number],
            appointment_id: members[whose]?.appointment_id,
            slot_id: slots[at % slots.length].slot_id,
          });
          seen.add(status);
          if (status === 'booked') for (const ids of [onCall, booked[kind]]) ids.add(appointment_id);
        }
        expect(onCall.size).toBeLessThanOrEqual(ceilings.bookings_a_call);
      }
      expect(booked.forged.size).toBeLessThanOrEqual(ceilings.bookings_a_day);
      expect(booked.web.size).toBeLessThanOrEqual(ceilings.unidentified_an_hour);

      for (const [at, { details, booking, before }] of members.entries()) {
        expect(await details()).toEqual(before[0]);
        if (!named.has(at)) expect(await booking()).toEqual(before[1]);
      }
      for (const email of STRANGERS_EMAILS) {
        const later = ring({ web: true });
        expect((await later.tool('client_lookup', { email, last_four: phone })).status).toBe('unknown');
      }
    }),
    { seed: 20270102, numRuns: 20 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(['booked', 'limit', 'requested', 'ambiguous', 'not_found']));
}, 120_000);
