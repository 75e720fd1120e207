import { expect, test } from 'vitest';
import { together } from './together.ts';

const host = { context: (id, timeoutMs) => ({ site: { id }, deadline: Date.now() + timeoutMs }) };

async function doubleAll(items) {
  const batches = [];
  async function double({ site }, numbers) {
    batches.push([site.id, numbers]);
    if (numbers.includes(0)) throw new Error('Bad row');
    return numbers.map((number) => 2 * number);
  }
  const running = items.map(([site, number]) => together(host, host.context(site, 60_000), double, number));
  const results = await Promise.all(running.map((each) => each.catch(({ message }) => message)));
  return { results, batches };
}

test("one moment's items share a batch for each site, and each gets its own result", async () => {
  expect(
    await doubleAll([
      ['a', 1],
      ['b', 2],
      ['a', 3],
      ['b', 4],
    ]),
  ).toEqual({
    results: [2, 4, 6, 8],
    batches: [
      ['a', [1, 3]],
      ['b', [2, 4]],
    ],
  });
});

test('a bad item fails alone', async () => {
  expect(
    (
      await doubleAll([
        ['a', 1],
        ['a', 0],
        ['a', 3],
      ])
    ).results,
  ).toEqual([2, 'Bad row', 6]);
});
