import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { ask } from '#libs/bus/requests.ts';
import {
  appointmentState,
  changesOnCall,
  customerHistory,
  erasePerson,
  exportPerson,
} from '#libs/contracts/calendar.ts';

const crews = [{ name: 'North', services: ['Mowing'] }, { name: 'South' }];
const services = [
  { name: 'Mowing', duration: '1h' },
  { name: 'Pool repair', duration: '2h', questions: ['What is broken?', 'Is there a dog?'] },
];
const world = await worldForFile({
  sites: {
    green: sampleSite('greenscape'),
    pair: sampleSite('greenscape', { reception: { crews, services } }),
    twin: sampleSite('greenscape', { reception: { crews, services } }),
    edited: sampleSite('greenscape', { reception: { services } }),
    fine: sampleSite('greenscape', { reception: { services: [{ name: 'Visit', duration: '2h', step: '30m' }] } }),
  },
  only: ['gateway', 'identity', 'calendar'],
});

const HOME = '12 Oak Street, Saint Petersburg, FL 33701';
let lastNumber = 7272000000;

async function customer(site = 'green', full_name = 'Ada Lovelace') {
  const from = `+1${++lastNumber}`;
  const call = world.call(site, 'reception', { from });
  expect(await call.tool('create_client', { full_name })).toMatchObject({ status: 'created' });
  return Object.assign(call, { from });
}

async function slot(call, when, more = { service: 'Design call' }) {
  const result = await call.tool('check_availability', { when, ...more });
  expect(result).toMatchObject({ status: 'available' });
  return result.slots[0].slot_id;
}

async function book(call, when, service = 'Design call', more = {}) {
  return call.tool('book_event', { slot_id: await slot(call, when, { service }), ...more });
}

const stored = (id, site = 'green') => world.api('GET', `${site}/appointments/${id}`);
const rpc = (subject, data, site = 'green') => ask(world.bus, subject, data, { site });
const times = ({ slots }) => slots.map(({ start_time }) => start_time.slice(5, 16));

test('a caller books, looks up, moves and cancels on one call', async () => {
  const call = await customer();
  const offer = await call.tool('check_availability', { when: 'tomorrow morning', service: 'lawn maintenance' });
  expect(offer.slots[0]).toEqual({
    slot_id: expect.stringMatching(/^[\w-]{1,20}$/),
    start_time: '2027-01-12T08:00:00-05:00',
    end_time: '2027-01-12T10:00:00-05:00',
    spoken: 'tomorrow, Tuesday, January twelfth, at eight a m',
  });
  const address = '12 Oak Street,\nApt "B" 🌳, Saint Petersburg, FL 33701';
  const booked = await call.tool('book_event', { slot_id: offer.slots[0].slot_id, address, text_ok: true });
  const { appointment_id } = booked;
  expect(booked).toMatchObject({ status: 'booked', start_time: '2027-01-12T08:00:00-05:00' });
  expect(await stored(appointment_id)).toMatchObject({ address, customer_name: 'Ada Lovelace', vapi_call_id: call.id });
  expect((await call.tool('event_lookup')).appointments).toMatchObject([
    { appointment_id, service: 'Lawn maintenance' },
  ]);

  const slot_id = await slot(call, 'same time on Wednesday', { appointment_id });
  expect(await call.tool('update_event', { appointment_id, slot_id })).toMatchObject({
    status: 'rescheduled',
    start_time: '2027-01-13T08:00:00-05:00',
  });
  expect((await call.tool('delete_event', { appointment_id })).status).toBe('cancelled');
  expect((await call.tool('delete_event', { appointment_id })).status).toBe('cancelled');
  expect((await call.tool('event_lookup')).status).toBe('none');

  const [{ changes }] = await rpc(changesOnCall, [{ call_id: call.id }]);
  expect(changes.map(({ change }) => change)).toEqual(['booked', 'rescheduled', 'cancelled']);
  expect((await rpc(appointmentState, { id: appointment_id })).appointment).toMatchObject({
    status: 'cancelled',
    revision: 3,
  });
  await expect
    .poll(() => world.events.filter(({ id }) => id === appointment_id).map(({ type, data }) => [type, data.text_ok]))
    .toEqual([
      ['appointment.booked', true],
      ['appointment.moved', undefined],
      ['appointment.cancelled', undefined],
    ]);
});

test('fifty callers racing for one slot give one booking and forty-nine takens', async () => {
  const calls = await Promise.all(Array.from({ length: 50 }, () => customer()));
  const slot_id = await slot(calls[0], 'January 14th at 10');
  const results = await Promise.all(calls.map((call) => call.tool('book_event', { slot_id })));
  expect(results.filter(({ status }) => status === 'booked')).toHaveLength(1);
  const losers = results.filter(({ status }) => status === 'taken');
  expect(losers).toHaveLength(49);
  expect(times(losers[0]).slice(0, 2)).toEqual(['01-14T09:30', '01-14T10:30']);
});

