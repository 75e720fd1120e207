import { expect, test } from 'vitest';
import { siteFile } from '#libs/config/site.ts';
import { readWhen } from '#libs/speech/when.ts';
import { isoWithOffset } from '#libs/time/zone.ts';
import { newWork } from './bookable-services.ts';
import { findOffers, promisedStart } from './offers.ts';

const HOURS = { 'mon-fri': '08:00-18:00', sat: '09:00-14:00' };

function searchOf({ now = '2027-01-11T09:00-05:00', zone = 'America/New_York', busy = [], ...reception } = {}) {
  const given = { hours: HOURS, services: [{ name: 'Job', duration: '2h' }], ...reception };
  const rules = siteFile.parse({ name: 'Test', timezone: zone, reception: given }).reception;
  const situation = { rules, zone, now: new Date(now).getTime(), busy, standing: [] };
  return { ...situation, work: newWork(rules, rules.services[0]), load: async () => situation };
}

function offersFor(search, words) {
  const { now, zone, rules, work } = search;
  const setting = { now: new Date(now), zone, country: 'US', hours: rules.hours, duration: work.service.duration };
  return findOffers(search, readWhen(words, setting));
}

async function offered(words, setting) {
  const search = searchOf(setting);
  const { status, offers } = await offersFor(search, words);
  const starts = offers.map((offer) => isoWithOffset(new Date(promisedStart(offer)), search.zone).slice(5, 16));
  return [status, ...starts].join(' ');
}

const busy = (start, end, crew = null) => ({
  crews: [crew],
  start: Date.parse(`2027-${start}-05:00`),
  end: Date.parse(`2027-${end}-05:00`),
});

test.each([
  ['next week', 'available 01-18T08:00 01-20T14:00 01-23T11:00'],
  ['as soon as possible', 'available 01-11T12:00 01-11T14:00 01-11T16:00'],
  ['Friday after three', 'available 01-15T16:00'],
  ['Friday at two', 'available 01-15T14:00'],
  ['Friday at nine', 'alternatives 01-15T08:00 01-15T10:00 01-16T09:00'],
  ['Sunday morning', 'alternatives 01-16T09:00 01-16T11:00 01-18T08:00'],
  ['Tuesday or Thursday morning', 'available 01-12T08:00 01-12T10:00 01-14T10:00'],
  ['soonest, but not today', 'available 01-12T08:00 01-12T10:00 01-12T12:00'],
  ['in August', 'alternatives 03-12T08:00 03-11T08:00 03-11T10:00'],
  ['Thursday, done by 10', 'available 01-14T08:00'],
  ['the last appointment of the day', 'available 01-11T16:00 01-12T16:00 01-13T16:00'],
])('%s', async (words, expected) => expect(await offered(words, { notice: '90m' })).toBe(expected));

test('split shifts each start their own slots, and a closed day has none', async () => {
  const setting = { hours: { 'mon-fri': '08:00-11:00, 12:30-17:00' }, closed: ['2027-01-13'] };
  expect(await offered('Tuesday', setting)).toBe('available 01-12T08:00 01-12T12:30 01-12T14:30');
  expect(await offered('Wednesday', setting)).toMatch(/^alternatives(?!.*01-13)/);
});

test('a full calendar is searched to its horizon before the answer is none', async () => {
  expect(await offered('asap', { busy: [busy('01-01T00:00', '03-11T16:00')] })).toMatch(/^available 03-11T16:00/);
  expect(await offered('tomorrow', { busy: [busy('01-01T00:00', '03-11T16:00')] })).toMatch(
    /^alternatives 03-11T16:00/,
  );
  expect(await offered('tomorrow', { busy: [busy('01-01T00:00', '04-01T00:00')] })).toBe('none');
});

test('the jobs of a crew that was dropped still take up a crew', async () => {
  const old = [busy('01-12T08:00', '01-12T10:00', 'Old name')];
  expect(await offered('tomorrow at 8', { busy: old })).toMatch(/^alternatives/);
  expect(await offered('tomorrow at 8', { busy: old, crews: 2 })).toMatch(/^available 01-12T08:00/);
});

