import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { composeFact, publish } from '#libs/bus/publish.ts';
import { customerMerged } from '#libs/contracts/events/identity.ts';

const site = sampleSite('greenscape', { reception: { crews: [{ name: 'North' }, { name: 'South' }] } });
const world = await worldForFile({
  sites: { green: site, moving: sampleSite('greenscape') },
  only: ['gateway', 'identity', 'calendar'],
});

const api = (method, path, body) => world.api(method, `green/${path}`, body);
const statusOf = async (method, path, body) => (await world.request(method, `green/${path}`, body)).status;
const ada = await api('POST', 'customers', { name: 'Ada Lovelace', phone: '+17275550142' });
const job = (start_time, more) => ({ customer_id: ada.id, service: 'Design call', start_time, ...more });
const book = (start_time, more) => api('POST', 'appointments', job(start_time, more));
const starts = ({ items }) => items.map(({ start_time }) => start_time.slice(5, 16));

test('the owner books, moves, marks and cancels under the rules of the phone', async () => {
  const { id, ...booked } = await book('2027-01-12T08:00', { crew: 'south' });
  expect(booked).toMatchObject({
    crew: 'South',
    end_time: '2027-01-12T08:30:00-05:00',
    customer_phone: '+17275550142',
  });
  for (const refused of [
    '2027-01-12T08:00',
    '2027-01-12T08:10',
    '2027-01-17T10:00',
    '2027-01-11T09:30',
    '2027-06-01T08:00',
  ]) {
    expect(await statusOf('POST', 'appointments', job(refused, { crew: 'South' }))).toBe(409);
  }
  expect(await statusOf('POST', 'appointments', job('2027-01-12T10:00', { customer_id: 'nobody' }))).toBe(404);
  expect(await statusOf('POST', 'appointments', job('2027-01-12T10:00', { service: 'Lawn maintenance' }))).toBe(400);
  const free = await api('GET', 'slots?service=design+call&from=2027-01-12&until=2027-01-12&limit=1');
  expect(free.items).toMatchObject([{ start_time: '2027-01-12T08:00:00-05:00', crews: ['North'] }]);
  expect(starts(await api('GET', `slots?service=design+call&limit=1&after=${free.next}`))).toEqual(['01-12T08:30']);

  const moved = await api('POST', `appointments/${id}/move`, { start_time: '2027-01-12T19:00:00Z' });
  expect(moved).toMatchObject({
    start_time: '2027-01-12T14:00:00-05:00',
    crew: 'South',
    customer_name: 'Ada Lovelace',
  });
  expect((await api('POST', `appointments/${id}/mark`, { status: 'done' })).status).toBe('done');
  expect((await api('POST', `appointments/${id}/cancel`, {})).status).toBe('cancelled');
  expect(await statusOf('POST', `appointments/${id}/mark`, { status: 'booked' })).toBe(409);
  expect((await world.request('GET', `moving/appointments/${id}`)).status).toBe(404);
});

test('an address that is outside the area, or may be, is booked for the owner and flagged', async () => {
  const flag = async (hour, address) =>
    (await book(`2027-01-19T${hour}:00`, { service: 'Lawn maintenance', address })).address_flag;
  expect(await flag(10, '1 Bay St, Naples')).toContain('outside');
  expect(await flag(12, '1 Bay St, Sun City')).toContain('could not be placed');
  expect(await flag(14, '1 Bay St, Tampa')).toBeNull();
});

test('the list pages both ways and filters', async () => {
  const made = [await book('2027-01-13T08:00'), await book('2027-01-13T08:00'), await book('2027-01-13T09:00')];
  for (const query of ['order=asc', 'order=desc', `customer_id=${ada.id}`, `customer_id=${ada.id}&order=desc`]) {
    const path = `appointments?from=2027-01-13&until=2027-01-13&limit=2&${query}`;
    const first = await api('GET', path);
    const second = await api('GET', `${path}&after=${first.next}`);
    const items = [...first.items, ...second.items];
    expect(items.map(({ id }) => id).sort()).toEqual(made.map(({ id }) => id).sort());
    expect(items.at(query.includes('desc') ? 0 : -1).id).toBe(made[2].id);
    expect(second.next).toBeNull();
  }
  expect((await api('GET', 'appointments?from=2027-01-13&status=done')).items).toEqual([]);
  for (const query of ['after=x', 'from=soon', 'until=0001-01-01'])
    expect(await statusOf('GET', `appointments?${query}`)).toBe(400);
});

