import { setImmediate } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';

// A copy of its own, as other files share the module and read the real clock.
const { comingFirst, giveWay } = await import('./give-way.ts?alone');

beforeAll(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterAll(() => void vi.useRealTimers());

function liveRequest() {
  vi.advanceTimersByTime(1000);
  let answer;
  comingFirst(
    new Promise((resolve) => {
      answer = resolve;
    }),
  );
  return answer;
}

async function hasEnded(work) {
  let ended = false;
  work.then(() => {
    ended = true;
  });
  for (let turn = 0; turn < 5; turn++) await setImmediate();
  return ended;
}

test('other work waits until a live request is answered, and then has a slice to itself', async () => {
  const answer = liveRequest();
  const waiting = giveWay();
  expect(await hasEnded(waiting)).toBe(false);
  answer();
  expect(await hasEnded(waiting)).toBe(true);
  expect(giveWay()).toBeUndefined();
});

test('a busy line only slows other work, and a request that waits for a person does not even do that', async () => {
  const answer = liveRequest();
  const waiting = giveWay();
  expect(await hasEnded(waiting)).toBe(false);
  vi.advanceTimersByTime(1000);
  expect(await hasEnded(waiting)).toBe(true);
  vi.advanceTimersByTime(1000);
  expect(await hasEnded(giveWay())).toBe(true);
  answer();
});

test('a crowd that was waiting does not all run in one turn', async () => {
  vi.advanceTimersByTime(1000);
  const order = [];
  async function work() {
    await giveWay();
    vi.advanceTimersByTime(10);
    order.push('work');
    void setImmediate().then(() => order.push('turn'));
  }
  await Promise.all([work(), work()]);
  expect(order).toEqual(['work', 'turn', 'work']);
});
