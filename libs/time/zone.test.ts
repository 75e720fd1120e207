import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { atLocal, isoWithOffset, localTime } from './zone.ts';

test('nine on the Monday after the clocks go back in New York is 14:00 UTC', () => {
  expect(atLocal('2026-11-02', 9 * 60, 'America/New_York').toISOString()).toBe('2026-11-02T14:00:00.000Z');
});

test('cached offsets agree with Temporal, also around a clock change', () => {
  const zone = fc.constantFrom('America/New_York', 'Europe/Amsterdam', 'Australia/Lord_Howe', 'Asia/Kathmandu');
  const near = fc.constantFrom('2027-03-14', '2027-03-28', '2027-04-04', '2027-10-03', '2027-10-31', '2027-11-07');
  fc.assert(
    fc.property(zone, near, fc.integer({ min: -200, max: 200 }), (zone, day, quarters) => {
      const moment = new Date(Date.parse(day) + quarters * 900_000);
      const exact = Temporal.Instant.fromEpochMilliseconds(moment.getTime()).toZonedDateTimeISO(zone);
      const local = localTime(moment, zone);
      expect(isoWithOffset(moment, zone)).toBe(exact.toString({ timeZoneName: 'never' }));
      expect(local.weekday).toBe(exact.dayOfWeek - 1);
      const first = exact.toPlainDateTime().toZonedDateTime(zone);
      expect(atLocal(local.day, local.minute, zone).getTime()).toBe(first.epochMilliseconds);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
