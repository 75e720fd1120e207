import { jetstreamManager } from '@nats-io/jetstream';
import { describe, expect, test } from 'vitest';
import { worldForFile } from '#eval/testing/start-world.ts';
import { eventually } from '#infra/world/eventually.ts';

const SERVICES = [
  { name: 'Cut', duration: '30m' },
  { name: 'Colour', duration: '2h' },
];
const CREWS = [{ name: 'Ana' }, { name: 'Ben', services: ['Cut'] }];
const salon = (reception = {}, top = {}) => ({
  name: 'Shear Joy',
  timezone: 'America/New_York',
  ...top,
  reception: { hours: { 'mon-fri': '09:00-17:00' }, services: SERVICES, crews: CREWS, ...reception },
});
const guarded = salon(
  {
    instructions: 'zq-instructions',
    extra_tools: [{ type: 'function', server: { headers: { key: 'zq-tool-key' } } }],
    service_area: { zips: ['33701'], routes_api_key: 'zq-routes-key' },
  },
  { discord: { webhook_url: 'http://127.0.0.1:9/zq-hook' } },
);
const ids = ['live', 'items', 'both', 'renamed', 'undo', 'race', 'strand', 'filed', 'docs'];
const sites = { ...Object.fromEntries(ids.map((id) => [id, salon()])), guarded };
const world = await worldForFile({
  sites: { ...sites, bare: { name: 'Bare', timezone: 'UTC', reception: { crews: 2 } } },
});

