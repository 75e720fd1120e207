import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { FakeGoogle, googleError } from '#eval/fakes/google.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile, worldForTest } from '#eval/testing/start-world.ts';
import { ask } from '#libs/bus/requests.ts';
import { readSite } from '#libs/config/read-site.ts';
import { erasePerson } from '#libs/contracts/calendar.ts';
import { checkGoogle } from '../checks.ts';

const google = await new FakeGoogle().start();
afterAll(() => google.stop());
afterEach(() => google.heal());

const services = [{ name: 'Visit', duration: '1h' }];
const twoCrews = ['North', 'South'].map((name) => ({ name, calendar: `${name}@example.com` }));
const [main, north, south] = ['main', 'North', 'South'].map((name) => google.calendar(`${name}@example.com`));
const buffered = google.calendar('buffered@example.com');
const [standing, east, west] = ['standing', 'east', 'west'].map((name) => google.calendar(`${name}@example.com`));
const invited = google.calendar('invited@example.com');
const siteWith = (settings, reception = {}) =>
  sampleSite('greenscape', { google: settings, reception: { services, ...reception } });
const only = ['settings', 'gateway', 'identity', 'calendar'];

// The revoked site has a Google of its own, as revoking spoils every token.
const strict = await new FakeGoogle().start();
afterAll(() => strict.stop());
const personal = strict.calendar('primary');

const world = await worldForFile({
  sites: {
    green: siteWith({ ...google.settings(), calendar: 'main@example.com' }),
    pair: siteWith(google.settings('oauth'), { crews: twoCrews }),
    oauth: siteWith({ ...strict.settings('oauth'), calendar: 'primary' }),
    invite: siteWith({ ...google.settings('oauth'), calendar: 'invited@example.com', invite_customer: true }),
    travel: siteWith(
      { ...google.settings(), calendar: 'buffered@example.com' },
      { services: [{ name: 'Visit', duration: '1h', buffer: '30m', step: '30m' }] },
    ),
    series: siteWith(
      { ...google.settings('oauth'), calendar: 'standing@example.com', invite_customer: true },
      { horizon: '14d', services: [{ name: 'Visit', duration: '1h', repeats: ['weekly'] }] },
    ),
    renamed: siteWith(google.settings(), {
      crews: ['east', 'west'].map((id) => ({ id, name: id.toUpperCase(), calendar: `${id}@example.com` })),
    }),
    plain: sampleSite('greenscape'),
  },
  only,
  pace: { longestPollMs: 120 },
});
await world.addReplica(['calendar']);

const HOUR = 3_600_000;
const at = (time) => `2027-${time}:00-05:00`;
const hour = (time, start = Date.parse(at(time))) => ({
  start: { dateTime: new Date(start).toISOString() },
  end: { dateTime: new Date(start + HOUR).toISOString() },
});
const startsOf = (calendar, day) =>
  calendar.events
    .map(({ start }) => Date.parse(start.dateTime))
    .filter((ms) => ms && new Date(ms).toISOString().startsWith(`2027-${day}`))
    .sort()
    .map((ms) => new Date(ms - 5 * HOUR).toISOString().slice(11, 16));
const eventAt = (calendar, time) =>
  calendar.events.find(({ start }) => Date.parse(start.dateTime) === Date.parse(at(time)));
const status = (site = 'green') => world.api('GET', `${site}/calendars`);
const stored = (id, site = 'green') => world.api('GET', `${site}/appointments/${id}`);
const alerts = (site, pattern) =>
  world.events.filter((fact) => fact.site === site && fact.type === 'alert.raised' && pattern.test(fact.data.message));

/** Waits until a listing that began after now is stored, and all that it led to is done. */
async function settled(site = 'green') {
  const since = world.clock.now();
  const done = ({ items, unsent }) => unsent === 0 && items.every(({ synced_at }) => new Date(synced_at) > since);
  await vi.waitUntil(async () => done(await status(site)), { timeout: 30_000, interval: 20 });
  await settle(world, 'calendar');
}

