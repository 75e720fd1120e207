import { expect, test } from 'vitest';
import { hasGrown, lateMeans } from './growth.ts';

test('steady growth is told from a plateau', () => {
  const samples = Array.from({ length: 80 }, (_, day) => ({
    leak: 50 * day,
    pruned: 50 * Math.min(day, 14) + (day % 7),
  }));
  expect(lateMeans(samples).filter(hasGrown)).toMatchObject([{ name: 'leak' }]);
});
