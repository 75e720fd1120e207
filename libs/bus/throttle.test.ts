import { expect, test } from 'vitest';
import { Throttle } from './throttle.ts';

function throttle(restMs) {
  const sent = [];
  return { sent, sender: new Throttle(restMs, (key, items) => sent.push(`${key}:${items}`)) };
}

test("a key's first item goes at once, and those that follow go together after the rest", async () => {
  const { sent, sender } = throttle(1);
  for (const [key, item] of ['a1', 'a2', 'b3', 'a4']) sender.add(key, item);
  expect(sent).toEqual(['a:1', 'b:3']);
  await expect.poll(() => sent).toEqual(['a:1', 'b:3', 'a:2,4']);
});

test('a flush sends what is waiting, once', () => {
  const { sent, sender } = throttle(1);
  for (const item of '123') sender.add('a', item);
  sender.flush();
  sender.flush();
  expect(sent).toEqual(['a:1', 'a:2,3']);
});
