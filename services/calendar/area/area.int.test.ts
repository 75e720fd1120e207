import { afterAll, expect, test } from 'vitest';
import { FakeGoogle } from '#eval/fakes/google.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { siteFile } from '#libs/config/site.ts';
import { checkZips } from './settings.ts';

const google = await new FakeGoogle().start();
afterAll(() => google.stop());

const byRoad = { zip: '33701', miles: 35, routes_api_key: google.routesKey, routes_api_url: google.url };
const world = await worldForFile({
  sites: {
    green: sampleSite('greenscape'),
    road: sampleSite('greenscape', { reception: { service_area: byRoad } }),
    leeds: sampleSite('greenscape', { country: 'GB', reception: { service_area: { zip: 'LS1 4AP', miles: 20 } } }),
    districts: sampleSite('greenscape', {
      country: 'GB',
      reception: { service_area: { zip: undefined, miles: undefined, zips: ['LS1', 'LS2'] } },
    }),
  },
  only: ['gateway', 'identity', 'calendar'],
});

const verify = async (site, address) =>
  (await world.call(site, 'reception').tool('verify_address', { address })).status;

let lastNumber = 7274000000;
async function book(site, address) {
  const call = world.call(site, 'reception', { from: `+1${++lastNumber}` });
  await call.tool('create_client', { full_name: 'Ada Lovelace' });
  const { slots } = await call.tool('check_availability', { when: 'next week', service: 'Lawn maintenance' });
  const { status, appointment_id } = await call.tool('book_event', { slot_id: slots[0].slot_id, address });
  return appointment_id ? world.api('GET', `${site}/appointments/${appointment_id}`) : { status };
}

test('verify_address says in, out or ask again', async () => {
  const addresses = ['Apollo Beach', 'St. Pete', 'Naples', 'Sun City, California', 'Sun City', '123 Main St'];
  expect(await Promise.all(addresses.map((address) => verify('green', address)))).toEqual([
    'in_area',
    'in_area',
    'out_of_area',
    'out_of_area',
    'ambiguous',
    'ambiguous',
  ]);
});

test('verify_address speaks its answer', async () => {
  const said = async (site, address) => (await world.call(site, 'reception').tool('verify_address', { address })).said;
  expect(await said('green', 'Tampa')).toMatch(/^Yes/);
  expect(await said('districts', 'Leeds')).toContain('postcode?');
  expect(await said('leeds', 'York')).toContain('will confirm');
});

test('book_event checks by itself, and flags what it cannot place', async () => {
  expect(await book('green', '1 Bay St, Tampa')).toMatchObject({ status: 'booked', address_flag: null });
  expect(await book('green', '1 Tampa St, Naples')).toEqual({ status: 'out_of_area' });
  expect(await book('green', '1 Bay St, Sun City')).toEqual({ status: 'invalid' });
  expect(await book('green', '123 Main St')).toMatchObject({ address_flag: expect.stringContaining('no known town') });
  expect(await book('leeds', '1 Park Row, London')).toMatchObject({ address_flag: expect.stringContaining('no map') });
});

test('outside the US, postcode districts are applied, and an address without one is asked for it', async () => {
  expect(await book('districts', '1 Park Row, Leeds LS1 5AB')).toMatchObject({ status: 'booked', address_flag: null });
  expect(await book('districts', '1 Union St, Aberdeen AB10 1XG')).toEqual({ status: 'out_of_area' });
  expect(await book('districts', '1 Low Rd, Leeds LS10 1QR')).toEqual({ status: 'out_of_area' });
  expect(await book('districts', '1 Union St, Aberdeen')).toEqual({ status: 'invalid' });
});

test('a ZIP code alone says whether we come, but is not booked as an address', async () => {
  expect(await verify('green', '33701')).toBe('in_area');
  expect(await book('green', '33701')).toEqual({ status: 'invalid' });
});

test('with a key the road decides, and Google is asked once and sees no address', async () => {
  google.drivingMiles = 41;
  expect(await verify('road', '7 Secret Lane, Apollo Beach')).toBe('out_of_area');
  expect(await book('road', '7 Secret Lane, Apollo Beach')).toEqual({ status: 'out_of_area' });
  expect(await verify('road', 'Naples')).toBe('out_of_area');
  expect(google.seen).toHaveLength(1);
  expect(JSON.stringify(google.seen)).not.toMatch(/secret/i);
  google.drivingMiles = 0;
  expect(await verify('road', '33701')).toBe('in_area');
});

test('when Routes is slow, fails or finds no route, the straight line decides', async () => {
  google.drivingMiles = 99;
  for (const fault of [{ delayMs: 20_000 }, { status: 429 }, { garbled: true }]) {
    google.fail({ ...fault, times: 1 });
    expect(await verify('road', 'Ruskin, Florida')).toBe('in_area');
  }
  google.drivingMiles = undefined;
  expect(await verify('road', 'Ruskin, Florida')).toBe('in_area');
});

test('a ZIP code in the site file that does not exist is named', () => {
  const site = siteFile.parse({ name: 'Shop', timezone: 'UTC', reception: { service_area: { zips: [33701, 33700] } } });
  expect(() => checkZips({ ...site, id: 'shop', dir: 'shop' })).toThrow(/^shop\/site.yaml: .* no ZIP code 33700\./);
  const crews = siteFile.parse({ name: 'Shop', timezone: 'UTC', reception: { crews: [{ name: 'A', zips: [33700] }] } });
  expect(() => checkZips({ ...crews, id: 'shop', dir: 'shop' })).toThrow(/crews.* no ZIP code 33700\./);
});