let lastNumber = 7273000000;
async function customer(site = 'green', details = {}) {
  const call = world.call(site, 'reception', { from: `+1${++lastNumber}` });
  await call.tool('create_client', { full_name: 'Ada Lovelace', ...details });
  return call;
}

async function isFree(time, site = 'green') {
  const { slots = [] } = await world.call(site, 'reception').tool('check_availability', { when: at(time) });
  return slots[0]?.start_time === at(time);
}

async function slot(call, time, appointment_id?) {
  const { slots } = await call.tool('check_availability', { when: at(time), appointment_id });
  expect(slots[0].start_time).toBe(at(time));
  return slots[0].slot_id;
}

async function book(call, time, more = {}) {
  const booked = await call.tool('book_event', { slot_id: await slot(call, time), ...more });
  expect(booked.status).toBe('booked');
  return booked.appointment_id;
}

async function move(call, appointment_id, time) {
  const slot_id = await slot(call, time, appointment_id);
  expect(await call.tool('update_event', { appointment_id, slot_id })).toMatchObject({ status: 'rescheduled' });
}

await Promise.all(['green', 'pair', 'oauth', 'invite'].map(settled));

describe("the owner's events", () => {
  test('block slots across pages, series and zones, unless Free, declined or cancelled', async () => {
    const allDay = (day, next) => ({ start: { date: `2027-${day}` }, end: { date: `2027-${next}` } });
    main.put(hour('01-12T09:00'));
    main.put({ ...hour('01-12T10:00'), transparency: 'transparent' });
    main.put({ ...hour('01-12T11:00'), attendees: [{ self: true, responseStatus: 'declined' }] });
    main.delete(main.put(hour('01-12T12:00')).id);
    const series = main.put({ ...hour('01-05T17:00'), recurrence: ['RRULE:FREQ=WEEKLY'] });
    main.put({ ...allDay('01-13', '01-14'), summary: 'Vacation', transparency: 'transparent' });
    main.put({ ...allDay('01-14', '01-15'), summary: "Mum's birthday", transparency: 'transparent' });
    await settled();

    const times = ['12T09', '12T10', '12T11', '12T12', '12T17', '19T17', '12T16', '13T08', '13T17', '14T08'];
    const free = await Promise.all(times.map((time) => isFree(`01-${time}:00`)));
    expect(times.filter((_, index) => !free[index])).toEqual(['12T09', '12T17', '19T17', '13T08', '13T17']);
    main.delete(series.id);
  });

  test("keep a job's buffer free on both sides", async () => {
    buffered.put(hour('01-12T11:00'));
    await settled('travel');
    const times = ['09:30', '10:00', '12:00', '12:30'];
    expect(await Promise.all(times.map((time) => isFree(`01-12T${time}`, 'travel')))).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });

  test('block a whole day if they are Busy and end on it, or are Free and name an absence', async () => {
    buffered.put({ start: { date: '2027-01-13' }, end: { date: '2027-01-13' } });
    const free = (day, summary) =>
      buffered.put({
        start: { date: `2027-01-${day}` },
        end: { date: `2027-01-${day + 1}` },
        summary,
        transparency: 'transparent',
      });
    free(14, 'Order holiday cards');
    free(15, 'OOO');
    await settled('travel');
    expect(await Promise.all([13, 14, 15].map((day) => isFree(`01-${day}T13:00`, 'travel')))).toEqual([
      false,
      true,
      false,
    ]);
  });

  test('count beside one that has no time, which a problem names until it is mended', async () => {
    const broken = [
      buffered.put({ summary: 'Hedge for Vera Stone', htmlLink: 'https://calendar.example.com/event?eid=1' }),
      buffered.put({ ...hour('01-18T15:00'), start: { dateTime: 'soon' } }),
    ];
    buffered.put(hour('01-18T09:00'));
    await settled('travel');
    expect([await isFree('01-18T09:00', 'travel'), await isFree('01-18T13:00', 'travel')]).toEqual([false, true]);
    expect(alerts('travel', new RegExp(`${broken[0].id} \\(https://calendar`))).not.toEqual([]);
    expect(alerts('travel', /Vera/)).toEqual([]);
    for (const { id } of broken) buffered.delete(id);
    const lastWord = () =>
      world.events.findLast(({ site, data }) => site === 'travel' && data.kind === 'calendar_event_timeless');
    await expect.poll(() => lastWord().type).toBe('alert.resolved');
  });

  test('are enforced at booking too', async () => {
    const call = await customer();
    const slot_id = await slot(call, '01-15T09:00');
    main.put(hour('01-15T09:00'));
    await settled();
    expect(await call.tool('book_event', { slot_id })).toMatchObject({ status: 'taken' });
  });

  test('that land on a booking raise one alert', async () => {
    await book(await customer(), '01-15T14:00');
    await settled();
    main.put(hour('01-15T14:30'));
    await settled();
    await settled();
    expect(alerts('green', /January 15, 2027 at 2:00\sPM overlaps/)).toHaveLength(1);
  });

  test('with one customer as guest become appointments that the customer can move', async () => {
    const people = ['grace', 'alan', 'joan'].map((name, index) => ({
      name,
      email: `${name}@example.com`,
      phone: `+1727555014${index}`,
    }));
    for (const person of people) await world.api('POST', 'green/customers', person);
    const guests = (...names) => ({ attendees: names.map((name) => ({ email: `${name}@Example.com` })) });
    const event = main.put({ ...hour('01-18T09:00'), ...guests('grace', 'stranger'), summary: 'Slow payer' });
    main.put({ ...hour('01-18T11:00'), ...guests('alan', 'joan') });
    await settled();

    const [grace, alan] = people.map(({ phone }) => world.call('green', 'reception', { from: phone }));
    expect(await alan.tool('event_lookup')).toMatchObject({ status: 'none' });
    const { appointments } = await grace.tool('event_lookup');
    expect(appointments).toMatchObject([{ service: 'Appointment', start_time: at('01-18T09:00') }]);
    await move(grace, appointments[0].appointment_id, '01-18T14:00');
    await settled();
    expect(startsOf(main, '01-18')).toEqual(['11:00', '14:00']);
    expect(eventAt(main, '01-18T14:00')).toMatchObject({ id: event.id, summary: 'Slow payer' });
  });
});

