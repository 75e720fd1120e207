import fc from 'fast-check';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { Doorstep, openings } from '#eval/door/doorstep.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';
import { ask } from '#libs/bus/requests.ts';
import { erasePerson, exportPerson, setApprovers } from '#libs/contracts/door.ts';
import { readClock } from '#libs/time/clock.ts';
import { addDays } from '#libs/time/day.ts';
import { atLocal } from '#libs/time/zone.ts';

const twilio = await new FakeTwilio().start();
afterAll(() => twilio.stop());

const site = (door, rest) => sampleSite('office', { door, ...rest });
const bothLines = (door) => sampleSite('greenscape', { door: { callers: ['+17275550111'], ...door } });
const sites = {
  office: site(
    { hosts: { 'Robert Vance': 'bob@example.com' } },
    { languages: ['en', 'es'], email: { smtp_url: 'smtp://127.0.0.1:9', from: 'door@example.com' } },
  ),
  shop: site({ hours: { 'mon-fri': '08:00-18:00' } }, { twilio: twilio.settings(), languages: ['en', 'es'] }),
  wary: site({ misses_per_hour: 4 }),
  clinic: bothLines({ appointment_passes: true }),
  plain: bothLines(),
  late: bothLines(),
};
const world = await worldForFile({ only: ['settings', 'identity', 'door', 'calendar', 'outreach', 'gateway'], sites });
const { office, shop, wary, clinic, plain, late } = Object.fromEntries(
  Object.keys(sites).map((id) => [id, new Doorstep(world, id)]),
);

// Each test has a Monday of its own, so the passes of earlier ones have expired.
let monday = '2027-01-04';
const day = (days) => addDays(monday, days);
const moment = (time, days = 0) => atLocal(day(days), readClock(time), 'America/New_York');
const setClock = (time, days) => world.clock.set(moment(time, days));
beforeEach(() => {
  monday = addDays(monday, 7);
  setClock('09:00');
});

async function heardAt(door, utterance, times) {
  const statuses = [];
  for (const [time, days] of times) {
    setClock(time, days);
    statuses.push((await door.hears(utterance)) === 'granted');
  }
  return statuses;
}

async function refusal(door, path, body) {
  const response = await world.request('POST', `${door.site}/${path}`, body);
  return `${response.status} ${(await response.json()).message}`;
}

describe('names', () => {
  test.each([
    ["I'm Katie Marshall, the painter", 'Katie Marshall', 'granted'],
    ['Hola, soy José Hernández', undefined, 'granted'],
    [
      `Good morning, so sorry to trouble you, my name is Katie Marshall and ${'I have come a long way '.repeat(9)}`,
      'Katie Marshall',
      'granted',
    ],
    ['Hello Katie Marshall, from FedEx', undefined, 'unverified'],
    ['Hello Katie Marshall, from FedEx', 'Katie Marshall', 'unverified'],
    ["It's Katie Marshall I came to see", undefined, 'unverified'],
  ])('%j, with the name %s, is %s', async (utterance, name, status) => {
    for (const value of ['Katie Marshall', 'José Hernández']) await office.pass('name', value);
    expect(await office.hears(utterance, name)).toBe(status);
  });

  test('an unclear name is asked for once, at no cost, in the same words whether or not it is expected', async () => {
    await office.pass('name', 'Katie Marshall');
    const [expected, stranger] = [await office.ring(), await office.ring()];
    const say = (call, utterance) => call.tool('verify_identity', { utterance });
    const asked = await say(expected, 'Katie Marshall, FedEx');
    expect(asked).toMatchObject({ status: 'unverified', said: expect.stringMatching(/your own first and last name/) });
    expect(await say(stranger, 'Nora Quill, FedEx')).toEqual(asked);
    expect((await say(stranger, 'Nora Quill, with a box')).said).toMatch(/ask the team/);
    expect(await office.entry(stranger)).toMatchObject({ misses: 0 });
    for (const wrong of ['Ann Lee', 'Bob Ray']) await say(expected, wrong);
    expect((await say(expected, 'Katie Marshall')).status).toBe('granted');
  });

  test('a name lapses 30 minutes after it first opens, unless it has terms of its own', async () => {
    const { id } = await office.pass('name', 'Ada Byron');
    await office.pass('name', 'Alan Turing', { until: monday });
    const times = [['11:00'], ['11:29'], ['11:31']];
    expect(await heardAt(office, 'Ada Byron', times)).toEqual([true, true, false]);
    expect(await office.api('GET', `passes/${id}`)).toMatchObject({ state: 'expired', next_works: null });
    expect(await heardAt(office, 'Alan Turing', times)).toEqual([true, true, true]);
  });
});

