import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { ask } from '#libs/bus/requests.ts';
import { erasePerson, exportPerson } from '#libs/contracts/calendar.ts';

const services = [
  { name: 'Mowing', duration: '1h', repeats: ['weekly', 'every_2_weeks', 'every_4_weeks', 'monthly'] },
  { name: 'Survey', duration: '1h' },
];
const lawns = (more = {}) => sampleSite('greenscape', { reception: { services, closed: [], ...more } });
const world = await worldForFile({
  sites: {
    lawns: lawns(),
    holidays: lawns({ closed: ['2027-01-25'] }),
    race: lawns({ crews: 2 }),
    later: lawns(),
    moved: lawns(),
    ending: lawns(),
    night: lawns({ hours: { sun: '00:00-06:00' }, services: [{ ...services[0], duration: '2h', step: '1h' }] }),
  },
  only: ['gateway', 'settings', 'identity', 'calendar'],
});

let lastNumber = 7272000000;
const caller = (site = 'lawns') =>
  Object.assign(world.call(site, 'reception', { from: `+1${++lastNumber}` }), { site });
const offer = (call, when, more = {}) => call.tool('check_availability', { when, service: 'Mowing', ...more });

async function book(when, repeat, call = caller()) {
  const { status, slots } = await offer(call, when, { repeat });
  expect(status).toBe('available');
  const booked = await call.tool('book_event', { slot_id: slots[0].slot_id, name: 'Ada Lovelace' });
  expect(booked.status).toBe('booked');
  const api = (method, path, body?) => world.api(method, `${call.site}/${path}`, body);
  const visits = async () => (await api('GET', `appointments?series_id=${booked.series_id}`)).items;
  const standing = async () =>
    (await visits()).filter(({ status }) => status === 'booked').map(({ start_time }) => start_time.slice(5, 16));
  return { ...booked, call, api, visits, standing };
}

test('a series keeps its time through a clock change, is listed for six months, and is told once', async () => {
  const series = await book('every other Tuesday at 9');
  expect(series.said).toBe(
    'I have Ada Lovelace booked for Mowing every other Tuesday, starting tomorrow, Tuesday, January twelfth, at nine a m. Anything else?',
  );
  const visits = await series.visits();
  expect(visits.slice(4, 6).map(({ start_time }) => start_time)).toEqual([
    '2027-03-09T09:00:00-05:00',
    '2027-03-23T09:00:00-04:00',
  ]);
  expect(visits.at(-1).start_time > '2027-07-11').toBe(true);
  const facts = () => world.events.filter(({ data }) => data.series_id === series.series_id);
  await expect.poll(facts).toHaveLength(visits.length);
  expect(facts().filter(({ data }) => !data.quiet)).toMatchObject([
    { id: series.appointment_id, data: { repeat: 'every_2_weeks' } },
  ]);

  const found = await series.call.tool('event_lookup');
  expect(found.appointments).toMatchObject([{ series_id: series.series_id, for: 'Ada Lovelace' }]);
  expect(found.said).toContain('every other Tuesday, next tomorrow');
  expect((await series.call.tool('event_lookup', { when: 'February 9' })).appointments).toMatchObject([
    { appointment_id: visits[2].id },
  ]);
  expect((await series.call.tool('event_lookup', { when: 'February 10' })).status).toBe('none');

  // The weeks between are free for another series, and its own are sold to nobody, however far ahead.
  expect((await offer(caller(), 'January 19 at 9', { repeat: 'weekly' })).status).toBe('alternatives');
  expect((await offer(caller(), 'January 19 at 9', { repeat: 'monthly' })).status).toBe('alternatives');
  await book('January 19 at 9', 'every_4_weeks');
  const nextYear = { customer_id: visits[0].customer_id, service: 'Survey', override: true };
  expect(
    (await world.request('POST', 'lawns/appointments', { ...nextYear, start_time: '2028-01-11T09:30' })).status,
  ).toBe(409);
  expect(
    (await world.request('POST', 'lawns/appointments', { ...nextYear, start_time: '2028-01-11T10:00' })).status,
  ).toBe(200);
});

