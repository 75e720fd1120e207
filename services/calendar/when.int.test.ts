// What the reader of `when` and the search for offers do together.
import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const services = [{ name: 'Visit', duration: '1h', step: '30m', repeats: ['weekly'] }];
// The clock starts on Monday 11 January 2027, at 9:00 in New York.
const world = await worldForFile({
  sites: {
    day: sampleSite('greenscape', { reception: { services } }),
    night: sampleSite('greenscape', { reception: { services, hours: { tue: '20:00-03:00' } } }),
  },
  only: ['gateway', 'identity', 'calendar'],
});

const phone = '+17275550171';
const { id: customer_id } = await world.api('POST', 'day/customers', { name: 'Mo Ving', phone });
const { id: appointment_id } = await world.api('POST', 'day/appointments', {
  customer_id,
  start_time: '2027-01-26T14:00:00',
});

const ring = (site = 'day') => world.call(site, 'reception', { from: phone });
async function offered(call, when, more = {}) {
  const { status, slots } = await call.tool('check_availability', { when, ...more });
  expect(status).toBe('available');
  return slots.map(({ start_time }) => start_time.slice(5, 16)).join(' ');
}

test.each([
  ['Thursday instead', /^(01-28T\S+ ?)+$/],
  ['in the afternoon', /^(01-26T1[2-6]\S+ ?)+$/],
  ['10:30', /^01-26T10:30/],
  ['anything earlier', /^(01-26T(0|1[0-3])\S+ ?)+$/],
  ['a little later', /^(01-26T(14:30|1[5-7]\S+) ?)+$/],
  ['push it back an hour', /^01-26T15:00/],
])('moving a visit on the 26th at two: %s', async (when, expected) => {
  expect(await offered(ring(), when, { appointment_id })).toMatch(expected);
});

test.each([
  ['day', 'Thursday, done by 10', /^(01-14T(08:\d0|09:00) ?)+$/],
  ['day', 'the last appointment of the day', /^01-11T17:00 01-12T17:00 01-13T17:00/],
  ['night', 'Tuesday night at 1 am', /^01-13T01:00/],
])('at the %s site: %s', async (site, when, expected) => expect(await offered(ring(site), when)).toMatch(expected));

test("a wish is counted from the call's last offer", async () => {
  const call = ring();
  await offered(call, 'February 3 at 10 am');
  expect(await offered(call, 'an hour later')).toMatch(/^02-03T11:00/);
  expect(await offered(call, 'Friday morning')).toMatch(/^(02-05T\S+ ?)+$/);
});

test('a repeat in the wish books a series, or is refused', async () => {
  const call = ring();
  expect(await call.tool('check_availability', { when: 'every other Friday at 9' })).toMatchObject({
    status: 'invalid',
  });
  const { slots } = await call.tool('check_availability', { when: 'every Friday at 9' });
  expect(await call.tool('book_event', { slot_id: slots[0].slot_id })).toMatchObject({ series_id: expect.any(String) });
});
