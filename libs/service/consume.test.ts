import { expect, test } from 'vitest';
import { attemptsOf } from './consume.ts';

const delays = [1000, 2000, 4000];

test('each failure that waited its turn counts, up to the one that parks', () => {
  const ages = [0, 1000, 3000, 7000];
  expect(ages.map((age, at) => attemptsOf(at + 1, age, delays))).toEqual([1, 2, 3, 4]);
});

test('a fact that was put off many times in a moment keeps its retries', () => {
  expect(attemptsOf(500, 1500, delays)).toBe(2);
});

test('a fact that waited through an outage keeps its retries', () => {
  expect(attemptsOf(1, 86_400_000, delays)).toBe(1);
});