test('nine on the Monday after the clocks go back is 14:00 UTC', async () => {
  const search = searchOf({ now: '2027-11-01T09:00-04:00', services: [{ name: 'Job', duration: '1h' }] });
  expect(new Date((await offersFor(search, 'next Monday at 09:00')).offers[0].at).toJSON()).toBe(
    '2027-11-08T14:00:00.000Z',
  );
});

test('the hour that the clocks skip has no slot, and the one that they repeat has one', async () => {
  const night = { hours: { sun: '00:00-04:00' }, services: [{ name: 'Job', duration: '1h' }], horizon: '365d' };
  expect(await offered('March 14th', night)).toBe('available 03-14T00:00 03-14T01:00 03-14T03:00');
  expect(await offered('earliest on November 7th', night)).toBe('available 11-07T00:00 11-07T01:00 11-07T02:00');
});

test.each([
  ['one range', { tue: '20:00-03:00' }],
  ['two ranges', { tue: '20:00-24:00', wed: '00:00-03:00' }],
])('a night in %s has slots across midnight', async (_, hours) => {
  const night = { hours, services: [{ name: 'Job', duration: '1h', step: '30m' }] };
  expect(await offered('Tuesday night at 1 am', night)).toBe('available 01-13T01:00');
  expect(await offered('Tuesday at 11:30 pm', night)).toBe('available 01-12T23:30');
  expect(await offered('Wednesday at 2:30 am', night)).toMatch(/^alternatives/);
});

test("a service's notice and hours narrow its crew's, whose own hours and lunch replace the reception's", async () => {
  const crews = [{ name: 'Lind', hours: { 'tue,sun': '09:00-16:00' }, time_off: { tue: '12:00-13:00' } }];
  const services = [{ name: 'Job', duration: '2h', notice: '2d', hours: { 'mon-sun': '10:00-18:00' } }];
  expect(await offered('soonest', { crews, services })).toBe('available 01-17T10:00 01-17T12:00 01-17T14:00');
  expect(await offered('next Tuesday', { crews, services })).toBe('available 01-19T10:00 01-19T13:00');
});

test('every day of a closed range is closed', async () => {
  expect(await offered('soonest', { closed: ['2027-01-11..2027-01-20'] })).toMatch(/^available 01-21T08:00/);
});

test('a window is offered once, for any time within it, until its last job is taken', async () => {
  const services = [{ name: 'Job', duration: '1h', arrival_window: '4h' }];
  expect(await offered('tomorrow', { services })).toBe('available 01-12T08:00 01-12T12:00 01-12T16:00');
  const morning = (until) => offered('tomorrow at 9:20', { services, busy: [busy('01-12T08:00', `01-12T${until}`)] });
  expect(await morning('11:00')).toBe('available 01-12T08:00');
  expect(await morning('11:01')).toMatch(/^alternatives 01-12T12:00/);
});

test.each([
  [{ crews: [{ name: 'A', services: ['Mow'] }] }, '\\"Mow\\" is not a service'],
  [{ crews: [{ name: 'A' }, { name: 'a' }] }, 'a name of its own'],
  [{ services: [{ name: 'Job', duration: '0m' }] }, 'from 5m to 24h'],
  [{ notice: '3d', horizon: '2d' }, 'shorter than the horizon'],
  [
    {
      crews: [
        { name: 'A', id: 'x' },
        { name: 'B', id: 'x' },
      ],
    },
    'an id of its own',
  ],
  [
    {
      services: [
        { name: 'A', duration: '1h', aliases: 'b' },
        { name: 'B', duration: '1h' },
      ],
    },
    'already means B',
  ],
  [{ closed: ['2027-12-31..2027-12-24'] }, 'a range of up to a year'],
  [{ hours: { fri: '20:00-09:00', sat: '08:00-12:00' } }, 'runs into the next day'],
])('rules that cannot work are refused: %j', (reception, fix) => expect(() => searchOf(reception)).toThrow(fix));
