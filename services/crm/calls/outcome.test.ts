import { expect, test } from 'vitest';
import { calendarOutcomes } from './outcome.ts';

test.each([
  ['', undefined],
  ['a booked, a rescheduled', 'booked'],
  ['a booked, a cancelled', 'cancelled'],
  ['a booked, a cancelled, b booked', 'booked'],
  ['a cancelled, b rescheduled', 'rescheduled'],
  ['a rescheduled, a cancelled', 'cancelled'],
])('after %j the outcome is %s', (story, outcome) => {
  const changes = [...story.matchAll(/(\w) (\w+)/g)].map(([, appointment_id, change]) => ({ appointment_id, change }));
  expect(calendarOutcomes(changes)[0]).toBe(outcome);
});