test('a series that is booked by phone ends when the caller says, and holds no time after that', async () => {
  const dated = await book('every other Tuesday at 9 until the end of February', undefined, caller('ending'));
  expect(dated.said).toContain('The last visit is on Tuesday, February twenty-third.');
  expect(await dated.standing()).toEqual(['01-12T09:00', '01-26T09:00', '02-09T09:00', '02-23T09:00']);
  await book('March 2 at 9', 'weekly', caller('ending'));

  // The end is kept when they ask for another time, and is forgotten once the series is booked.
  const call = caller('ending');
  expect((await offer(call, 'Tuesday at 10, three visits', { repeat: 'weekly' })).said).toContain(
    'three visits in all',
  );
  const counted = await book('an hour later', 'weekly', call);
  expect(await counted.standing()).toEqual(['01-12T11:00', '01-19T11:00', '01-26T11:00']);
  expect((await (await book('Friday at 9', 'weekly', call)).standing()).length).toBeGreaterThan(25);

  const { appointment_id } = counted;
  const { slots } = await offer(call, 'January 21 at 11', { appointment_id, scope: 'following' });
  await call.tool('update_event', { appointment_id, slot_id: slots[0].slot_id });
  expect(await counted.standing()).toEqual(['01-21T11:00', '01-28T11:00', '02-04T11:00']);

  // One that ends in time may have the hour of a series that begins later.
  await book('February 3 at 2', 'weekly', caller('ending'));
  expect((await offer(caller('ending'), 'January 13 at 2, 3 visits', { repeat: 'weekly' })).status).toBe('available');
  expect((await offer(caller('ending'), 'January 13 at 2, 4 visits', { repeat: 'weekly' })).status).toBe(
    'alternatives',
  );
});

test("a series is not offered a time that another's visit runs into when the clocks go forward", async () => {
  await book('March 7 at 1 am', 'weekly', caller('night'));
  expect((await offer(caller('night'), 'March 7 at 3 am', { repeat: 'weekly' })).status).toBe('alternatives');
  expect((await offer(caller('night'), 'March 7 at 4 am', { repeat: 'weekly' })).status).toBe('available');
});

test('a repeat that the service does not have is refused, and never booked as one visit', async () => {
  expect(await offer(caller(), 'every Friday at 9', { service: 'Survey' })).toMatchObject({ status: 'invalid' });
  expect((await offer(caller(), 'Friday', { repeat: 'every_3_weeks' })).instruction).toContain('weekly; every_2_weeks');
});

test('a start is not offered if a coming visit is taken, or if a series begins in its place later', async () => {
  await book('February 3 at 8');
  await book('March 10 at 9', 'weekly');
  for (const when of ['Wednesday at 8', 'Wednesday at 9']) {
    expect((await offer(caller(), when)).status).toBe('available');
    expect((await offer(caller(), when, { repeat: 'weekly' })).status).toBe('alternatives');
  }
});

test('a monthly series keeps its weekday and its week of the month', async () => {
  const series = await book('January 29 at 4 pm', 'monthly');
  expect(series.said).toContain('on the last Friday of each month');
  expect((await series.standing()).slice(0, 4)).toEqual(['01-29T16:00', '02-26T16:00', '03-26T16:00', '04-30T16:00']);
});

test('a caller changes one visit, or all that follow, and the owner can take either back', async () => {
  const { call, api, visits, standing } = await book('Thursday at 8', 'weekly');
  const ids = (await visits()).map(({ id }) => id);
  expect((await call.tool('delete_event', { appointment_id: ids[3] })).said).toContain('The other visits stand.');
  const { slots } = await offer(call, 'Friday at 11', { appointment_id: ids[1], scope: 'following' });
  const moved = await call.tool('update_event', {
    appointment_id: ids[1],
    slot_id: slots[0].slot_id,
    scope: 'following',
  });
  expect(moved).toMatchObject({ status: 'rescheduled', appointment_id: ids[1] });
  expect((await standing()).slice(0, 4)).toEqual(['01-14T08:00', '01-22T11:00', '01-29T11:00', '02-12T11:00']);
  expect((await offer(caller(), 'January 21 at 8', { repeat: 'weekly' })).status).toBe('available');

  await api('POST', `appointments/${ids[1]}/undo`, {});
  const before = await standing();
  expect(before.slice(0, 4)).toEqual(['01-14T08:00', '01-21T08:00', '01-28T08:00', '02-11T08:00']);
  expect((await call.tool('delete_event', { appointment_id: ids[2], scope: 'following' })).said).toContain(
    'every visit after it',
  );
  expect(await standing()).toEqual(['01-14T08:00', '01-21T08:00']);
  await api('POST', `appointments/${ids[2]}/undo`, {});
  expect(await standing()).toEqual(before);
});

