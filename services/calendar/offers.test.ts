import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { siteFile } from '#libs/config/site.ts';
import { readWhen } from '#libs/speech/when.ts';
import { isoWithOffset } from '#libs/time/zone.ts';
import { newJob } from './bookable-services.ts';
import { findOffers } from './offers.ts';
import { judge } from './rules.ts';

const MINUTE = 60_000;
const HOURS = { 'mon-fri': '08:00-18:00', sat: '09:00-14:00' };

function searchOf({ now = '2027-01-11T09:00-05:00', zone = 'America/New_York', busy = [], ...reception } = {}) {
  const given = { hours: HOURS, services: [{ name: 'Job', duration: '2h' }], ...reception };
  const rules = siteFile.parse({ name: 'Test', timezone: zone, reception: given }).reception;
  const situation = { rules, zone, now: new Date(now).getTime(), busy };
  const job = newJob(rules, rules.services[0]);
  // Like the database, it gives only what the range asks for.
  const load = async (first, last) => ({
    ...situation,
    busy: busy.filter(({ start, end }) => end > first && start < last + (job.duration + job.buffer) * MINUTE),
  });
  return { ...situation, job, load };
}

function offersFor(search, words) {
  const { now, zone, rules } = search;
  return findOffers(search, readWhen(words, { now: new Date(now), zone, country: 'US', hours: rules.hours }));
}

async function offered(words, setting) {
  const search = searchOf(setting);
  const { status, starts } = await offersFor(search, words);
  return [status, ...starts.map((at) => isoWithOffset(new Date(at), search.zone).slice(5, 16))].join(' ');
}

const busy = (start, end, crew = null) => ({
  crews: [crew],
  start: Date.parse(`2027-${start}-05:00`),
  end: Date.parse(`2027-${end}-05:00`),
});

