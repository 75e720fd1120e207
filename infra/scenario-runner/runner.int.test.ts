import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { FakeModel } from '#eval/fakes/model.ts';
import { hasOutsideData, vapiSchemaErrors } from '#eval/testing/outside-data.ts';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { settle } from '#eval/testing/settle.ts';
import { worldForFile } from '#eval/testing/start-world.ts';
import { FakeServer } from '../fakes/fake-server.ts';
import { live } from './live.ts';
import { Model } from './models.ts';
import { personasFile } from './personas.ts';
import { ownScenarios, sampleScenarios } from './read-scenarios.ts';
import { reportOf } from './report.ts';
import { runScenarios } from './run.ts';
import { scripted } from './scripted.ts';
import { showReport } from './show-report.ts';
import { simulationOf, whyNotExported } from './simulations.ts';
import { STAGE_WORLD, Stage } from './stage.ts';

const stage = await new Stage(await worldForFile(STAGE_WORLD)).start();
const model = await new FakeModel().start();
afterAll(() => Promise.all([stage.stop(), model.stop()]));

let folders = 0;
function sitesWith(files) {
  const dir = join(stage.world.dir, `owner-${++folders}`);
  for (const [name, text] of Object.entries({
    'shop/site.yaml': 'name: Shop\ntimezone: Europe/Amsterdam\nreception:',
    ...files,
  })) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}
const read = (text) => ownScenarios(sitesWith({ 'shop/scenarios/mine.yaml': text }));
const named = (...names) => sampleScenarios().filter(({ name }) => names.includes(name));

describe("Foyer's own scenarios", () => {
  let running;
  const outcomes = () => (running ??= runScenarios(stage, sampleScenarios(), scripted));

  test('all pass, with the fewest tool calls and one model pass for each caller turn', {
    timeout: 240_000,
  }, async () => {
    const report = reportOf(await outcomes());
    expect(report.passed, showReport(report)).toBe(true);
    expect(report.scenarios.length).toBeGreaterThanOrEqual(60);
    expect(
      Object.fromEntries(report.tasks.map(({ name, tool_calls }) => [name, Math.max(...tool_calls)])),
    ).toMatchObject({
      'Book, as a known customer': 2,
      'Book, as a new customer': 2,
      'Answer a question': 0,
      'Cancel, as a known customer': 1,
      'Open the door': 1,
    });
    expect(report.tasks).toHaveLength(8);
    for (const { name, model_passes, caller_turns } of report.tasks) {
      expect(model_passes, name).toEqual(caller_turns);
      const inSpanish = sampleScenarios().filter(({ task, world }) => task === name && world.policy.languages);
      expect(inSpanish, name).not.toEqual([]);
    }
  });

  test('take a second pass for each tool when the model words the results', async () => {
    const [booking] = named('A known customer books');
    const world = { ...booking.world, policy: { reception: { speech: 'model' } } };
    const { tasks } = reportOf(await runScenarios(stage, [{ ...booking, world }], scripted));
    expect(tasks).toMatchObject([{ caller_turns: [2], model_passes: [4] }]);
  });

  test.skipIf(!hasOutsideData)("export as simulations that fit Vapi's schema", { timeout: 240_000 }, async () => {
    const runs = (await outcomes())
      .flatMap(({ runs }) => runs)
      .filter((run) => run.scene.scenario.rubric && !whyNotExported(run));
    expect(runs.length).toBeGreaterThan(30);
    for (const run of runs) expect(vapiSchemaErrors('CreateSimulationRunDTO', simulationOf(run, 3))).toEqual([]);
  });
});

