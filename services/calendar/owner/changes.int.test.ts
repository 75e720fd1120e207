// What the owner does outside the rules, takes back, and changes in the settings.
import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { ask } from '#libs/bus/requests.ts';
import { listStranded } from '#libs/contracts/calendar.ts';

const services = [
  { name: 'Mowing', duration: '1h', price: 'from $40' },
  { name: 'Repair', duration: '1h' },
];
const crews = [{ name: 'North', services: ['Mowing'] }, { name: 'South' }];
const site = (reception = {}, more = {}) =>
  sampleSite('greenscape', { ...more, reception: { services, crews, ...reception } });
const world = await worldForFile({
  sites: { green: site(), renamed: site(), shorter: site(), dropped: site() },
  only: ['gateway', 'settings', 'identity', 'calendar'],
});

const PHONE = '+17275550142';

async function owning(id) {
  const api = (method, path, body?) => world.api(method, `${id}/${path}`, body);
  const statusOf = async (method, path, body = {}) => (await world.request(method, `${id}/${path}`, body)).status;
  const customer = await api('POST', 'customers', { name: 'Ada Lovelace', phone: PHONE });
  const job = (start_time, more = {}) => ({ customer_id: customer.id, service: 'Mowing', start_time, ...more });
  return { api, statusOf, job, book: (start_time, more?) => api('POST', 'appointments', job(start_time, more)) };
}
const { api, statusOf, job, book } = await owning('green');

test.each([
  ['on a Sunday', '2027-01-17T09:00', {}, 'outside working hours'],
  ['at ten past nine', '2027-01-12T09:10', {}, 'every step'],
  ['next year', '2028-01-12T09:00', {}, 'horizon'],
  ['for a crew that does not do it', '2027-01-13T09:00', { service: 'Repair' }, 'North does not do Repair'],
])('a job %s takes a warning and an override, and never lies on other work', async (_, start_time, more, warning) => {
  const body = job(start_time, { crew: 'North', ...more });
  const check = () =>
    api('GET', `booking-check?${new URLSearchParams({ start_time, crew: 'North', service: body.service })}`);
  expect(await check()).toMatchObject({ status: 'outside_rules', warning: expect.stringContaining(warning) });
  expect(await statusOf('POST', 'appointments', body)).toBeGreaterThanOrEqual(400);
  expect(await api('POST', 'appointments', { ...body, override: true })).toMatchObject({
    crew: 'North',
    conflict: null,
  });
  expect((await check()).status).toBe('taken');
  expect(await statusOf('POST', 'appointments', { ...body, override: true })).toBe(409);
});

test("a job's address, notes and crew can be edited, and it is no no-show before it starts", async () => {
  const [{ id }, other] = [await book('2027-01-14T09:00'), await book('2027-01-14T09:00')];
  const edit = (body) => api('PATCH', `appointments/${id}`, body);
  expect(await edit({ address: '9 Gulf Shore Boulevard, Naples, Florida', notes: 'Dog' })).toMatchObject({
    notes: 'Dog',
    price: 'from $40',
    address_flag: expect.stringContaining('outside'),
  });
  expect(await statusOf('PATCH', `appointments/${id}`, { crew: 'South', notes: 'Cat', override: true })).toBe(409);
  await api('POST', `appointments/${other.id}/cancel`, {});
  expect(await edit({ crew: 'south' })).toMatchObject({ crew: 'South', notes: 'Dog' });
  expect(await edit({ notes: '' })).toMatchObject({ notes: null, address: expect.stringContaining('Naples') });
  expect(await statusOf('POST', `appointments/${id}/mark`, { status: 'no_show' })).toBe(409);
  const past = await book('2027-01-08T09:00', { override: true });
  expect(await statusOf('POST', `appointments/${past.id}/mark`, { status: 'no_show' })).toBe(200);
});

test("the history shows a caller's change, which can be undone while the old time is free", async () => {
  const { id } = await book('2027-01-15T09:00', { service: 'Repair' });
  const call = world.call('green', 'reception', { from: PHONE });
  const { slots } = await call.tool('check_availability', { when: 'an hour later', appointment_id: id });
  await call.tool('update_event', { appointment_id: id, slot_id: slots[0].slot_id });
  expect((await api('GET', `appointments/${id}/history`)).items).toMatchObject([
    {
      change: 'rescheduled',
      source: 'call',
      vapi_call_id: call.id,
      before: { start_time: '2027-01-15T09:00:00-05:00' },
      can_undo: true,
    },
    { change: 'booked', source: 'owner', can_undo: false },
  ]);
  const inItsPlace = await book('2027-01-15T09:00', { service: 'Repair' });
  expect(await statusOf('POST', `appointments/${id}/undo`)).toBe(409);
  await api('POST', `appointments/${inItsPlace.id}/undo`, {});
  expect((await api('POST', `appointments/${id}/undo`, {})).start_time).toContain('T09:00');
  await call.tool('delete_event', { appointment_id: id });
  expect((await api('POST', `appointments/${id}/undo`, {})).status).toBe('booked');
});