describe('budgets', () => {
  test('22 guests who give their names and the word are all let in, and the log has guest and event', async () => {
    await wary.pass('word', 'saxophone', { label: 'Launch' });
    for (let guest = 0; guest < 22; guest++) {
      const call = wary.call();
      if (guest % 2) await call.tool('verify_identity', { utterance: 'Tom Baker', name: 'Tom Baker' });
      const claim = { utterance: "I'm Tom Baker. The word is saxophone", name: 'Tom Baker' };
      expect((await call.tool('verify_identity', claim)).status).toBe('granted');
      expect(await wary.entry(call)).toMatchObject({ visitor: 'Tom Baker', pass_label: 'Launch', misses: 0 });
    }
    expect(await wary.api('GET', 'door')).toMatchObject({ misses_last_hour: 0, locked_out: [] });
  });

  test.each([
    ['name', 'John Smith'],
    ['word', 'trombone'],
    ['pin', '111222'],
  ])('wrong guesses at a %s lock out that kind alone, until the owner lifts it', async (kind, wrong) => {
    const values = { name: 'Katie Marshall', word: 'saxophone', pin: '482913' };
    for (const [each, value] of Object.entries(values)) await wary.pass(each, value);
    for (let call = 0; call < 18; call++) await wary.hears(wrong);
    expect(await wary.api('GET', 'door')).toMatchObject({ locked_out: [kind], passes_paused: true });
    for (const [each, value] of Object.entries(values))
      expect(await wary.hears(value)).toBe(each === kind ? 'unverified' : 'granted');
    expect(await wary.api('DELETE', 'door/lockout')).toMatchObject({ locked_out: [] });
    expect(await wary.hears(values[kind])).toBe('granted');
  });
});

describe('times', () => {
  test('a pass for tomorrow afternoon works then, and says so', async () => {
    const pass = await office.pass('pin', undefined, { from: `${day(1)}T13:00`, until: '17:00' });
    expect(new Date(pass.next_works)).toEqual(moment('13:00', 1));
    expect(
      await heardAt(office, pass.value, [
        ['00:30', 1],
        ['13:00', 1],
        ['17:00', 1],
      ]),
    ).toEqual([false, true, false]);
  });

  test.each([
    ['once', () => ({ from: '22:00', until: '02:00' })],
    ['weekly', () => ({ schedule: { mon: '22:00-02:00' } })],
  ])('a pass crosses midnight, %s', async (_, terms) => {
    const { value } = await office.pass('pin', undefined, terms());
    expect(await heardAt(office, value, [['21:59'], ['23:00'], ['01:59', 1], ['02:00', 1]])).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });

  test.each([
    [() => ({ from: day(-3), until: day(-2) }), /^400 .*already ended/],
    [() => ({ until: '08:30' }), /^400 .*already ended/],
    [() => ({ until: day(2), schedule: { fri: '09:00-12:00' } }), /^400 None of its weekly hours/],
    [() => ({ from: '19:00', until: '21:00' }), /^400 .*its hours are Mon-Fri 08:00-18:00/],
    [() => ({ from: day(5) }), /^400 The door is not answered/],
    [() => ({ schedule: { sun: '09:00-12:00' } }), /^400 The door is not answered/],
  ])('a pass that can never work is refused with the reason (%#)', async (terms, reason) => {
    expect(await refusal(shop, 'passes', { kind: 'name', value: 'Ada Byron', ...terms() })).toMatch(reason);
  });

  test("the door's hours are shown, and count towards when a pass next works", async () => {
    const pass = await shop.pass('pin', undefined, { from: day(5), until: day(8) });
    expect(new Date(pass.next_works)).toEqual(moment('08:00', 7));
    expect(await shop.api('GET', 'door')).toMatchObject({ hours: 'Mon-Fri 08:00-18:00' });
  });

  test('a PIN is sent with its times, and is kept in no fact and no log of texts', async () => {
    const { id } = await shop.pass('pin', '905731', { schedule: { tue: '17:00-20:00' } });
    await shop.api('POST', `passes/${id}/send`, { to: '(727) 555-0142' });
    await shop.api('POST', `passes/${id}/send`, { to: '+17275550143', language: 'es' });
    expect(twilio.messages.map(({ body }) => body)).toEqual([
      expect.stringMatching(/PIN is 905731.* from Tue, .* 5:00 PM\. Each week: Tue 17:00-18:00/),
      expect.stringMatching(/puerta es 905731.* Cada semana: mar 17:00-18:00/),
    ]);
    expect(JSON.stringify([world.events, world.logLines, await shop.api('GET', 'texts')])).not.toMatch(/\b905731\b/);
    await shop.api('DELETE', `passes/${id}`);
    expect(await refusal(shop, `passes/${id}/send`, { to: '+17275550142' })).toMatch(/^409 .*will not work again/);
  });

  test('the same name twice is one pass, and revoking it shuts the door until that is undone', async () => {
    const added = await Promise.all(
      ['Zoë Quill', 'zoe quill', 'Quill, Zoe'].map((value) => office.pass('name', value)),
    );
    const longer = await office.pass('name', 'Zoe Quill', { until: day(1), host: 'Bob' });
    expect(new Set([...added, longer].map(({ id }) => id)).size).toBe(1);
    expect(await refusal(office, 'passes', { kind: 'name', value: 'Zoe Quill', from: '14:00' })).toMatch(
      /^409 .*already/,
    );
    expect((await office.pass('name', 'Zoe Quill', { from: day(3) })).id).not.toBe(longer.id);
    await office.api('DELETE', `passes/${longer.id}`);
    expect(await office.hears('Zoe Quill')).toBe('unverified');
    await office.api('POST', `passes/${longer.id}/restore`);
    expect(await office.hears('Zoe Quill')).toBe('granted');
  });

  test('twins that an earlier release stored are revoked together', async () => {
    const { id } = await office.pass('name', 'Tia Twin');
    const columns = 'site, version, kind, value, key, valid_from, valid_until, after_hours';
    await world.rows(`insert into door.passes (${columns}) select ${columns} from door.passes where id = $1`, [id]);
    expect(await office.api('DELETE', `passes/${id}`)).toMatchObject({ id });
    expect(await office.hears('Tia Twin')).toBe('unverified');
  });
});