test('a booking asked twice on a call is one, and after a cancellation a new one', async () => {
  const call = await customer('pair');
  const slot_id = await slot(call, 'January 15th at 9', { service: 'Mowing' });
  const results = await Promise.all(['a', 'a', 'b'].map((id) => call.tool('book_event', { slot_id }, id)));
  const { appointment_id } = results[0];
  expect(results).toMatchObject(Array(3).fill({ status: 'booked', appointment_id }));
  const repeated = await call.tool('book_event', { slot_id, notes: 'Gate code 12' });
  expect(repeated.instruction).toContain('booked earlier on this call');
  expect((await call.tool('event_lookup')).appointments).toHaveLength(1);
  expect((await stored(appointment_id, 'pair')).notes).toBe('Gate code 12');

  await call.tool('delete_event', { appointment_id });
  await call.tool('book_event', { slot_id }, 'a');
  expect((await call.tool('event_lookup')).status).toBe('none');
  const again = await call.tool('book_event', { slot_id });
  expect(again.status).toBe('booked');
  expect(again.appointment_id).not.toBe(appointment_id);
});

test('crews take only their own services, one job each', async () => {
  const calls = await Promise.all([1, 2, 3].map(() => customer('pair')));
  const slot_id = await slot(calls[0], 'January 18th at 8', { service: 'Mowing' });
  const repair = await slot(calls[0], 'January 18th at 8', { service: 'Pool repair' });
  const first = await calls[0].tool('book_event', { slot_id: repair, answers: ['Pump', 'No'] });
  expect((await stored(first.appointment_id, 'pair')).crew).toBe('South');
  expect((await calls[1].tool('book_event', { slot_id: repair, answers: ['Pump', 'No'] })).status).toBe('taken');
  expect((await calls[1].tool('book_event', { slot_id })).status).toBe('booked');
  expect((await calls[2].tool('book_event', { slot_id })).status).toBe('taken');
});

test("a service's questions are given to the model, required, and stored with their answers", async () => {
  const call = await customer('pair');
  const offer = await call.tool('check_availability', { when: 'January 19th', service: 'pool repair' });
  expect(offer.instruction).toContain('What is broken? | Is there a dog?');
  const { slot_id } = offer.slots[0];
  expect(await call.tool('book_event', { slot_id, answers: ['Pump'] })).toMatchObject({
    status: 'invalid',
    error: true,
  });
  const { appointment_id } = await call.tool('book_event', { slot_id, answers: ['Pump', 'Two'] });
  expect((await stored(appointment_id, 'pair')).answers).toEqual([
    { question: 'What is broken?', answer: 'Pump' },
    { question: 'Is there a dog?', answer: 'Two' },
  ]);
});

test('a buffer holds at booking as it does in the offer', async () => {
  const [first, second] = [await customer(), await customer()];
  const slot_id = await slot(second, 'January 19th at 9');
  await book(first, 'January 19th at 8', 'Irrigation estimate', { address: HOME });
  expect(
    times(await second.tool('check_availability', { when: 'earliest on January 19th', service: 'design call' }))[0],
  ).toBe('01-19T09:30');
  expect((await second.tool('book_event', { slot_id })).status).toBe('taken');
});

test('a move may overlap its own time, and a failed one changes nothing', async () => {
  const [call, other] = [await customer('fine'), await customer('fine')];
  const { appointment_id } = await book(call, 'January 20th at 8', 'Visit');
  const late = await slot(call, 'January 20th at 2', { appointment_id });
  await book(other, 'January 20th at 3', 'Visit');
  expect((await call.tool('update_event', { appointment_id, slot_id: late })).status).toBe('taken');
  expect(await stored(appointment_id, 'fine')).toMatchObject({
    status: 'booked',
    start_time: '2027-01-20T08:00:00-05:00',
  });
  const slot_id = await slot(call, 'January 20th at 8:30', { appointment_id });
  expect((await call.tool('book_event', { slot_id })).status).toBe('invalid');
  expect((await call.tool('update_event', { appointment_id, slot_id })).status).toBe('rescheduled');
});

test("someone else's appointment looks exactly like none", async () => {
  const [owner, stranger] = [await customer(), await customer()];
  const { appointment_id } = await book(owner, 'January 21st at 8');
  const slot_id = await slot(stranger, 'January 21st at 3');
  for (const tool of ['check_availability', 'update_event', 'delete_event']) {
    const theirs = await stranger.tool(tool, { appointment_id, slot_id, when: 'Friday' });
    expect(theirs.status).toBe(tool === 'check_availability' ? 'invalid' : 'not_found');
    expect(theirs).toEqual(await stranger.tool(tool, { appointment_id: "no' such", slot_id, when: 'Friday' }));
  }
  const nobody = world.call('green', 'reception', { web: true });
  for (const tool of ['book_event', 'event_lookup', 'update_event', 'delete_event']) {
    expect((await nobody.tool(tool, { appointment_id, slot_id })).status).toBe('unidentified');
  }
  expect(await stored(appointment_id)).toMatchObject({ status: 'booked', start_time: '2027-01-21T08:00:00-05:00' });
});

