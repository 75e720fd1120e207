import { expect, test } from 'vitest';
import { MODEL_NAMES, measureUtterances, readRows } from './utterances.ts';

test("with a model's names, introductions open and mentions do not", () => {
  const names = new Map(readRows(MODEL_NAMES).map(([utterance, name]) => [utterance, name || undefined]));
  expect(names.size).toBe(200);
  const { atFirst, bySecond, mentions } = measureUtterances(({ utterance }) => names.get(utterance));
  expect(atFirst).toBeGreaterThanOrEqual(80);
  expect(bySecond).toBeGreaterThanOrEqual(98);
  expect(mentions).toEqual([]);
});

test('with a model that never gives a name, no mention opens, and a second try lets nearly everyone in', () => {
  const { bySecond, mentions } = measureUtterances(() => undefined);
  expect(bySecond).toBeGreaterThanOrEqual(98);
  expect(mentions).toEqual([]);
});