test('time off blocks the phone, names what it lies on, and can be lifted', async () => {
  const { id: clash } = await book('2027-01-14T10:00');
  const ask = () =>
    world.call('green', 'reception').tool('check_availability', { when: 'Thursday', service: 'design call' });
  await api('POST', 'time-off', { start_time: '2027-01-14', crew: 'South' });
  expect((await ask()).status).toBe('available');
  const off = await api('POST', 'time-off', { start_time: '2027-01-14', reason: 'Training' });
  expect(off).toMatchObject({ end_time: '2027-01-15T00:00:00-05:00', clashes: [{ id: clash }] });
  expect((await ask()).status).toBe('alternatives');
  expect((await api('GET', 'time-off?from=2027-01-14T12:00')).items).toHaveLength(2);
  await api('DELETE', `time-off/${off.id}`);
  expect((await ask()).status).toBe('available');
});

test('appointments follow merges, whichever is heard of first', async () => {
  const people = await Promise.all(['Al One', 'Al Two', 'Al Three'].map((name) => api('POST', 'customers', { name })));
  const [one, two, three] = people.map(({ id }) => id);
  const [first, second] = [
    await book('2027-01-15T08:00', { customer_id: one }),
    await book('2027-01-15T09:00', { customer_id: two }),
  ];
  const ownerOf = async ({ id }) => (await api('GET', `appointments/${id}`)).customer_id;
  await api('POST', `customers/${two}/merge`, { into: three });
  await expect.poll(() => ownerOf(second)).toBe(three);
  const earlier = { site: 'green', id: one, at: world.clock.now(), data: { into: two } };
  await publish(world.bus, composeFact(customerMerged, earlier));
  await expect.poll(() => ownerOf(first)).toBe(three);
});

test("the feed needs its token, and keeps a caller's words as text", async () => {
  const { id } = await book('2027-01-18T08:00', { notes: 'a\r\nEND:VEVENT\rX:y; b', crew: 'South' });
  const { url, path } = await api('GET', 'calendar-feed');
  expect(url).toBe(world.url + path);
  const feed = await (await fetch(url)).text();
  expect(feed).toContain('DTSTART:20270118T130000Z');
  expect(feed).toContain('SUMMARY:Design call: Ada Lovelace');
  expect(feed.match(/^END:VEVENT/gm)).toHaveLength(feed.match(/^BEGIN:VEVENT/gm).length);
  expect(feed).not.toMatch(/^X:y/m);
  expect(await (await fetch(`${url}?crew=North`)).text()).not.toContain(id);
  expect((await fetch(url.replace('/green/', '/moving/'))).status).toBe(404);
  const fresh = await api('POST', 'calendar-feed/reset', {});
  expect([(await fetch(url)).status, (await fetch(fresh.url)).status]).toEqual([404, 200]);
});

const JOBS = `Visits report
Client name;Phone;Title;Date;Start time;End time;Address;Instructions
grace hopper;(727) 555-0161;Tree trimming;1/17/2027;7:15 AM;10:15 AM;1 Bay St, Tampa;"Ring; twice"
Alan Turing;727-555-0162;lawn maintenance;1/17/2027;9:00 AM;;;
Alan Turing;727-555-0162;Design call;12/1/2026;14:00;;;
No Time;727-555-0163;Design call;1/20/2027;;;;
`;

test('an import takes jobs outside the rules, reports clashes, and changes nothing the second time', async () => {
  const load = (query = '') => world.api('POST', `moving/appointments/import${query}`, JOBS);
  const summary = { added: 3, rejected: 1, problems: [{ line: 6 }], warnings: [{ line: 4 }] };
  expect(await load('?dry_run=true')).toMatchObject(summary);
  expect((await world.api('GET', 'moving/appointments')).items).toEqual([]);
  expect(await load()).toMatchObject(summary);
  expect((await world.api('GET', 'moving/appointments')).items).toMatchObject([
    { service: 'Design call', end_time: '2026-12-01T14:30:00-05:00' },
    { customer_name: 'Grace Hopper', service: 'Tree trimming', notes: 'Ring; twice', clashes: false },
    { service: 'Lawn maintenance', end_time: '2027-01-17T11:00:00-05:00', clashes: true },
  ]);

  const call = world.call('moving', 'reception', { from: '+17275550161' });
  const [{ appointment_id }] = (await call.tool('event_lookup')).appointments;
  const { slots } = await call.tool('check_availability', { when: 'next Tuesday at 9', appointment_id });
  expect(slots[0].end_time).toBe('2027-01-19T12:00:00-05:00');
  expect((await call.tool('update_event', { appointment_id, slot_id: slots[0].slot_id })).status).toBe('rescheduled');
  expect(await load()).toMatchObject({ added: 0, unchanged: 3, warnings: [] });
});
