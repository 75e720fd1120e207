// Random businesses on the real database, against the manual's rules written out again without the code under test.
import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const HORIZON_DAYS = 9;
// Clocks change in America on the 14th, in Europe on the 28th, and on Lord Howe Island on 4 April.
const NOW = Date.parse('2027-03-09T15:07Z');
const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
const REPEATS = { weekly: 1, every_2_weeks: 2, every_3_weeks: 3, every_4_weeks: 4, monthly: 0 };

/** For each weekday nothing, or one shift in minutes. Few and short, so that the diary fills. */
const week = fc
  .tuple(
    fc.constantFrom([480, 720], [570, 780], [1320, 1560]),
    fc.subarray([0, 1, 2, 3, 4, 5, 6], { minLength: 1, maxLength: 3 }),
  )
  .map(([shift, days]) => WEEKDAYS.map((_, day) => (days.includes(day) ? shift : undefined)));

const businesses = fc.sample(
  fc.record({
    zone: fc.constantFrom('America/New_York', 'Europe/Amsterdam', 'Australia/Lord_Howe', 'Asia/Kathmandu'),
    hours: week,
    crews: fc.array(fc.option(week, { freq: 2, nil: undefined }), { minLength: 1, maxLength: 3 }),
    notice: fc.constantFrom(0, 60, 1560),
    duration: fc.constantFrom(60, 90, 120),
    buffer: fc.constantFrom(0, 30),
    step: fc.constantFrom(30, 60, 120),
    window: fc.constantFrom(undefined, undefined, 120),
    closed: fc.subarray(['2027-03-11', '2027-03-15', '2027-03-23', '2027-03-30', '2027-04-06']),
    timeOff: fc.array(fc.tuple(fc.nat(3), fc.nat(24 * 30), fc.integer({ min: 1, max: 40 })), { maxLength: 4 }),
    wishes: fc.array(fc.constantFrom(undefined, undefined, ...Object.keys(REPEATS)), { minLength: 12, maxLength: 12 }),
  }),
  { seed: 18, numRuns: 12 },
);

const clock = (minute) => new Date(minute * MINUTE).toISOString().slice(11, 16);
const written = (hours) =>
  Object.fromEntries(hours.flatMap((shift, day) => (shift ? [[WEEKDAYS[day], shift.map(clock).join('-')]] : [])));

function siteOf({ zone, hours, crews, notice, duration, buffer, step, window, closed }) {
  const lengths = {
    duration: `${duration}m`,
    buffer: `${buffer}m`,
    step: `${step}m`,
    arrival_window: window && `${window}m`,
  };
  const reception = {
    hours: written(hours),
    crews: crews.map((own, at) => ({ name: `C${at}`, hours: own && written(own) })),
    services: [{ name: 'Job', repeats: Object.keys(REPEATS), ...lengths }],
    ceilings: { bookings_a_call: 99, bookings_a_day: 99 },
    ...{ notice: `${notice}m`, horizon: `${HORIZON_DAYS}d`, closed },
  };
  return sampleSite('greenscape', JSON.parse(JSON.stringify({ timezone: zone, reception })));
}

const world = await worldForFile({
  sites: Object.fromEntries(businesses.map((business, at) => [`site${at}`, siteOf(business)])),
  only: ['gateway', 'identity', 'calendar'],
});
world.clock.set(new Date(NOW));

/** The first so many visits from a start, one by one on the wall calendar. */
function visitsFrom(start, repeat, count) {
  const days = [start.toPlainDateTime()];
  const nth = Math.ceil(start.day / 7);
  for (let day = days[0], weeks = 1; repeat && days.length < count; weeks++) {
    day = day.add({ weeks: 1 });
    const isNth = nth === 5 ? day.day + 7 > day.daysInMonth : Math.ceil(day.day / 7) === nth;
    if (REPEATS[repeat] ? weeks % REPEATS[repeat] === 0 : isNth) days.push(day);
  }
  return days;
}