async function send(method, path, body, headers = {}) {
  const response = await fetch(`${world.url}/api/sites/${path}`, {
    method,
    headers: { authorization: `Bearer ${world.adminToken}`, 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
  return { status: response.status, etag: response.headers.get('etag'), body: await response.json() };
}
const read = (site) => world.api('GET', `${site}/settings`);
const patch = (site, body) => world.api('PATCH', `${site}/settings`, body);
const edited = async (site) => (await world.api('GET', `${site}/settings/edits`)).edits.map(({ item }) => item);
const conflicts = async (site) => (await world.api('GET', `${site}/settings/details`)).conflicts;
const history = async (site) => (await world.api('GET', `${site}/settings/history`)).items;
const inForce = (site, foyer = world.foyer) => foyer.runtime.sites.require(site);
const services = (site) => inForce(site).reception.services.map(({ id, name, duration }) => [id, name, duration]);

async function changeService(site, name, changes) {
  const { reception } = await read(site);
  const list = reception.services.map((each) => (each.name === name ? { ...each, ...changes } : each));
  return patch(site, { reception: { services: list } });
}

let saves = 0;
/** Saves a site's file, and waits until it is in force. */
async function saveFile(site, reception, top) {
  const instructions = `Version ${++saves}`;
  world.writeSite(site, salon({ ...reception, instructions }, top));
  await expect.poll(() => inForce(site).reception.instructions).toBe(instructions);
}

test("an edit reaches a second replica's next call, and survives a restart and a later edit of the file", async () => {
  const [other, notifier] = await Promise.all([world.addReplica(['gateway', 'crm']), world.addReplica(['notifier'])]);
  // The call goes to either replica of crm, so it is made several times.
  // On a busy machine an answer may be too late and go to the office, which shows nothing about the settings.
  const greeting = () =>
    eventually(async () => (await world.call('live', 'reception').answer()).assistant.firstMessage);
  const greetings = async () => [...new Set(await Promise.all(Array.from({ length: 8 }, greeting)))];
  await patch('live', { reception: { assistant_name: 'Odile' } });
  expect(await greetings()).toEqual([expect.stringMatching(/Shear Joy.*Odile|Odile.*Shear Joy/)]);
  for (const replica of [other, notifier]) expect(inForce('live', replica).reception.assistant_name).toBe('Odile');
  await Promise.all([other.stop(), notifier.stop()]);

  // NATS's copy is lost too, as after a restore.
  await (await jetstreamManager(world.bus.nats)).streams.purge('settings');
  await world.restart();
  expect(await greetings()).toEqual([expect.stringContaining('Odile')]);
  await saveFile('live', {}, { name: 'Shear Bliss' });
  expect(await greetings()).toEqual([expect.stringMatching(/Shear Bliss.*Odile|Odile.*Shear Bliss/)]);
});

test('a process that starts later knows the edits before it serves', async () => {
  await patch('live', { reception: { notice: '3h' } });
  const late = await world.addReplica(['notifier']);
  expect(inForce('live', late).reception.notice).toBe(180);
  await late.stop();
});

test('the defaults are shown, and sending everything back changes nothing', async () => {
  const settings = await read('bare');
  expect(settings.reception).toMatchObject({
    hours: { 'mon-fri': '09:00-17:00' },
    services: [{ id: 'Appointment', name: 'Appointment', duration: '1h' }],
    crews: [{ id: 'Crew 1' }, { id: 'Crew 2' }],
  });
  expect(await patch('bare', settings)).toEqual(settings);
  expect([await edited('bare'), await history('bare')]).toEqual([[], []]);
});

test('hours are replaced whole, other mappings are merged, and null gives the default', async () => {
  await patch('bare', { reception: { hours: { sat: '10:00-12:00' }, notice: '2d' }, texts: { reminders: false } });
  const patching = { 'content-type': 'application/merge-patch+json' };
  const { body } = await send(
    'PATCH',
    'bare/settings',
    { reception: { notice: null }, texts: { remind_at: '9am' } },
    patching,
  );
  expect([body.reception.hours, body.reception.notice]).toEqual([{ sat: '10:00-12:00' }, '1h']);
  expect(body.texts).toEqual({ reminders: false, remind_at: '9am' });
});

describe('edits and the file', () => {
  test("only the item that differs becomes the owner's, and the file reaches the rest", async () => {
    await changeService('items', 'Cut', { duration: '45m' });
    expect(await edited('items')).toEqual(['reception.services/Cut']);
    const more = [SERVICES[0], { name: 'Colour', duration: '3h' }, { name: 'Perm', duration: '1h' }];
    await saveFile('items', { services: more });
    expect(services('items').map(([, , minutes]) => minutes)).toEqual([45, 180, 60]);
    expect(await conflicts('items')).toEqual([]);
  });

  test('a list keeps the order in which it was sent, and a removal lasts', async () => {
    const [cut, , perm] = (await read('items')).reception.services;
    await patch('items', { reception: { services: [{ name: 'Shave', duration: '15m' }, perm, cut] } });
    await saveFile('items', { services: [...SERVICES, perm, { name: 'Wash', duration: '10m' }] });
    expect(services('items').map(([id]) => id)).toEqual(['Shave', 'Perm', 'Cut', 'Wash']);
  });

  test("where both changed an item, the owner's stays until they choose", async () => {
    await patch('both', { reception: { notice: '2h', horizon: '10d' } });
    await saveFile('both', { notice: '5h', horizon: '20d' });
    expect(inForce('both').reception.notice).toBe(120);
    expect(await conflicts('both')).toMatchObject([{ label: 'Least notice', summary: '2h → 5h', by: 'admin' }, {}]);
    await world.api('POST', 'both/settings/resolve', { item: 'reception.notice', keep: 'file' });
    await world.api('POST', 'both/settings/resolve', { item: 'reception.horizon', keep: 'owner' });
    expect([(await read('both')).reception, await conflicts('both')]).toMatchObject([
      { notice: '5h', horizon: '10d' },
      [],
    ]);
  });

  test("once the file says the same, the item is the file's again", async () => {
    await saveFile('both', { horizon: '10d' });
    await expect.poll(() => world.api('GET', 'both/settings/edits')).toMatchObject({ edits: [{ pulled: true }] });
    await saveFile('both', { horizon: '30d' });
    expect([(await read('both')).reception.horizon, await conflicts('both')]).toEqual(['30d', []]);
  });

  test('a file that the edits do not fit is refused until they do', async () => {
    await patch('both', { reception: { notice: '5d' } });
    world.writeSite('both', salon({ horizon: '2d' }));
    const alerts = async () => (await world.api('GET', 'both/alerts')).items.map(({ kind }) => kind);
    await expect.poll(alerts).toContain('site_file_refused');
    expect(inForce('both').reception).toMatchObject({ notice: 5 * 1440, horizon: 30 * 1440 });
    await patch('both', { reception: { notice: '1d' } });
    expect(inForce('both').reception).toMatchObject({ notice: 1440, horizon: 2 * 1440 });
    await expect.poll(alerts).not.toContain('site_file_refused');
  });

  test('a renamed service keeps its id and its crews, also once the file has the new name and no id', async () => {
    await changeService('renamed', 'Cut', { name: 'Haircut' });
    expect(await edited('renamed')).toEqual(['reception.services/Cut']);
    expect(inForce('renamed').reception.crews[1].services).toEqual(['Haircut']);

    const [, colour] = SERVICES;
    await saveFile('renamed', { services: [{ name: 'Haircut', duration: '30m' }, colour], crews: 1 });
    await expect.poll(() => world.api('GET', 'renamed/settings/edits')).toMatchObject({ edits: [{ pulled: true }] });
    const again = [
      { name: 'Cut', duration: '5m' },
      { name: 'Haircut', duration: '20m' },
      { ...colour, name: 'COLOUR' },
    ];
    await saveFile('renamed', { services: again, crews: 1 });
    await expect
      .poll(() => services('renamed'))
      .toEqual([
        ['Cut-2', 'Cut', 5],
        ['Cut', 'Haircut', 20],
        ['Colour', 'COLOUR', 120],
      ]);
  });

  test('a document is an item like any other', async () => {
    const files = { 'a.md': 'A cut is $30.', 'b.md': 'Parking is free.' };
    await saveFile('docs', { knowledge: ['a.md', 'b.md'] }, { files });
    const [, b] = (await read('docs')).reception.documents;
    await patch('docs', { reception: { documents: [{ name: 'a.md', text: 'A cut is $35.' }, b] } });
    await saveFile('docs', { knowledge: ['a.md', 'b.md'] }, { files: { 'b.md': 'Parking is $2.' } });
    expect(inForce('docs').reception.documents.map(({ text }) => text)).toEqual(['A cut is $35.', 'Parking is $2.']);
  });
});

test('history says who changed what, and a change is undone unless a later one stands on it', async () => {
  const before = await read('undo');
  await patch('undo', { reception: { services: [SERVICES[0]], closed: ['2027-07-05'] } });
  await changeService('undo', 'Cut', { price: '$30' });
  await changeService('undo', 'Cut', { price: '$32' });
  const [third, second, first] = await history('undo');
  expect(third).toMatchObject({ actor: 'admin', items: [{ label: 'Service: Cut', summary: 'price: $30 → $32' }] });
  const undo = async ({ id }, site = 'undo') => (await send('POST', `${site}/settings/history/${id}/undo`, {})).status;
  expect([await undo(second), await undo(first, 'race'), await undo({ id: 'x' })]).toEqual([409, 404, 400]);
  expect([await undo(first), await undo(third), await undo(second), await undo(second)]).toEqual([200, 200, 200, 409]);
  expect([await read('undo'), await edited('undo')]).toEqual([before, []]);
});

test('two services that swap names keep their ids and crews, and the swap can be undone', async () => {
  const before = await read('undo');
  const [cut, colour] = before.reception.services;
  const swapped = [
    { ...cut, name: colour.name },
    { ...colour, name: cut.name },
  ];
  const { reception } = await patch('undo', { reception: { services: swapped } });
  expect([reception.services, reception.crews[1].services]).toEqual([swapped, ['Colour']]);
  await saveFile('undo', {});
  expect([(await read('undo')).reception.services, await conflicts('undo')]).toEqual([swapped, []]);
  const [{ id }] = await history('undo');
  expect(await world.api('POST', `undo/settings/history/${id}/undo`, {})).toEqual(before);
});

test("a new member of staff with a renamed one's old name does not take their id", async () => {
  const [ana, ben] = (await read('undo')).reception.crews;
  const crews = [ana, { ...ben, name: 'Ben K' }, { id: 'new-ben', name: 'Ben' }];
  await patch('undo', { reception: { crews } });
  await saveFile('undo', { notice: '2h' });
  const noted = async () => (await world.rows("select in_force from settings.sites where site = 'undo'"))[0].in_force;
  await expect.poll(noted).toMatchObject({ reception: { notice: '2h' } });
  expect([(await read('undo')).reception.crews, await conflicts('undo')]).toEqual([crews, []]);
});

test('of those who send the same If-Match, one wins, and a change of the file spoils it too', async () => {
  const { etag } = await send('GET', 'race/settings');
  const naming = (name, tag) => send('PATCH', 'race/settings', { name }, { 'if-match': tag });
  const replies = await Promise.all(['A', 'B', 'C', 'D'].map((name) => naming(name, etag)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  expect(replies.find(({ status }) => status === 409).body).toMatchObject({ error: 'conflict', stale: true });
  const winner = replies.find(({ status }) => status === 200);
  expect(await send('GET', 'race/settings')).toEqual(winner);
  const { etag: next } = await naming('E', `W/${winner.etag}`);
  await saveFile('race', { notice: '4h' });
  expect([(await naming('F', next)).status, (await naming('F', '*')).status]).toEqual([409, 200]);
});

describe('a change that would strand a booking', () => {
  async function book(site) {
    const { id } = await world.api('POST', `${site}/customers`, { name: 'Dana Reyes' });
    const job = { customer_id: id, service: 'Cut', crew: 'Ben', start_time: '2027-01-15T16:00:00' };
    return world.api('POST', `${site}/appointments`, job);
  }
  const problems = async (site) => (await world.api('GET', `${site}/alerts`)).items.map(({ kind }) => kind);

  test('is refused with that booking until it is confirmed, and a rename is not', async () => {
    const { id } = await book('strand');
    for (const change of [
      { timezone: 'America/Chicago' },
      { reception: { hours: { 'mon-fri': '09:00-16:00' } } },
      { reception: { closed: ['2027-01-14..2027-01-15'] } },
      { reception: { crews: [CREWS[0]] } },
      { reception: { services: [SERVICES[1]], crews: [CREWS[0], { name: 'Ben' }] } },
    ]) {
      expect(await send('PATCH', 'strand/settings', change)).toMatchObject({
        status: 409,
        body: { stranded: [{ id }] },
      });
    }
    expect(await edited('strand')).toEqual([]);

    await changeService('strand', 'Cut', { name: 'Trim' });
    await patch('strand', { reception: { crews: [CREWS[0], { id: 'Ben', name: 'Benjamin', services: ['Trim'] }] } });
    await world.api('PATCH', 'strand/settings?confirm=true', { reception: { hours: { 'mon-thu': '09:00-17:00' } } });
    expect(await world.api('GET', `strand/appointments/${id}`)).toMatchObject({
      status: 'booked',
      service: 'Trim',
      crew: 'Benjamin',
    });
  });

  test('raises a problem if it came from the file, also while Foyer was stopped', async () => {
    await book('filed');
    // The earlier settings name a channel that the new file lacks.
    await saveFile('filed', {}, { discord: guarded.discord, owner_notices: { discord: true } });
    await expect
      .poll(() => world.events.some(({ site, type }) => `${site} ${type}` === 'filed settings.changed'))
      .toBe(true);
    await saveFile('filed', { crews: [CREWS[0], { name: 'Benjamin' }] });
    await expect.poll(() => problems('filed')).toContain('bookings_stranded');
    await saveFile('filed', { crews: [CREWS[0], { id: 'Ben', name: 'Benjamin' }] });
    await expect.poll(() => problems('filed')).toEqual([]);

    await world.foyer.stop();
    world.writeSite('filed', salon({}, { timezone: 'America/Denver' }));
    await world.restart();
    await expect.poll(() => problems('filed')).toContain('time_zone_changed');
  });
});

describe('what stays in the file', () => {
  test.each([
    [{ vapi: { api_url: 'http://127.0.0.1:9' } }, 'vapi'],
    [{ discord: null }, 'discord'],
    [{ reception: null }, 'reception'],
    [{ door: { hours: {} } }, 'door'],
    [{ 'reception.hours': {} }, '["reception.hours"]'],
    [{ reception: { secret: 'mine' } }, 'reception.secret'],
    [{ reception: { knowledge: ['.env'] } }, 'reception.knowledge'],
    [
      { reception: { service_area: { routes_api_url: 'http://127.0.0.1:9' } } },
      'reception.service_area.routes_api_url',
    ],
    [{ reception: { crews: [{ name: 'Ana', calendar: 'other@example.com' }] } }, 'reception.crews[0].calendar'],
    [{ name: 'Shear ${VAPI_API_KEY}' }, 'name'],
    [{ reception: { documents: [{ name: 'a', text: '$\0{VAPI_API_KEY}' }] } }, 'reception.documents[0].text'],
    [{ reception: { service_area: [] } }, 'reception.service_area'],
    [{ name: ' ' }, 'name'],
    [{ timezone: null }, 'timezone'],
    [{ reception: { services: [{ name: 'Cut', duration: 30 }] } }, 'reception.services[0].duration'],
    [{ reception: { services: [null] } }, 'reception.services[0]'],
    [{ reception: { crews: [{ name: 'Ana', services: ['Cutt'] }] } }, 'reception.crews[0].services'],
    [{ reception: { crews: [{ services: ['Cut'] }] } }, 'reception.crews[0].name'],
    [{ reception: { greeting: 'Hello!' } }, 'reception.greeting'],
    [{ reception: { documents: [{ name: 'a', text: '<!-- x' }] } }, 'reception.documents[0].text'],
    [{ reception: { service_area: { zips: ['33700'] } } }, 'reception.service_area'],
    [{ owner_notices: { sms: ['+17275550100'] } }, 'owner_notices'],
  ])('%j is refused, with its place', async (body, path) => {
    const { status, body: refusal } = await send('PATCH', 'guarded/settings', body);
    expect([status, refusal.mistakes[0].path]).toEqual([400, path]);
    expect(await edited('guarded')).toEqual([]);
  });

  test('a body that is nested very deep, or is no mapping, is refused', async () => {
    const headers = { authorization: `Bearer ${world.adminToken}`, 'content-type': 'application/merge-patch+json' };
    const deep = (depth) => `{"texts":${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}}`;
    for (const body of [deep(3000), deep(100_000), '[]', 'null', '{"__proto__":{"name":"X"}}']) {
      const { status } = await fetch(`${world.url}/api/sites/guarded/settings`, { method: 'PATCH', headers, body });
      expect(status, body.slice(0, 20)).toBe(400);
    }
  });

  test('so is one that would take long to judge', async () => {
    const many = (length, item) => Array.from({ length }, () => item);
    const attempts = [{ services: many(1001, { name: 'A' }) }, { crews: [{ name: 'A', services: many(20_000, 'B') }] }];
    const replies = await Promise.all(attempts.map((reception) => send('PATCH', 'guarded/settings', { reception })));
    expect(replies.map(({ body }) => body.message)).toEqual(
      [/at most 1000/, /20000 values/].map((words) => expect.stringMatching(words)),
    );
  });

  test('stays in force beside an edit, and is in no reply, table or message', async () => {
    const reply = await patch('guarded', { reception: { service_area: { zips: ['33702'] } } });
    expect(inForce('guarded').reception.service_area.routes_api_key.reveal()).toBe('zq-routes-key');
    const { streams } = await jetstreamManager(world.bus.nats);
    const everything = JSON.stringify([
      reply,
      await Promise.all(
        ['', '/details', '/edits', '/history'].map((path) => world.api('GET', `guarded/settings${path}`)),
      ),
      await world.rows('select * from settings.sites full join settings.changes using (site)'),
      (await streams.getMessage('settings', { last_by_subj: 'settings.guarded' })).string(),
      world.events,
    ]);
    expect(everything).toContain('33702');
    expect(everything).not.toMatch(new RegExp(`zq-|secret-|${world.vapi.apiKey}|${world.vapi.url}`));
  });
});