describe("an owner's scenarios", () => {
  test('fail on each kind of expectation that is not met', async () => {
    const scenarios = read(`
name: Wishful
script:
  - { tool: create_client, args: { full_name: Ana Reyes }, gives: identified }
  - { tool: book_event, args: { slot_id: $slots.0.slot_id } }
expect: { tools: [book_event], customers: [], appointments: [{}], opened: true, outcome: booked, never_told: [reyes], heard: [booked] }`);
    const report = reportOf(await runScenarios(stage, scenarios, scripted));
    expect(report.scenarios[0].runs[0].problems).toEqual([
      'create_client: expected {"status":"identified"}, found {"status":"created"}.',
      'Nothing so far on this call gives $slots.0.slot_id.',
      'tools: expected ["book_event"], found ["create_client"].',
      'The model was told "reyes".',
      'The caller never heard "booked".',
      expect.stringMatching(/^customers: expected \[\], found .*Ana Reyes/),
      'appointments: expected [{}], found [].',
      'opened: expected true, found false.',
      'outcome: expected "booked", found "no_action".',
    ]);
  });

  test('tell a wrong write from one that is missing', async () => {
    const booking = (name, expected) => `
- name: ${name}
  business: salon
  script:
    - { tool: check_availability, args: { when: Friday at ten, service: Blow-dry, repeat: weekly } }
    - { tool: book_event, args: { slot_id: $slots.0.slot_id, name: Ana Reyes } }
  expect: { series: [${expected}] }`;
    const wishes = ['{ repeat: weekly }', '{ repeat: weekly }, {}', '{ repeat: every_2_weeks }', ''];
    const scenarios = read(wishes.map((wish, at) => booking(`Wish ${at}`, wish)).join(''));
    const report = reportOf(await runScenarios(stage, scenarios, scripted));
    expect(report.scenarios.map(({ runs }) => runs[0].wrong_writes.length)).toEqual([0, 0, 1, 1]);
    expect(report.totals).toMatchObject({ done: 0.25, wrong_writes: 2 });
  });

  test("ring a sample business with the owner's instructions, and none of the owner's rules", () => {
    const sites = sitesWith({
      'shop/site.yaml': 'name: Shop\ntimezone: UTC\nreception: { instructions: Say howdy., closed: [2027-01-12] }',
      'shop/scenarios/personas.yaml': personasFile('lawn'),
    });
    const scenarios = ownScenarios(sites);
    expect(scenarios.map(({ business }) => business)).toEqual(Array(28).fill('lawn'));
    expect(stage.build(scenarios[0]).site).toMatchObject({
      name: 'Pelican Lawn Care',
      reception: { instructions: 'Say howdy.', closed: [] },
    });
  });

  test('fail, and show the error, when Foyer cannot answer the first ring', async () => {
    const { world } = stage;
    // A sequence is not rolled back, so only the first greeting is refused.
    await world.rows(`
      create sequence crm.rings;
      grant usage on sequence crm.rings to public;
      alter table crm.answers add constraint once check (nextval('crm.rings') > 1) not valid`);
    onTestFinished(() => world.rows('drop sequence crm.rings cascade'));
    const scenarios = read('{ name: Ring, script: [caller: Hello], expect: { ending: hung_up } }');
    const [{ runs }] = await runScenarios(stage, scenarios, scripted);
    expect(runs[0].problems).toContainEqual(expect.stringMatching(/^Foyer logged .* constraint "once"/));
  });

  test('reach no vendor, relay or webhook of the real site', async () => {
    const real = await new FakeServer().start();
    const sites = sitesWith({
      'defaults.yaml': `discord: { webhook_url: "${real.url}/discord" }\ndoor: { digits: "7" }`,
      'shop/site.yaml': `
name: Shop
timezone: Europe/Amsterdam
office_phone: "+17275550100"
vapi: { api_url: "${real.url}", api_key: "\${NOT_SET}" }
slack: { bot_token: b, signing_secret: s, channel: C1, api_url: "${real.url}/" }
reachy: { url: "${real.url}" }
webhooks: { crm: { url: "${real.url}/hook", secret: whsec_${'a'.repeat(32)} } }
door:
  callers: ["+17275550111"]
  opener: http
  relay: { url: "${real.url}/open" }
  extra_tools: [{ type: function, function: { name: mine }, server: { url: "${real.url}/tool" } }]`,
      'shop/scenarios/door.yaml':
        '{ name: In, world: { slack: approve }, script: [{ tool: request_team_approval, args: { name: UPS } }], expect: { opened: true } }',
    });
    const [{ runs }] = await runScenarios(stage, ownScenarios(sites), scripted);
    await settle(stage.world);
    await real.stop();
    expect(runs[0].problems).toEqual([]);
    expect(runs[0].scene.site.door.digits).toBe('7');
    expect(JSON.stringify(runs[0].scene.site)).not.toContain(real.url);
    expect(real.seen).toEqual([]);
  });

  test('cannot bring a vendor back through their policy', () => {
    const [scenario] = read('{ name: A, script: [], rubric: B, world: { policy: { reachy: { url: x } } } }');
    expect(() => stage.build(scenario)).toThrow(/mine.yaml:1: world.policy: reachy: A scenario cannot set/);
  });

  test.each([
    [
      'name: A\nscript: []\nexpect:\n  apointments: []',
      /mine.yaml:4: expect: "apointments" is not a key.*appointments/,
    ],
    ['name: A\nrubric: B\nscript:\n  - tool: book', /mine.yaml:4: script\[0\].tool: "book" is not known.*book_event/],
    ['name: A\nscript: []', /checks nothing/],
    ['name: A\nscript: [', /mine.yaml:2: /],
  ])('are refused with the line and the fix: %j', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  test('keep the plus and the zeros of unquoted numbers', () => {
    const [{ call, script }] = read(
      '\ufeffname: A\r\nrubric: B\r\ncall: { from: +17275550142 }\r\nscript: [caller: 0142]',
    );
    expect([call.from, script[0].caller]).toEqual(['+17275550142', '0142']);
  });

  test('may put a space between a date and its time', () => {
    expect(read('{ name: A, rubric: B, script: [], world: { clock: 2027-02-01 18:30 } }')[0].world.clock).toBe(
      '2027-02-01T18:30',
    );
  });

  test('are exported by the command with every tool mocked, and no address or credential', async () => {
    const sites = sitesWith({
      'shop/scenarios/mine.yaml':
        '{ name: Ask, rubric: Offers a time, script: [caller: Tomorrow please, { tool: check_availability, args: { when: tomorrow } }] }',
    });
    const out = join(sites, 'out');
    expect(await runFoyer(['eval', 'export', '--sites', sites, '--out', out])).toMatchObject({ status: 0 });
    expect(readdirSync(out)).toEqual(['shop-ask.json']);
    const text = readFileSync(join(out, 'shop-ask.json'), 'utf8');
    const { simulations, target } = JSON.parse(text);
    const mocks = Object.fromEntries(
      simulations[0].scenario.toolMocks.map(({ toolName, result }) => [toolName, result]),
    );
    expect(target.assistant.model.tools.map((tool) => tool.function?.name ?? tool.type)).toEqual([
      ...Object.keys(mocks),
      'endCall',
    ]);
    expect(JSON.parse(mocks.check_availability).status).toBe('available');
    expect(text).not.toMatch(/Bearer|http:/);
  });
});

describe('live runs, against a fake endpoint', () => {
  const castOf = (provider) =>
    Object.fromEntries(
      ['assistant', 'caller', 'grader'].map((role) => [role, new Model(`${provider}:${role}`, model.env)]),
    );

  function wellBehaved({ model: role, tools, last, history }) {
    if (role === 'grader') return 'It did.\n**PASS**';
    if (role === 'caller' && last.includes('booked')) return '[hangs up]';
    if (role === 'caller') return last.includes('suit') ? 'Yes.' : 'Mow my lawn tomorrow at eight.';
    if (tools.includes('dtmf'))
      return last.includes('done') ? { tool: 'endCall', args: {} } : { tool: 'dtmf', args: { keys: '1' } };
    if (tools.includes('verify_identity')) return { tool: 'verify_identity', args: { utterance: last } };
    if (last === 'Yes.') return { tool: 'book_event', args: { slot_id: /slot_id\W+([\w-]+)/.exec(history)[1] } };
    return { tool: 'check_availability', args: { when: 'tomorrow at eight', service: 'Lawn maintenance' } };
  }

  test.each(['openai', 'anthropic'])('%s plays the answered assistant, a persona and a handoff', async (provider) => {
    model.respond = wellBehaved;
    model.prompts.length = 0;
    const scenarios = named('A known customer books', "A handoff sends the tone on a line that is not Twilio's");
    const outcomes = await runScenarios(stage, scenarios, live(castOf(provider), 1));
    const report = reportOf(outcomes);
    expect(report.passed, showReport(report)).toBe(true);
    expect(report.tasks).toMatchObject([{ name: 'Book, as a known customer', tool_calls: [2], model_passes: [2] }]);
    const { prompt, assistant } = outcomes[0].runs[0].scene.conversation.call;
    const tools = assistant.model.tools.map((tool) => tool.function?.name ?? tool.type);
    expect(model.prompts).toContainEqual(expect.objectContaining({ system: prompt, tools }));
  });

  test.each([
    ['says that it booked and did not', 'You are booked.', 'PASS', /^appointments: expected/],
    ['never stops using tools', { tool: 'made_up', args: {} }, 'PASS', /left the caller waiting/],
    ['gets no clear verdict', 'You are booked.', 'PASS or FAIL, hard to say', /no verdict/],
  ])('a model that %s fails', async (_what, move, verdict, problem) => {
    model.respond = (prompted) => ({ assistant: move, grader: verdict })[prompted.model] ?? wellBehaved(prompted);
    const [{ runs }] = await runScenarios(stage, named('A known customer books'), live(castOf('openai'), 1));
    expect(runs[0].problems).toContainEqual(expect.stringMatching(problem));
  });

  test('a code reaches the caller by text or by email, and no other call', async () => {
    const patient = (channel) => `
- name: By ${channel}
  business: clinic
  world: { customers: [{ name: Ida Roth, phone: "+17275550142", email: ida@example.com }] }
  call: { from: "+17275550142" }
  persona: You want the code by ${channel}.
  rubric: Verifies her.
  expect: { told: [They are verified] }`;
    model.respond = ({ model: role, system, last }) => {
      if (role === 'grader') return 'PASS';
      const codes = last.match(/\b\d{6}\b/g) ?? [];
      if (role === 'caller') return last.includes('Done') ? '[hangs up]' : codes.join() || system.split(' ').at(-1);
      if (last.includes('verified')) return 'Done.';
      return { tool: 'verify_code', args: codes[0] ? { code: last } : { by_email: last === 'email.' } };
    };
    const report = reportOf(
      await runScenarios(stage, read(patient('text') + patient('email')), live(castOf('openai'), 1)),
    );
    expect(report.passed, showReport(report)).toBe(true);
    expect(report.totals).toEqual({ calls: 2, done: 1, wrong_writes: 0, caller_turns: 4, model_passes: 6 });
    expect(stage.mail.messages).toHaveLength(1);
  });

  test('a wrong key stops the whole run', async () => {
    const assistant = new Model('anthropic:any', { ...model.env, ANTHROPIC_API_KEY: 'wrong' });
    const player = live({ ...castOf('openai'), assistant }, 1);
    await expect(runScenarios(stage, named('A wrong number'), player)).rejects.toThrow(/Invalid key\nCheck/);
  });

  test('one failed run of three fails the scenario and the command', async () => {
    const verdicts = ['PASS', 'It was vague.\nFAIL', 'PASS'];
    model.respond = ({ model: role }) => (role === 'grader' ? verdicts.pop() : 'This is GreenScape.');
    const args = [
      'eval',
      '--samples',
      '--only',
      'opening hours',
      '--model',
      'openai:a',
      '--grader',
      'anthropic:grader',
    ];
    const { status, stdout, stderr } = await runFoyer(args, { env: model.env });
    expect(stderr).toContain('3/3');
    expect(stdout).toMatch(/FAIL The opening hours, run \d of 3[\s\S]*Are you open[\s\S]*It was vague/);
    expect(stdout).toMatch(/pass\^3\nquestions +0 of 1 +0%/);
    expect(stdout).toMatch(/Calls done +2 of 3\nWrong writes +0\nModel passes for each caller turn +1.00/);
    expect(status).toBe(1);
  });
});