test('a series can be moved into the place of its own next visit, and given another repeat', async () => {
  const { appointment_id, api, standing } = await book('Thursday at 2', 'weekly');
  const move = (body) => api('POST', `appointments/${appointment_id}/move`, { scope: 'following', ...body });
  await move({ start_time: '2027-01-21T14:00' });
  expect((await standing()).slice(0, 2)).toEqual(['01-21T14:00', '01-28T14:00']);
  await move({ start_time: '2027-01-21T14:00', repeat: 'every_2_weeks' });
  expect((await standing()).slice(0, 2)).toEqual(['01-21T14:00', '02-04T14:00']);
  await move({ start_time: '2027-01-21T14:00', repeat: 'weekly' });
  expect((await standing()).slice(0, 3)).toEqual(['01-21T14:00', '01-28T14:00', '02-04T14:00']);
  expect(new Set(await standing()).size).toBeGreaterThan(26);
});

test('visits on closed days and in time off are skipped, shown, and brought back', async () => {
  const { api, visits, said } = await book('January 18 at 10', 'weekly', caller('holidays'));
  expect(said).toContain('There is no visit on Monday the twenty-fifth.');
  const skipped = async () =>
    (await visits()).flatMap(({ start_time, skipped }) => (skipped ? `${start_time.slice(5, 10)} ${skipped}` : []));
  const off = await api('POST', 'time-off', { start_time: '2027-03-01' });
  expect(off).toMatchObject({ clashes: [], skipped: [{ status: 'cancelled', conflict: 'It falls in time off.' }] });
  expect(await skipped()).toEqual(['01-25 closed', '03-01 time_off']);
  const [holiday] = (await api('GET', 'conflicts')).items;
  await api('POST', `appointments/${holiday.id}/keep`, {});
  expect((await api('GET', 'conflicts')).items).toMatchObject([{ skipped: 'time_off' }]);

  await api('DELETE', `time-off/${off.id}`);
  world.writeSite('holidays', lawns({ closed: ['2027-04-01..2027-04-13'] }));
  await expect.poll(skipped).toEqual(['04-05 closed', '04-12 closed']);
});

test('a paused series lends its times to single visits only', async () => {
  const { api, series_id, standing, visits } = await book('Saturday at 9', 'weekly');
  expect(await api('POST', `series/${series_id}/pause`, { until: '2027-01-31' })).toMatchObject({
    status: 'paused',
    pattern: 'every Saturday',
  });
  expect((await standing())[0]).toBe('02-06T09:00');
  await api('POST', `series/${series_id}/pause`, {});
  expect(await standing()).toEqual([]);
  expect((await offer(caller(), 'Saturday at 9', { repeat: 'weekly' })).status).toBe('alternatives');
  await book('January 23 at 9');
  expect((await api('POST', `series/${series_id}/resume`, {})).status).toBe('active');
  expect((await visits()).slice(0, 3).map(({ skipped }) => skipped)).toEqual([null, 'taken', null]);
});