/** The earliest start, found by trying each shift of each crew. `held` has what each crew is booked for. */
function earliestFree(business, held, timeOff, repeat) {
  const { zone, duration, buffer, step, closed } = business;
  const length = (duration + buffer) * MINUTE;
  const moment = (wall) => wall.toZonedDateTime(zone).epochMilliseconds;
  const today = Temporal.Instant.fromEpochMilliseconds(NOW).toZonedDateTimeISO(zone).toPlainDate();
  const candidates = business.crews.flatMap((own, crew) =>
    Array.from({ length: HORIZON_DAYS + 2 }, (_, days) => today.add({ days: days - 1 })).flatMap((day) => {
      const [opens, closes] = (own ?? business.hours)[day.dayOfWeek - 1] ?? [0, 0];
      const at = (minutes) => day.toPlainDateTime().add({ minutes }).toZonedDateTime(zone);
      return Array.from({ length: Math.ceil((closes - opens) / step) }, (_, steps) => opens + steps * step)
        .map((minute) => ({ crew: `C${crew}`, start: at(minute), isNight: minute >= 1440 }))
        .filter(({ start }) => start.epochMilliseconds + duration * MINUTE <= at(closes).epochMilliseconds);
    }),
  );
  const isFree = ({ crew, start, isNight }) => {
    const ahead = start.epochMilliseconds - NOW;
    if (ahead < business.notice * MINUTE || ahead > HORIZON_DAYS * DAY) return false;
    const meets = (at) => (other) => (other.crew ?? crew) === crew && other.start < at + length && at < other.end;
    const judged = visitsFrom(start, repeat, 6);
    const isOff = (wall) =>
      closed.includes(
        wall
          .subtract({ days: Number(isNight) })
          .toPlainDate()
          .toString(),
      ) || timeOff.some(meets(moment(wall)));
    if (isOff(judged[0]) || judged.filter(isOff).length > 2) return false;
    if (judged.some((wall) => held.booked.some(meets(moment(wall))))) return false;
    return !repeat || !visitsFrom(start, repeat, 30).some((wall) => held.standing.some(meets(+new Date(`${wall}Z`))));
  };
  return candidates.sort((a, b) => a.start.epochMilliseconds - b.start.epochMilliseconds).find(isFree)?.start
    .epochMilliseconds;
}

const outcomes = { single: 0, series: 0, none: 0 };

test.each(businesses.map((business, at) => [at, business]))(
  'at random site %i the earliest time is offered, can be booked, and doubles no crew',
  async (at, business) => {
    const site = `site${at}`;
    const length = (business.duration + business.buffer) * MINUTE;
    const timeOff = business.timeOff.map(([crew, from, hours]) => ({
      crew: crew < business.crews.length ? `C${crew}` : undefined,
      start: NOW + from * 60 * MINUTE,
      end: NOW + (from + hours) * 60 * MINUTE,
    }));
    for (const { crew, start, end } of timeOff) {
      await world.api('POST', `${site}/time-off`, { crew, start_time: new Date(start), end_time: new Date(end) });
    }
    // A series' claim on the years to come is kept on the wall clock.
    const held = { booked: [], standing: [] };
    for (const [turn, repeat] of business.wishes.entries()) {
      const call = world.call(site, 'reception', { from: `+172720001${10 + turn}` });
      const earliest = earliestFree(business, held, timeOff, repeat);
      const { status, slots } = await call.tool('check_availability', { when: 'soonest', repeat });
      expect(status).toBe(earliest ? 'available' : 'none');
      outcomes[earliest ? (repeat ? 'series' : 'single') : 'none']++;
      if (!earliest) continue;
      const [from, until] = [Date.parse(slots[0].start_time), Date.parse(slots[0].end_time)];
      expect(business.window ? from <= earliest && earliest < until : from === earliest).toBe(true);

      const slot = slots[turn % 3] ?? slots[0];
      const booked = await call.tool('book_event', { slot_id: slot.slot_id, name: 'Ada Lovelace' });
      expect(booked).toMatchObject({ status: 'booked', start_time: slot.start_time });
      const { items } = await world.api('GET', `${site}/appointments?status=booked&limit=1000`);
      held.booked = items.map(({ crew, start_time }) => ({
        crew,
        start: Date.parse(start_time),
        end: Date.parse(start_time) + length,
      }));
      const { crew, start_time } = items.find(({ id }) => id === booked.appointment_id);
      const first = Temporal.Instant.from(start_time).toZonedDateTimeISO(business.zone);
      for (const wall of repeat ? visitsFrom(first, repeat, 30 * (4 / (REPEATS[repeat] || 4)) + 15) : []) {
        held.standing.push({ crew, start: +new Date(`${wall}Z`), end: +new Date(`${wall}Z`) + length });
      }
    }
    const doubled = held.booked.filter((a) =>
      held.booked.some((b) => a !== b && a.crew === b.crew && a.start < b.end && b.start < a.end),
    );
    expect(doubled).toEqual([]);
  },
);

test('the random sites met single visits, series and full diaries', () => {
  expect(Math.min(...Object.values(outcomes))).toBeGreaterThan(5);
});
