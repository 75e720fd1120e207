import { describe, expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { DAY_MS } from '#libs/time/zone.ts';

// No service in this world sends texts.
const twilio = { account_sid: 'AC1', auth_token: 'unused', from: '+17275550198', api_url: 'http://127.0.0.1' };
const everything = {
  identity: 'caller_id',
  cancellation: { within: '24h', terms: 'There is a $30 late fee.' },
  crews: [
    { name: 'Dr. Lind', by_name: true },
    { name: 'Dr. Nguyen', by_name: true, zips: ['33701'] },
  ],
  services: [
    { name: 'Design call', duration: '30m', aliases: ['consultation'], price: 'from $150' },
    { name: 'Mowing', duration: '1h', needs_address: true, repeats: ['weekly', 'every_2_weeks'] },
    { name: 'Repair', duration: '90m', needs_address: true, arrival_window: '4h', questions: ['What is broken?'] },
  ],
};
const ownGreeting = 'Hi, this is the AI at Verde. Calls are recorded. How can I help?';
const world = await worldForFile({
  only: ['settings', 'gateway', 'identity', 'knowledge', 'calendar', 'recording', 'crm', 'compliance'],
  sites: {
    green: sampleSite('greenscape'),
    both: sampleSite('greenscape', { languages: ['en', 'es'], twilio, reception: everything }),
    own: sampleSite('greenscape', { languages: ['en', 'es'], reception: { greeting: ownGreeting, speech: 'model' } }),
    clinic: sampleSite('greenscape', { twilio, reception: { identity: 'code' } }),
  },
});
await world.addReplica(['gateway']);

let numbers = 0;
const newNumber = () => `+1727555${String(200 + numbers++).padStart(4, '0')}`;
async function answered(site, from = newNumber()) {
  const call = world.call(site, 'reception', { from });
  await call.answer();
  return call;
}
const definitionsOf = ({ assistant }) => assistant.model.tools.flatMap((tool) => tool.function ?? []);
const argumentsOf = (call, name) => definitionsOf(call).find((tool) => tool.name === name).parameters.properties;
const message = { message: 'The gate code is 4410' };
const TAKEN = "I've passed that to the team. Is there anything else?";

describe("a result's words", () => {
  test('are spoken by Vapi, and are not given to the model twice', async () => {
    expect(await (await answered('green')).tool('take_message', message)).toEqual({
      status: 'noted',
      instruction: '',
      said: TAKEN,
    });
  });

  test.each([
    ['with `more`', 'green', (call) => call.tool('take_message', { ...message, more: true })],
    ['with `more` as text', 'green', (call) => call.tool('take_message', { ...message, more: 'true' })],
    ['with `speech: model`', 'own', (call) => call.tool('take_message', message)],
    [
      'beside another tool call',
      'green',
      async (call) =>
        (await call.tools({ name: 'take_message', args: message }, { name: 'event_lookup', args: {} }))[0],
    ],
  ])('go into the instruction %s', async (_case, site, use) => {
    const result = await use(await answered(site));
    expect(result).toEqual({ status: 'noted', instruction: expect.stringContaining(TAKEN) });
  });

  test('hold no template', async () => {
    const call = await answered('green');
    await call.tool('transfer_to_person', { reason: 'A quote', name: 'Al {{customer.number}} Bo' });
    expect(JSON.stringify(call.commands[0].destination.transferPlan.message)).not.toMatch(/[{}]/);
  });
});

test("a request's tool calls run in the order sent", async () => {
  const call = await answered('green');
  const { slots } = await call.tool('check_availability', { when: 'tomorrow', service: 'Design call' });
  const results = await call.tools(
    { name: 'create_client', args: { full_name: 'Ida Mertz' } },
    { name: 'book_event', args: { slot_id: slots[0].slot_id } },
    { name: 'event_lookup', args: {} },
  );
  expect(results.map(({ status }) => status)).toEqual(['created', 'booked', 'found']);
});

test("a tool's choices are the site's own, and are left out where there is none", async () => {
  const [green, both, own] = await Promise.all(['green', 'both', 'own'].map((site) => answered(site)));
  expect(argumentsOf(both, 'request_callback')).toMatchObject({
    team: { enum: ['operations', 'commercial', 'field'] },
    language: { enum: ['en', 'es'] },
    more: { type: 'boolean' },
  });
  expect(argumentsOf(green, 'request_callback')).not.toHaveProperty('language');
  expect(argumentsOf(own, 'request_callback')).not.toHaveProperty('more');
});

describe('Spanish', () => {
  const consentOf = async (call, site) => {
    const read = async () => (await world.api('GET', `${site}/consents?vapi_call_id=${call.id}`)).items[0];
    await call.end();
    await expect.poll(read).toBeDefined();
    return read();
  };

  test.each(['both', 'own'])('is offered at %s with its own disclosure, and that is what is logged', async (site) => {
    const call = await answered(site);
    expect(call.assistant.firstMessage).toMatch(/\bAI\b.*recorded.*español.*\bIA\b.*grabada/);
    expect(call.prompt).toContain('Speak English or Spanish');
    expect((await consentOf(call, site)).disclosure_text).toBe(call.assistant.firstMessage);
  });

  test('lasts for the call until the caller switches back', async () => {
    const call = await answered('both');
    const said = [];
    for (const language of [undefined, 'Spanish', undefined, 'fr', 'en-US', undefined]) {
      said.push((await call.tool('take_message', { ...message, language })).said === TAKEN ? 'en' : 'es');
    }
    expect(said).toEqual(['en', 'es', 'es', 'es', 'en', 'en']);
  });

  test('is remembered for a customer who was new on that call', async () => {
    const from = newNumber();
    await (await answered('both', from)).tool('create_client', { full_name: 'Rosa Díaz', language: 'es' });
    const next = await answered('both', from);
    expect(next.assistant.firstMessage).toMatch(/^Gracias por llamar.*grabada.*English.*recorded/);
    expect((await next.tool('request_callback', { reason: 'Una factura' })).said).toMatch(/le llamará hoy antes de/);
    expect((await consentOf(next, 'both')).disclosure_text).toBe(next.assistant.firstMessage);
  });
});

describe('the prompt', () => {
  test('and the tool definitions stay under 9,000 characters, knowledge aside, with every feature in use', async () => {
    const phone = newNumber();
    const address = '4217 Beach Drive NE, St. Petersburg, FL 33701';
    const { id } = await world.api('POST', 'both/customers', { name: 'Alexandra Papadopoulos', phone, address });
    for (const day of ['12', '13', '14', '15']) {
      const start_time = `2027-01-${day}T10:00`;
      await world.api('POST', 'both/appointments', { customer_id: id, service: 'Design call', start_time });
    }
    const call = await answered('both', phone);
    const [, fixed, knowledge, rest] = /^(.*price or a policy\.)(.*)(Today is .*)$/s.exec(call.prompt);
    expect(knowledge).toContain('from $150');
    expect(rest).toMatch(/Papadopoulos.*Coming.*text_ok/s);
    expect(call.prompt).not.toContain('Beach Drive');
    expect(fixed.length + rest.length + JSON.stringify(definitionsOf(call)).length).toBeLessThan(9000);
  });

  test('is the same for every caller, up to the date', async () => {
    const phone = newNumber();
    await world.api('POST', 'green/customers', { name: 'Noor Aziz', phone });
    const calls = [await answered('green'), await answered('green', phone)];
    const [first, second] = calls.map(({ prompt }) => prompt.split('Today is '));
    expect(first[0]).toBe(second[0]);
    expect(second[1]).toContain('Noor');
  });

  test("holds the site's knowledge, and a question that it left unanswered reaches the owner", async () => {
    const [asking, content] = [await answered('green'), await answered('green')];
    expect(asking.prompt).toContain('do not search');
    const outputs = (result) => ({ artifact: { structuredOutputs: { a: { name: 'unanswered', result } } } });
    await content.end(outputs('None'));
    await asking.end(outputs('Do you build koi ponds?'));
    await expect
      .poll(async () => (await world.api('GET', 'green/questions')).items)
      .toMatchObject([{ question: 'Do you build koi ponds?' }]);
  });

  test('names nobody under `identity: code`, nor on a number that has been silent for eighteen months', async () => {
    const phone = newNumber();
    for (const site of ['clinic', 'green']) await world.api('POST', `${site}/customers`, { name: 'Vera Lowe', phone });
    expect((await answered('clinic', phone)).prompt).not.toMatch(/Vera|Lowe/);
    world.clock.advance(600 * DAY_MS);
    expect((await answered('green', phone)).prompt).not.toMatch(/Vera|Lowe/);
  });
});
