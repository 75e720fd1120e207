import { expect, test } from 'vitest';
import { score } from './score.ts';

function share(outcomes, answerable) {
  const asked = outcomes.filter((outcome) => outcome.answerable === answerable);
  return asked.filter(({ right }) => right).length / asked.length;
}

test('on the tuning set, nine answers in ten are in the top three, and off-topic questions mostly find nothing', () => {
  const outcomes = score('tuning');
  expect(outcomes.length).toBeGreaterThan(200);
  expect(share(outcomes, true)).toBeGreaterThanOrEqual(0.9);
  expect(share(outcomes, false)).toBeGreaterThanOrEqual(0.85);
});