test("the owner's series may have an end, and erasure ends any", async () => {
  const { api, call, series_id, visits, standing } = await book('Wednesday at 3', 'weekly');
  const { customer_id } = (await visits())[0];
  const short = await api('POST', 'appointments', {
    customer_id,
    service: 'Mowing',
    start_time: '2027-01-13T16:00',
    repeat: 'weekly',
    last_day: '2027-01-27',
  });
  expect((await api('GET', `appointments?series_id=${short.series_id}`)).items).toHaveLength(3);

  const person = { customer_id, call_ids: [call.id], phones: [] };
  expect((await ask(world.bus, exportPerson, person, { site: 'lawns' })).series).toHaveLength(2);
  await ask(world.bus, erasePerson, person, { site: 'lawns' });
  expect(await standing()).toEqual([]);
  expect((await world.request('GET', `lawns/series/${series_id}`)).status).toBe(404);
  await book('Wednesday at 3', 'weekly');
});

test('series racing single bookings, on two replicas, double nobody', async () => {
  await world.addReplica(['calendar']);
  const wishes = ['January 13', 'January 20', 'January 27', 'March 10'].flatMap((day) =>
    [undefined, undefined, 'weekly', 'every_2_weeks'].map((repeat) => ({ when: `${day} at 10`, repeat })),
  );
  const offers = await Promise.all(wishes.map(({ when, repeat }) => offer(caller('race'), when, { repeat })));
  const results = await Promise.all(
    offers.map(({ slots }) => caller('race').tool('book_event', { slot_id: slots[0].slot_id, name: 'Ada Lovelace' })),
  );
  expect(new Set(results.map(({ status }) => status))).toEqual(new Set(['booked', 'taken']));
  const { items } = await world.api('GET', 'race/appointments?status=booked&limit=1000');
  expect(new Set(items.map(({ crew, start_time }) => crew + start_time)).size).toBe(items.length);
  expect(items.map(({ id }) => id)).toEqual(
    expect.arrayContaining(results.flatMap(({ appointment_id }) => appointment_id ?? [])),
  );
});

test('the iCal feed has each visit that stands, and no other', async () => {
  const { api, visits } = await book('Friday at 1', 'every_2_weeks');
  const [, moved, cancelled] = await visits();
  await api('POST', `appointments/${moved.id}/move`, { start_time: '2027-01-28T17:00' });
  await api('POST', `appointments/${cancelled.id}/cancel`, {});
  const feed = await (await fetch((await api('GET', 'calendar-feed')).url)).text();
  const eventOf = ({ id }) => feed.split('BEGIN:VEVENT').find((event) => event.includes(id));
  expect((await visits()).filter((visit) => !eventOf(visit))).toMatchObject([{ id: cancelled.id }]);
  expect(eventOf(moved)).toContain('DTSTART:20270128T220000Z');
});

test('a series follows its visits into another time zone, and is flagged when the hours leave it out', async () => {
  const { api, series_id, visits, standing } = await book('Tuesday at 10', 'weekly', caller('moved'));
  const [{ customer_id }] = await visits();
  world.writeSite('moved', { ...lawns(), timezone: 'America/Chicago' });
  await expect.poll(() => api('GET', `series/${series_id}`)).toMatchObject({ time: '09:00', pattern: 'every Tuesday' });
  expect(new Set((await standing()).map((time) => time.slice(6)))).toEqual(new Set(['09:00']));
  const nextYear = { customer_id, service: 'Survey', override: true, start_time: '2028-01-11T09:00' };
  expect((await world.request('POST', 'moved/appointments', nextYear)).status).toBe(409);

  const conflicts = async () => (await api('GET', 'conflicts')).items.map(({ id }) => id);
  expect(await conflicts()).toEqual([]);
  world.writeSite('moved', { ...lawns({ hours: { 'mon-fri': '10:00-17:00' } }), timezone: 'America/Chicago' });
  await expect.poll(conflicts).toEqual((await visits()).map(({ id }) => id));
});

// Last, as it moves the clock.
test('a year on, its time is still held and its visits are still listed six months ahead', async () => {
  const { visits } = await book('Friday at 10', 'weekly', caller('later'));
  world.clock.set('2028-01-10T09:00-05:00');
  expect((await offer(caller('later'), 'Friday at 10')).status).toBe('alternatives');
  await expect.poll(async () => (await visits()).at(-1).start_time).toMatch(/^2028-07-[23]\dT10:00/);
});