test('a slot id that was altered, made up, or issued for another site or service is refused', async () => {
  const call = await customer('pair');
  const real = await slot(call, 'January 22nd at 8', { service: 'Mowing' });
  const later = await slot(call, 'January 22nd at 9', { service: 'Mowing' });
  const foreign = await slot(world.call('twin', 'reception'), 'January 22nd at 8', { service: 'Mowing' });
  for (const slot_id of [`${later.split('-')[0]}-${real.split('-')[1]}`, '2027-01-22T08:00', '?', foreign]) {
    expect((await call.tool('book_event', { slot_id })).status).toBe('invalid');
  }
  const { appointment_id } = await call.tool('book_event', { slot_id: real });
  const slot_id = await slot(call, 'January 22nd at 2', { service: 'Pool repair' });
  expect((await call.tool('update_event', { appointment_id, slot_id })).status).toBe('invalid');
});

test('a slot that was offered before the site file changed is judged by the new file', async () => {
  const call = await customer('edited');
  const mowing = await slot(call, 'January 22nd at 8', { service: 'Mowing' });
  const repair = await slot(call, 'January 21st at 8', { service: 'Pool repair' });
  const reception = { services: [services[0]], closed: ['2027-01-22'] };
  world.writeSite('edited', sampleSite('greenscape', { reception }));
  const offer = () => call.tool('check_availability', { when: 'January 22nd', service: 'Mowing' });
  await expect.poll(offer).toMatchObject({ status: 'alternatives' });
  expect((await call.tool('book_event', { slot_id: mowing })).status).toBe('taken');
  expect((await call.tool('book_event', { slot_id: repair, answers: ['Pump', 'No'] })).status).toBe('invalid');
});

test('an unknown or missing service is asked again with the choices', async () => {
  for (const service of ['roof repair', undefined]) {
    expect(
      await world.call('green', 'reception').tool('check_availability', { when: 'Friday', service }),
    ).toMatchObject({
      status: 'invalid',
      instruction: expect.stringContaining('Lawn maintenance; Irrigation estimate; Design call'),
    });
  }
});

test('an address is asked for, remembered, and chosen by its street when there are several', async () => {
  const call = await customer();
  const lawn = (hour, address) => book(call, `January 25th at ${hour}`, 'Lawn maintenance', { address });
  const addressOf = async (booking) => (await stored((await booking).appointment_id)).address;
  expect((await lawn(8)).status).toBe('invalid');
  expect(await addressOf(lawn(8, HOME))).toBe(HOME);
  expect(await addressOf(lawn(10))).toBe(HOME);
  await lawn(12, '98 Palm Avenue, Saint Petersburg, FL 33704');
  const question = await lawn(2);
  expect(question).toMatchObject({ status: 'invalid', instruction: expect.stringContaining('Oak Street') });
  expect(question.instruction).not.toMatch(/\d|Petersburg/);
  expect(await addressOf(lawn(2, 'the one on Oak'))).toBe(HOME);
});

test('erasure cancels what is to come and leaves nothing of the person', async () => {
  const call = await customer();
  const { appointment_id } = await book(call, 'January 26th at 8', 'Lawn maintenance', {
    address: HOME,
    notes: 'MARKER',
  });
  const { customer_id } = await stored(appointment_id);
  expect(await rpc(customerHistory, { customer_id })).toMatchObject({
    last_service: null,
    upcoming: [{ appointment_id }],
  });
  const person = { customer_id, call_ids: [call.id], phones: [call.from] };
  expect((await rpc(exportPerson, person)).appointments).toMatchObject([{ notes: 'MARKER', address: HOME }]);
  expect(await rpc(erasePerson, person)).toEqual({ appointments: 1, appointments_cancelled: 1 });
  expect(await rpc(erasePerson, person)).toEqual({ appointments: 0, appointments_cancelled: 0 });
  expect(await stored(appointment_id)).toMatchObject({ status: 'cancelled', customer_id: null, address: null });
  for (const { tablename } of await world.rows(`select tablename from pg_tables where schemaname = 'calendar'`)) {
    const pattern = ['MARKER', customer_id, call.id].join('|');
    expect(await world.rows(`select from calendar.${tablename} t where t::text ~ $1`, [pattern])).toEqual([]);
  }
});