describe('our bookings', () => {
  test('that come from a file are not added to a calendar that has them', async () => {
    const event = main.put({ ...hour('02-09T09:00'), summary: "Mrs Noether's hedge" });
    const rows = ['Emmy Noether,727-555-0151,Visit,2027-02-09 09:00', 'Kurt Godel,727-555-0152,Visit,2027-02-09 11:00'];
    await world.api('POST', 'green/appointments/import', `name,phone,service,start\n${rows.join('\n')}`);
    await settled();
    await settled();
    expect(startsOf(main, '02-09')).toEqual(['09:00', '11:00']);
    expect(eventAt(main, '02-09T09:00').id).toBe(event.id);
    expect(alerts('green', /February 9/)).toEqual([]);
  });

  test('go out as text, move, and leave room for a new event when cancelled', async () => {
    const call = await customer('green', { email: 'ada@example.com' });
    const id = await book(call, '01-19T09:00', { address: '1 Bay St, Tampa', notes: '<a href="x">Dog</a> & cat' });
    await settled();
    const first = eventAt(main, '01-19T09:00');
    expect(first).toMatchObject({ summary: 'Visit: Ada Lovelace', location: '1 Bay St, Tampa' });
    expect(first.attendees).toBeUndefined();
    expect(first.description).toBe(
      `Crew: Crew 1\nService: Visit\nCustomer: Ada Lovelace\nPhone: +1${lastNumber}\nAddress: 1 Bay St, Tampa\n` +
        'Notes: &lt;a href=&quot;x&quot;&gt;Dog&lt;/a&gt; &amp; cat',
    );

    main.put({ id: first.id, description: 'Bring the long ladder' });
    await move(call, id, '01-19T10:00');
    await settled();
    expect(eventAt(main, '01-19T10:00')).toMatchObject({ id: first.id, description: 'Bring the long ladder' });

    await call.tool('delete_event', { appointment_id: id });
    await book(call, '01-19T10:00');
    await settled();
    expect(startsOf(main, '01-19')).toEqual(['10:00']);
    expect(eventAt(main, '01-19T10:00').id).not.toBe(first.id);
  });

  test.each([
    ['a lost answer', '01-20', { applied: true }],
    ['a rate limit', '01-21', { status: 403, body: googleError(403, 'rateLimitExceeded') }],
    ['a changed etag', '01-22', { status: 412, body: googleError(412, 'conditionNotMet') }],
    ['a garbled answer', '01-25', { garbled: true }],
  ])('take effect once through %s', async (_name, day, fault) => {
    for (const method of ['POST', 'PATCH', 'DELETE'])
      google.fail({ ...fault, match: RegExp(`^${method} /calendar`), times: 1 });
    const call = await customer();
    const id = await book(call, `${day}T09:00`);
    await settled();
    await move(call, id, `${day}T11:00`);
    await settled();
    expect(startsOf(main, day)).toEqual(['11:00']);
    await call.tool('delete_event', { appointment_id: id });
    await settled();
    expect(startsOf(main, day)).toEqual([]);
  });

  test('are not doubled when Google at first denies having an event that it took', async () => {
    google.fail({ match: /^POST \/calendar/, applied: true, times: 1 });
    google.fail({ match: /^GET .*events\/\w+/, status: 404, body: googleError(404, 'notFound'), times: 2 });
    await book(await customer(), '01-26T09:00');
    await settled();
    expect(startsOf(main, '01-26')).toEqual(['09:00']);
  });

  test("moved and moved back, with Google's answer lost between, are not taken for the owner's move", async () => {
    const call = await customer();
    const id = await book(call, '01-27T09:00');
    await settled();
    const back = await slot(call, '01-27T09:00', id);
    google.fail({ match: /^GET .*main.*events\?/, status: 503 });
    google.fail({ match: /^PATCH/, applied: true });
    google.fail({ match: /^GET .*events\/\w+/, times: 1 });
    google.fail({ match: /^GET .*events\/\w+/, status: 503 });
    await move(call, id, '01-27T11:00');
    await expect.poll(() => startsOf(main, '01-27')).toEqual(['11:00']);
    await call.tool('update_event', { appointment_id: id, slot_id: back });
    google.heal();
    await settled();
    expect(startsOf(main, '01-27')).toEqual(['09:00']);
  });

  test('follow the owner, who moves one onto another and then deletes it', async () => {
    const call = await customer();
    const id = await book(call, '01-28T09:00');
    await book(await customer(), '01-28T13:00');
    await settled();
    const event = main.put({ id: eventAt(main, '01-28T09:00').id, ...hour('01-28T13:30') });
    await settled();
    expect((await call.tool('event_lookup')).appointments).toMatchObject([{ start_time: at('01-28T13:30') }]);
    expect(await isFree('01-28T09:00')).toBe(true);
    expect(alerts('green', /January 28.* on top of another/)).toHaveLength(1);

    main.delete(event.id);
    await settled();
    expect(await stored(id)).toMatchObject({ status: 'cancelled' });
  });

  test('can be cancelled by the caller just after the owner deleted the event', async () => {
    const call = await customer();
    const appointment_id = await book(call, '01-29T09:00');
    await settled();
    google.fail({ match: /^GET/, status: 503 });
    main.delete(eventAt(main, '01-29T09:00').id);
    expect(await call.tool('delete_event', { appointment_id })).toMatchObject({ status: 'cancelled' });
    google.heal();
    await settled();
    expect(startsOf(main, '01-29')).toEqual([]);
  });

  test('keep the time that a caller was told when the owner changed the event meanwhile', async () => {
    const call = await customer();
    const id = await book(call, '02-01T09:00');
    await settled();
    google.fail({ match: /^GET/, status: 503 });
    main.delete(eventAt(main, '02-01T09:00').id);
    await move(call, id, '02-01T15:00');
    google.heal();
    await settled();
    expect(startsOf(main, '02-01')).toEqual(['15:00']);
    expect(alerts('green', /February 1,.* time in Foyer stands/)).toHaveLength(1);
  });

  test("go to their crew's calendar, and follow an event that is handed to the other crew", async () => {
    north.put(hour('02-02T09:00'));
    await settled('pair');
    const id = await book(await customer('pair'), '02-02T09:00');
    await settled('pair');
    expect(await isFree('02-02T09:00', 'pair')).toBe(false);
    const event = eventAt(south, '02-02T09:00');
    north.put({ ...event, ...hour('02-02T12:00') });
    south.delete(event.id);
    await settled('pair');
    expect(await stored(id, 'pair')).toMatchObject({ status: 'booked', crew: 'North' });
    expect([startsOf(north, '02-02'), startsOf(south, '02-02')]).toEqual([['09:00', '12:00'], []]);
  });

  test('invite the customer where the site says so, who hears of each change and is gone from the trash', async () => {
    const call = await customer('invite', { email: 'ada@example.com' });
    const appointment_id = await book(call, '02-11T09:00');
    await world.api('POST', 'invite/appointments/import', 'name,email,start\nAl,al@example.com,2027-02-11 14:00');
    await settled('invite');
    await move(call, appointment_id, '02-11T10:00');
    await settled('invite');
    expect(eventAt(invited, '02-11T10:00').attendees).toEqual([{ email: 'ada@example.com' }]);
    expect(eventAt(invited, '02-11T14:00').attendees).toBeUndefined();
    expect((await call.tool('event_lookup')).appointments).toHaveLength(1);

    await call.tool('delete_event', { appointment_id });
    await settled('invite');
    expect(JSON.stringify([...invited.all.values()])).not.toContain('ada@');
    const writes = google.seen.filter(({ method, url }) => method !== 'GET' && url.includes('/calendars/'));
    for (const { url } of writes) expect(url.includes('sendUpdates=all'), url).toBe(url.includes('invited'));
  });

  test("leave nothing in Google's trash when the customer is erased", async () => {
    const call = await customer('green', { full_name: 'Zelda Quill' });
    const { customer_id } = await stored(await book(call, '02-03T09:00', { notes: 'Quill' }));
    await settled();
    expect(JSON.stringify([...main.all.values()])).toContain('Quill');
    await ask(world.bus, erasePerson, { customer_id, call_ids: [call.id], phones: [] }, { site: 'green' });
    await settled();
    expect(JSON.stringify([...main.all.values()])).not.toContain('Quill');
    expect(startsOf(main, '02-03')).toEqual([]);
  });
});

