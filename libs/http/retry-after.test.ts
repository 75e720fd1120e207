import { expect, test } from 'vitest';
import { retryAfterMs } from './retry-after.ts';

test('a wait is read from seconds or from a date', () => {
  expect([retryAfterMs('120'), retryAfterMs(0.25)]).toEqual([120_000, 250]);
  expect(retryAfterMs(new Date(Date.now() + 3_600_000).toUTCString())).toBeGreaterThan(3_000_000);
});

test.each([null, '', '0', '-5', 'soon', 'Fri, 01 Jan 1999 00:00:00 GMT'])('%j asks for no wait', (value) => {
  expect(retryAfterMs(value)).toBeUndefined();
});
