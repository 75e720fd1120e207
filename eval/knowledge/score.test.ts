import { expect, test } from 'vitest';
import { score, tally } from './score.ts';

test.each([
  ['tuning', 1500],
  ['held-out', 200],
])(
  'on the %s set, nine answers in ten are in the top three, and off-topic questions mostly find nothing',
  (set, size) => {
    const outcomes = score({ set });
    const [answered, offTopic] = [tally(outcomes, 'answered'), tally(outcomes, 'off topic')];
    expect(answered.asked).toBeGreaterThan(size);
    expect(answered.right / answered.asked).toBeGreaterThanOrEqual(0.9);
    expect(offTopic.right / offTopic.asked).toBeGreaterThanOrEqual(0.85);
  },
);