test('each visit of a series is an event, also past the horizon, and either side may change one alone', async () => {
  await settled('series');
  const { id: customer_id } = await world.api('POST', 'series/customers', {
    name: 'Sue Ries',
    email: 'sue@example.com',
  });
  const booking = { customer_id, start_time: at('01-12T09:00'), repeat: 'weekly', last_day: '2027-02-09' };
  const { series_id } = await world.api('POST', 'series/appointments', booking);
  const visits = async () => (await world.api('GET', `series/appointments?series_id=${series_id}`)).items;
  const shown = () => ['01-12', '01-19', '01-26', '02-02', '02-09'].map((day) => startsOf(standing, day).join());
  await settled('series');
  expect(shown()).toEqual(Array(5).fill('09:00'));
  expect(
    standing.events.filter(({ attendees, description }) => attendees || !description.includes('Repeats: weekly')),
  ).toEqual([]);

  standing.put({ id: eventAt(standing, '01-12T09:00').id, ...hour('01-12T15:00') });
  standing.delete(eventAt(standing, '01-19T09:00').id);
  await expect
    .poll(async () => (await visits()).slice(0, 3))
    .toMatchObject([{ start_time: at('01-12T15:00') }, { status: 'cancelled' }, { status: 'booked' }]);
  const [, , third, , fifth] = await visits();
  await world.api('POST', `series/appointments/${third.id}/move`, {
    start_time: at('01-26T11:00'),
    scope: 'following',
    override: true,
  });
  await world.api('POST', `series/appointments/${fifth.id}/cancel`, { scope: 'following' });
  await expect.poll(shown).toEqual(['15:00', '', '11:00', '11:00', '']);

  await world.api('POST', `series/series/${series_id}/pause`, { until: '2027-01-31' });
  await expect.poll(shown).toEqual(['', '', '', '11:00', '']);
  await world.api('POST', `series/series/${series_id}/resume`, {});
  await expect.poll(shown).toEqual(['15:00', '', '11:00', '11:00', '']);
});

