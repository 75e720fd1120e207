import { expect, test } from 'vitest';
import { score, tally } from './score.ts';

// The held-out sets are left to report.ts: a test on them would have every change tuned to them.
test('on the tuning set, nine answers in ten are in the top three, and nine off-topic questions in ten find nothing', () => {
  const outcomes = score({ set: 'tuning' });
  for (const kind of ['answered', 'off topic']) {
    const { right, asked } = tally(outcomes, kind);
    expect(right / asked, kind).toBeGreaterThanOrEqual(0.9);
  }
});