test.each([
  ['next week', 'available 01-18T08:00 01-19T12:00 01-20T16:00 01-22T08:00 01-23T11:00'],
  ['as soon as possible', 'available 01-11T12:00 01-11T14:00 01-11T16:00 01-12T08:00 01-12T10:00'],
  ['Friday after three', 'available 01-15T16:00'],
  ['Friday at two', 'available 01-15T14:00 01-15T12:00 01-15T16:00 01-15T10:00 01-15T08:00'],
  ['Friday at nine', 'alternatives 01-15T08:00 01-15T10:00 01-15T12:00 01-16T09:00 01-14T08:00'],
  ['Sunday morning', 'alternatives 01-16T09:00 01-16T11:00 01-18T08:00 01-18T10:00 01-18T12:00'],
  ['Tuesday or Thursday morning', 'available 01-12T08:00 01-12T10:00 01-14T08:00 01-14T10:00'],
  ['soonest, but not today', 'available 01-12T08:00 01-12T10:00 01-12T12:00 01-12T14:00 01-12T16:00'],
  ['in August', 'alternatives 03-12T08:00 03-11T08:00 03-11T10:00 03-11T12:00 03-10T08:00'],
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

test('the jobs of a crew that was renamed still take up a crew', async () => {
  const old = [busy('01-12T08:00', '01-12T10:00', 'Old name')];
  expect(await offered('tomorrow at 8', { busy: old })).toMatch(/^alternatives/);
  expect(await offered('tomorrow at 8', { busy: old, crews: 2 })).toMatch(/^available 01-12T08:00/);
});

test('nine on the Monday after the clocks go back is 14:00 UTC', async () => {
  const search = searchOf({ now: '2027-11-01T09:00-04:00', services: [{ name: 'Job', duration: '1h' }] });
  expect(new Date((await offersFor(search, 'next Monday at 09:00')).starts[0]).toJSON()).toBe(
    '2027-11-08T14:00:00.000Z',
  );
});

test('the hour that the clocks skip has no slot, and the one that they repeat has one', async () => {
  const night = { hours: { sun: '00:00-04:00' }, services: [{ name: 'Job', duration: '1h' }], horizon: '365d' };
  expect(await offered('March 14th', night)).toBe('available 03-14T00:00 03-14T01:00 03-14T03:00');
  expect(await offered('November 7th', night)).toBe('available 11-07T00:00 11-07T01:00 11-07T02:00 11-07T03:00');
});

const settings = fc
  .record({
    zone: fc.constantFrom('America/New_York', 'Europe/Amsterdam', 'Australia/Lord_Howe', 'Asia/Kathmandu'),
    now: fc.constantFrom('2027-03-12T15:07Z', '2027-03-26T23:30Z', '2027-04-02T03:00Z', '2027-11-05T12:00Z'),
    hours: fc.constantFrom(HOURS, { 'mon-sun': '07:30-12:00, 13:15-19:00' }, { 'fri-tue': '04:00-24:00' }),
    crews: fc.integer({ min: 1, max: 3 }),
    notice: fc.constantFrom('0', '1h', '26h'),
    horizon: fc.constantFrom('3d', '20d'),
    duration: fc.constantFrom('25m', '1h', '4h'),
    buffer: fc.constantFrom('0', '20m'),
    step: fc.constantFrom(undefined, '30m'),
    spans: fc.array(fc.tuple(fc.nat(3), fc.nat(700), fc.integer({ min: 1, max: 60 })), {
      maxLength: 30,
      size: 'max',
    }),
  })
  .map(({ duration, buffer, step, spans, ...setting }) => {
    const at = (quarters) => Date.parse(setting.now) + quarters * 15 * MINUTE;
    const busy = spans.map(([crew, from, length]) => ({
      crews: [crew && crew <= setting.crews ? `Crew ${crew}` : null],
      start: at(from),
      end: at(from + length),
    }));
    const closed = ['2027-03-15', '2027-03-29', '2027-04-05', '2027-11-08'];
    return searchOf({ ...setting, busy, closed, services: [{ name: 'Job', duration, buffer, step }] });
  });

/** The rules as the manual states them, written without the code under test. */
function isAllowed({ rules, zone, now, busy, job }, start) {
  const local = Temporal.Instant.fromEpochMilliseconds(start).toZonedDateTimeISO(zone);
  const minute = local.hour * 60 + local.minute;
  const end = start + (job.duration + job.buffer) * MINUTE;
  return (
    start >= now + rules.notice * MINUTE &&
    start <= now + rules.horizon * MINUTE &&
    !rules.closed.includes(local.toPlainDate().toString()) &&
    rules.hours[local.dayOfWeek - 1].some(
      (shift) => minute >= shift.start && (minute - shift.start) % job.step === 0 && minute + job.duration <= shift.end,
    ) &&
    rules.crews.some(({ name }) =>
      busy.every((each) => (each.crews[0] ?? name) !== name || each.end <= start || each.start >= end),
    )
  );
}

test('the rules allow a start exactly when the manual says so', () => {
  const agrees = (search, day) => {
    const midnight = Date.parse(new Date(search.now).toJSON().slice(0, 10)) + day * 1440 * MINUTE;
    for (let start = midnight; start < midnight + 1440 * MINUTE; start += 15 * MINUTE) {
      expect('crews' in judge(search, search.job, start)).toBe(isAllowed(search, start));
    }
  };
  fc.assert(fc.property(settings, fc.nat(4), agrees), { seed: 3, numRuns: 60 });
});

test('every offer is allowed, and at most five distinct ones are made', async () => {
  const phrases = fc.constantFrom('asap', 'tomorrow', 'next week', 'Monday at 10', 'weekend afternoon', 'in 2 months');
  const holds = async (search, words) => {
    const { status, starts } = await offersFor(search, words);
    expect(new Set(starts).size).toBe(Math.min(starts.length, 5));
    expect(status === 'none').toBe(starts.length === 0);
    for (const start of starts) expect(isAllowed(search, start)).toBe(true);
  };
  await fc.assert(fc.asyncProperty(settings, phrases, holds), { seed: 4, numRuns: 150 });
});

test.each([
  [{ crews: [{ name: 'A', services: ['Mow'] }] }, '\\"Mow\\" is not a service'],
  [{ crews: [{ name: 'A' }, { name: 'a' }] }, 'a name of its own'],
  [{ services: [{ name: 'Job', duration: '0m' }] }, 'from 5m to 24h'],
  [{ notice: '3d', horizon: '2d' }, 'shorter than the horizon'],
])('rules that cannot work are refused: %j', (reception, fix) => expect(() => searchOf(reception)).toThrow(fix));