test('jobs under time off are flagged until each is settled', async () => {
  const jobs = [await book('2027-01-19T09:00'), await book('2027-01-19T10:00'), await book('2027-01-19T11:00')];
  await api('POST', 'time-off', { start_time: '2027-01-19' });
  const flagged = async () => (await api('GET', 'conflicts')).items.map(({ id }) => id);
  await api('POST', `appointments/${jobs[0].id}/cancel`, {});
  expect(await flagged()).toEqual([jobs[1].id, jobs[2].id]);
  await api('POST', `appointments/${jobs[1].id}/move`, { start_time: '2027-01-20T10:00' });
  await api('POST', `appointments/${jobs[2].id}/keep`, {});
  expect(await flagged()).toEqual([]);
});

test('a service and a crew that gain ids, and then new names, keep their bookings and time off', async () => {
  const { api, statusOf, book } = await owning('renamed');
  const { id } = await book('2027-01-12T09:00', { service: 'Repair' });
  await api('POST', 'time-off', { start_time: '2027-01-13', crew: 'South' });
  const rewrite = (service, crew) =>
    world.writeSite(
      'renamed',
      site({
        services: [services[0], { ...services[1], id: 'fix', name: service }],
        crews: [crews[0], { id: 's', name: crew }],
      }),
    );
  rewrite('Repair', 'South');
  await expect
    .poll(() => world.rows(`select crew_id, service_id from calendar.appointments where site = 'renamed'`))
    .toEqual([{ crew_id: 's', service_id: 'fix' }]);
  rewrite('Mending', 'Bay');
  await expect
    .poll(() => api('GET', `appointments/${id}`))
    .toMatchObject({ service: 'Mending', crew: 'Bay', conflict: null });
  expect((await api('GET', 'time-off')).items).toMatchObject([{ crew: 'Bay' }]);
  expect(await statusOf('POST', `appointments/${id}/move`, { start_time: '2027-01-13T09:00' })).toBe(409);
  expect((await api('POST', `appointments/${id}/move`, { start_time: '2027-01-14T09:00' })).crew).toBe('Bay');
});

test('a job whose service is no longer listed moves only with its own crew', async () => {
  const { api, statusOf, book } = await owning('dropped');
  const { id } = await book('2027-01-12T09:00', { service: 'Repair' });
  await book('2027-01-12T10:00', { crew: 'South' });
  world.writeSite('dropped', site({ services: [services[0], { ...services[1], name: 'Mending' }] }));
  await expect
    .poll(() => api('GET', `appointments/${id}`))
    .toMatchObject({ conflict: 'Its service is no longer listed.' });
  expect(await statusOf('POST', `appointments/${id}/move`, { start_time: '2027-01-12T10:00' })).toBe(409);
});

test('settings that would strand a booking list it, and from the file they raise a problem until it is settled', async () => {
  const { api, book } = await owning('shorter');
  const { id } = await book('2027-01-12T17:00', { service: 'Repair' });
  const settings = await api('GET', 'settings');
  const reasons = async (reception, more = {}) => {
    const proposed = { ...settings, ...more, reception: { ...settings.reception, ...reception } };
    return (await ask(world.bus, listStranded, { settings: proposed }, { site: 'shorter' })).items.map(
      ({ reason }) => reason,
    );
  };
  const hours = { 'mon-fri': '08:00-17:30' };
  expect(await reasons({ notice: '2d', hours: { tue: '17:00-18:00' } })).toEqual([]);
  expect(await reasons({ hours })).toEqual(['It is outside working hours.']);
  expect(await reasons({ closed: ['2027-01-10..2027-01-12'] })).toEqual(['It falls on a closed day.']);
  expect(await reasons({ crews: [{ name: 'North' }] })).toEqual(['Its crew is no longer listed.']);
  expect(await reasons({ services: [services[0]] })).toEqual(['Its service is no longer listed.']);
  expect(await reasons({}, { timezone: 'America/Chicago' })).toEqual([
    'In the new time zone it would be read as 4:00 PM.',
  ]);

  const problems = () =>
    world.events.filter(({ site, data }) => site === 'shorter' && JSON.stringify(data).includes('bookings_stranded'));
  world.writeSite('shorter', site({ hours }));
  await expect.poll(() => problems().filter(({ type }) => type === 'alert.raised')).toHaveLength(1);
  expect((await api('GET', `appointments/${id}`)).conflict).toBe('It is outside working hours.');
  await api('POST', `appointments/${id}/keep`, {});
  await expect.poll(() => problems().at(-1).type).toMatch(/resolved/);
});