describe('the block list', () => {
  test.each([
    'Mike Dunn from Acme',
    'Mike and Sue Dunn',
    'Mike Dunn, Sue Hall',
    'Mike Dunn / Sue Hall',
    'Mike Dunn - Acme',
  ])('objects to %j', async (name) => {
    expect(await refusal(shop, 'door-blocks', { name })).toMatch(/^400 Give one visitor's name/);
  });

  test.each(['Mike Dunn Acme', 'Sue Hall Mike Dunn', 'Dunn, Mike', 'Mike Dunn (from Acme)'])(
    '%j blocks Mike Dunn',
    async (name) => {
      await shop.pass('name', 'Mike Dunn');
      const { id } = await shop.api('POST', 'door-blocks', { name });
      expect(await shop.hears('Mike Dunn')).toBe('denied');
      await shop.api('DELETE', `door-blocks/${id}`);
    },
  );

  test('a visitor who is blocked while they wait is let in only after a warning', async () => {
    const call = await office.ring();
    const { approval, result } = await office.ask(call, { name: 'Rex Trouble' });
    await office.api('POST', 'door-blocks', { name: 'Rex Trouble' });
    expect([await office.click(approval, 'approve'), await office.click(approval, 'approve'), openings(call)]).toEqual([
      'blocked',
      'blocked',
      [],
    ]);
    await office.api('POST', `approvals/${approval.id}/decide`, { decision: 'approve', despite_block: true });
    expect((await result).status).toBe('granted');
  });
});

describe('asking and telling', () => {
  test('a word is shown again once it is revoked', async () => {
    const { id } = await office.pass('word', 'garden');
    const shown = async () => {
      const { approval } = await office.ask(await office.ring(), { name: 'Olive Garden' });
      await office.click(approval, 'deny');
      return approval.name;
    };
    expect(await shown()).toBe('Olive [hidden]');
    await office.api('DELETE', `passes/${id}`);
    expect(await shown()).toBe('Olive Garden');
  });

  test('a phone that is rung by push is somebody to ask, in its hours', async () => {
    await ask(world.bus, setApprovers, { hours: [{ mon: '08:00-12:00' }] }, { site: 'wary' });
    const [early, late] = [wary.call(), wary.call()];
    const waiting = early.tool('request_team_approval', { name: 'Pat Doe' });
    await expect
      .poll(() => world.events.some(({ type, call_id }) => type === 'approval.requested' && call_id === early.id))
      .toBe(true);
    setClock('12:00');
    await Promise.all([waiting, late.tool('request_team_approval', { name: 'Pat Doe' })]);
    expect([(await wary.entry(early)).reason, (await wary.entry(late)).reason]).toEqual(['no_answer', 'nobody_to_ask']);
  });

  test('the host hears that their guest is in, or that the door did not open', async () => {
    await office.pass('name', 'Ada Byron', { host: 'Bob' });
    const [first, failed, approved] = [await office.ring(), await office.ring(), await office.ring()];
    world.vapi.fail({ match: new RegExp(failed.id), times: 1, status: 500 });
    for (const call of [first, failed]) await call.tool('verify_identity', { utterance: 'Ada Byron' });
    await office.click((await office.ask(approved, { name: 'Pat Doe', host: 'Robert Vance' })).approval, 'approve');
    const told = ({ id }) => world.events.find(({ type, call_id }) => type === 'notice.raised' && call_id === id)?.data;
    const channels = { email: ['bob@example.com'] };
    await expect
      .poll(() => [first, failed, approved].map(told))
      .toMatchObject([
        { channels, text: 'Ada Byron has been let in.' },
        { channels, text: expect.stringMatching(/did not open/) },
        { channels, text: 'Pat Doe has been let in.' },
      ]);
  });

  test("the owner's greeting is said in each language, and must disclose the AI in each", async () => {
    const en = 'This is the AI assistant.';
    const refused = await world.request('PATCH', 'shop/settings', { door: { greeting: { en, es: 'Hola.' } } });
    expect(refused.status).toBe(400);
    await shop.api('PATCH', 'settings', { door: { greeting: { es: 'Soy la IA.', en } } });
    await expect.poll(async () => (await shop.ring()).assistant.firstMessage).toBe(`${en} Soy la IA.`);
  });

  test('a Spanish speaker is welcomed in Spanish, also when a click opens the door', async () => {
    const call = await office.ring();
    expect(call.assistant.firstMessage).toMatch(/AI assistant.*asistente de IA.*first and last name/);
    await office.click((await office.ask(call, { name: 'Ana Ruiz', language: 'es' })).approval, 'approve');
    expect(openings(call)[0].message.twiml).toContain('<Say language="es-ES">Adelante');
  });
});

describe('appointments', () => {
  async function book(door, name, time, company) {
    const customer = await door.api('POST', 'customers', { name, company });
    const service = 'Design call';
    const fields = {
      customer_id: customer.id,
      service,
      start_time: moment(time, 1),
      address: '12 Bay St, Palm Harbor 34683',
      override: true,
    };
    return { customer, ...(await door.api('POST', 'appointments', fields)) };
  }
  const passOf = async (door, { id }) =>
    (await door.api('GET', 'passes?all=true')).items.find((pass) => pass.appointment_id === id);

  test('an appointment is a pass from shortly before it, and follows a move and a cancellation', async () => {
    const visit = await book(clinic, 'Greta Holm', '10:00');
    await expect.poll(() => passOf(clinic, visit)).toMatchObject({ value: 'Greta Holm' });
    expect(
      await heardAt(clinic, 'Greta Holm', [
        ['09:44', 1],
        ['09:45', 1],
      ]),
    ).toEqual([false, true]);
    await clinic.api('POST', `appointments/${visit.id}/move`, { start_time: moment('14:00', 1), override: true });
    await expect.poll(async () => Date.parse((await passOf(clinic, visit))?.from)).toBe(moment('13:45', 1).getTime());
    expect(
      await heardAt(clinic, 'Greta Holm', [
        ['10:00', 1],
        ['13:50', 1],
      ]),
    ).toEqual([false, true]);
    await clinic.api('POST', `appointments/${visit.id}/cancel`);
    await expect.poll(() => passOf(clinic, visit)).toBeUndefined();
    expect(await clinic.hears('Greta Holm')).toBe('unverified');
  });

  test("a company's name is no pass, and a person who works for one has theirs", async () => {
    const companies = [
      ['Blue Heron', 'Blue Heron'],
      ['Red Kite', 'RedKite'],
      ['Bright Harbor', 'Bright Harbor, Inc.'],
      ['Green Finch Tampa', 'Green Finch'],
      ['Acme Roofing'],
      ['Northwind LLC'],
      ['Panadería Sol'],
      ['Casa Verde S.A.'],
      ["Rosa's Place"],
    ];
    const people = [['Nora Lind', 'Lind Roofing'], ['Paul Church'], ['Tess Baker (Acme Inc)', 'Acme Inc']];
    const visits = [];
    for (const [name, company] of [...companies, ...people])
      visits.push(await book(clinic, name, `${10 + visits.length}:00`, company));
    for (const visit of visits.slice(companies.length)) await expect.poll(() => passOf(clinic, visit)).toBeDefined();
    const noted = () => world.rows('select from door.appointments where id = any($1)', [visits.map(({ id }) => id)]);
    await expect.poll(noted).toHaveLength(visits.length);
    for (const visit of visits.slice(0, companies.length))
      expect(await passOf(clinic, visit), visit.customer.name).toBeUndefined();
    expect(await heardAt(clinic, 'Blue Heron', [['10:00', 1]])).toEqual([false]);
    expect(await heardAt(clinic, 'Nora Lind', [['19:00', 1]])).toEqual([true]);
  });

  test('without the setting it is none', async () => {
    const { id } = await book(plain, 'Greta Holm', '10:00');
    await expect.poll(() => world.rows('select from door.appointments where id = $1', [id])).toHaveLength(1);
    expect(await heardAt(plain, 'Greta Holm', [['10:00', 1]])).toEqual([false]);
  });

  test('turning the setting on covers what the door never heard of', async () => {
    const visit = await book(late, 'Olga Berg', '10:00');
    await expect.poll(() => world.rows('select from door.appointments where id = $1', [visit.id])).toHaveLength(1);
    await world.rows("delete from door.appointments where site = 'late'");
    await late.api('PATCH', 'settings', { door: { appointment_passes: true } });
    await expect.poll(() => passOf(late, visit)).toMatchObject({ value: 'Olga Berg' });
    expect(await heardAt(late, 'Olga Berg', [['10:00', 1]])).toEqual([true]);
  });

  test('whatever is moved, cancelled or revoked, the door opens only around the appointment as it stands', async () => {
    const hour = fc.constantFrom(10, 13);
    const step = fc.oneof(
      { weight: 4, arbitrary: fc.record({ knock: hour, minutes: fc.constantFrom(-16, -15, 0, 100) }) },
      { weight: 2, arbitrary: fc.record({ move: hour }) },
      fc.constantFrom('cancel', 'revoke'),
    );
    const seen = new Set();
    async function play(steps) {
      monday = addDays(monday, 7);
      setClock('09:00');
      const visit = await book(clinic, 'Ines Falk', '10:00');
      const model = { hour: 10, cancelled: false, revoked: false };
      const from = () => (model.cancelled ? Number.NaN : +moment(`${model.hour - 1}:45`, 1));
      for (const each of steps) {
        await expect.poll(async () => Date.parse((await passOf(clinic, visit))?.from), { interval: 10 }).toBe(from());
        if (each.knock) {
          world.clock.set(new Date(+moment(`${each.knock}:00`, 1) + each.minutes * 60_000));
          const isOwed =
            !model.cancelled && !model.revoked && each.knock === model.hour && [-15, 0].includes(each.minutes);
          expect((await clinic.hears('Ines Falk')) === 'granted').toBe(isOwed);
          seen.add(isOwed);
          await clinic.api('DELETE', 'door/lockout');
          setClock('09:00');
        } else if (each === 'cancel') model.cancelled = !!(await clinic.api('POST', `appointments/${visit.id}/cancel`));
        else if (model.cancelled || each.move === model.hour) continue;
        else if (each === 'revoke')
          model.revoked = !!(await clinic.api('DELETE', `passes/${(await passOf(clinic, visit)).id}`));
        else {
          await clinic.api('POST', `appointments/${visit.id}/move`, {
            start_time: moment(`${each.move}:00`, 1),
            override: true,
          });
          Object.assign(model, { hour: each.move, revoked: false });
        }
      }
    }
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 8 }), play), {
      seed: 2027,
      numRuns: 10,
      endOnFailure: true,
    });
    expect(seen.size).toBe(2);
  });

  test("a customer's export has their pass and their visit, and erasure removes both", async () => {
    const visit = await book(clinic, 'Zelda Quimby', '10:00');
    await expect.poll(() => passOf(clinic, visit)).toBeDefined();
    expect(await heardAt(clinic, 'Zelda Quimby', [['10:00', 1]])).toEqual([true]);
    const rpc = (contract) =>
      ask(world.bus, contract, { customer_id: visit.customer.id, call_ids: [], phones: [] }, { site: 'clinic' });
    expect(await rpc(exportPerson)).toMatchObject({
      visits: [{ visitor: 'Zelda Quimby' }],
      passes: [{ value: 'Zelda Quimby' }],
    });
    expect(await rpc(erasePerson)).toEqual({ visits: 1, passes: 1 });
    for (const table of ['visits', 'passes', 'appointments'])
      expect(
        await world.rows(`select from door.${table} t where t::text ~* $1`, [`quimby|${visit.customer.id}`]),
      ).toEqual([]);
  });
});