test("crews that swap names keep their calendars, and their jobs' events", async () => {
  await settled('renamed');
  const { id: customer_id } = await world.api('POST', 'renamed/customers', { name: 'Ren Amed' });
  const { id } = await world.api('POST', 'renamed/appointments', {
    customer_id,
    start_time: at('01-13T09:00'),
    crew: 'EAST',
  });
  await settled('renamed');
  const [event] = east.events;
  const { crews } = (await world.api('GET', 'renamed/settings')).reception;
  await world.api('PATCH', 'renamed/settings', {
    reception: { crews: crews.map((crew, index) => ({ ...crew, name: crews[1 - index].name })) },
  });
  await expect.poll(() => stored(id, 'renamed')).toMatchObject({ crew: 'WEST' });
  await world.api('POST', `renamed/appointments/${id}/move`, { start_time: at('01-13T11:00') });
  await settled('renamed');
  expect([eventAt(east, '01-13T11:00')?.id, west.events]).toEqual([event.id, []]);
});

describe('trouble', () => {
  const access = (site) => checkGoogle(readSite(`${world.sitesDir}/${site}`, { env: {}, services: ['calendar'] }));

  test('an expired access token is renewed without a word', async () => {
    google.expireTokens();
    await settled();
    expect(alerts('green', /401/)).toEqual([]);
  });

  test('a calendar that is no longer shared cancels nothing, and the check names the fix', async () => {
    const call = await customer();
    const id = await book(call, '02-04T09:00');
    await settled();
    expect(await access('green')).toBe('may change events in main@example.com');
    main.access = 'reader';
    await expect(access('green')).rejects.toThrow('only read');
    main.access = 'none';
    await move(call, id, '02-04T10:00');
    await expect.poll(() => alerts('green', /cannot be read.*shared with/)).toHaveLength(1);
    await expect(access('green')).rejects.toThrow('shared with');
    main.access = 'writer';
    await settled();
    expect(startsOf(main, '02-04')).toEqual(['10:00']);
  });

  test('an event that was out of sight for a moment is not taken as deleted', async () => {
    const call = await customer();
    const id = await book(call, '02-10T09:00');
    await settled();
    google.fail({ match: /^GET .*events\/\w+/, status: 404, body: googleError(404, 'notFound'), times: 1 });
    await move(call, id, '02-10T10:00');
    await settled();
    expect(startsOf(main, '02-10')).toEqual(['10:00']);
  });

  test('invalid_grant gives one alert with the fix, and bookings are sent once it is mended', async () => {
    strict.revoked = true;
    for (const time of ['02-05T09:00', '02-05T10:00']) await book(await customer('oauth'), time);
    await expect.poll(() => strict.seen.filter(({ url }) => url === '/token').length).toBeGreaterThan(6);
    await expect
      .poll(() => status('oauth'))
      .toMatchObject({
        unsent: 2,
        items: [{ problem: expect.stringContaining('invalid_grant') }],
      });
    strict.revoked = false;
    await settled('oauth');
    expect(startsOf(personal, '02-05')).toEqual(['09:00', '10:00']);
    expect(alerts('oauth', /./).map(({ data }) => data.message)).toEqual([
      expect.stringContaining('new refresh_token'),
    ]);
  });

  test('Google down for ten minutes and back loses and doubles nothing', async () => {
    const [mover, leaver, newcomer, fickle] = await Promise.all([1, 2, 3, 4].map(() => customer()));
    const [moved, cancelled] = [await book(mover, '02-08T08:00'), await book(leaver, '02-08T09:00')];
    await settled();

    google.fail({ match: /^POST \/calendar/, applied: true, times: 1 });
    google.fail({ status: 503, body: googleError(503, 'backendError') });
    await book(newcomer, '02-08T10:00');
    await move(mover, moved, '02-08T11:00');
    await fickle.tool('delete_event', { appointment_id: await book(fickle, '02-08T12:00') });
    const slot_id = await slot(newcomer, '02-08T13:00');

    world.clock.advance(10 * 60_000);
    expect(await newcomer.tool('check_availability', { when: 'tomorrow' })).toMatchObject({ status: 'unavailable' });
    expect(await newcomer.tool('book_event', { slot_id })).toMatchObject({ status: 'unavailable' });
    expect(await leaver.tool('delete_event', { appointment_id: cancelled })).toMatchObject({ status: 'cancelled' });
    expect(await status()).toMatchObject({ items: [{ status: 'stale' }] });
    await expect.poll(() => alerts('green', /cannot be read.*503/)).toHaveLength(1);

    google.heal();
    await settled();
    expect(startsOf(main, '02-08')).toEqual(['10:00', '11:00']);
    expect(await isFree('02-08T13:00')).toBe(true);
  });

  test('a site without Google has no calendars and no work', async () => {
    const call = await customer('plain');
    const { slots } = await call.tool('check_availability', { when: 'tomorrow', service: 'Design call' });
    expect(await call.tool('book_event', { slot_id: slots[0].slot_id })).toMatchObject({ status: 'booked' });
    expect(await status('plain')).toEqual({ items: [], next: null, unsent: 0 });
  });
});

test('a mirror that never loaded is unknown, and a call loads it, in the zone of its calendar', async () => {
  const west = google.calendar('west@example.com', 'America/Phoenix');
  west.put({ start: { date: '2027-01-27' }, end: { date: '2027-01-28' } });
  google.fail({ match: /west/, status: 500 });
  const site = {
    ...siteWith({ ...google.settings(), calendar: 'west@example.com' }, { hours: { 'mon-fri': '08:00-22:00' } }),
    timezone: 'America/Phoenix',
  };
  const own = await worldForTest({ sites: { site }, only: [...only, 'crm'], pace: { longestPollMs: HOUR } });
  const call = own.call('site', 'reception');
  const offer = async (when) => (await call.tool('check_availability', { when })).status;
  await expect.poll(async () => (await own.api('GET', 'site/calendars')).items[0].problem).toContain('500');
  expect(await offer('January 26 at 8pm')).toBe('unavailable');

  google.heal();
  await call.answer();
  await expect.poll(() => offer('January 26 at 8pm')).toBe('available');
  expect(await offer('January 27 at 8pm')).toBe('alternatives');
});
