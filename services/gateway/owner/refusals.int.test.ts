import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { APIS } from '#libs/contracts/registry.ts';

const world = await worldForFile({ sites: { both: sampleSite('greenscape', { door: { callers: 'any' } }) } });

async function refusal(method, path, body?) {
  const response = await world.request(method, `both/${path}`, body);
  return { status: response.status, ...(await response.json().catch(() => ({}))) };
}

test.each([
  ['POST', 'customers', { name: '   ' }, 'name: Fill this in.'],
  ['POST', 'questions', { question: 'x'.repeat(501) }, 'question: Give at most 500 characters.\nanswer: Fill this in.'],
  ['GET', 'questions?status=lost', undefined, 'status: Choose one of: open, answered, dismissed.'],
  ['GET', 'calls?limit=many', undefined, 'limit: Give a number.'],
  ['GET', 'calls?from=tuesday', undefined, 'from: Write a day such as 2027-01-31.'],
  ['GET', 'calls/%zz', undefined, 'That address cannot be read. Check how it is written.'],
])('%s %s is refused in plain words', async (method, path, body, message) => {
  expect(await refusal(method, path, body)).toMatchObject({ status: 400, error: 'invalid', message });
});

test("no route answers a bad value in any field with a validator's words, or with a fault", async () => {
  const raw = [];
  let refused = 0;
  for (const { method, path, request } of APIS.filter(({ upload }) => !upload)) {
    const address = path.replace(/:\w+/g, 'nonsense');
    const hasBody = method !== 'GET' && method !== 'DELETE';
    for (const value of hasBody ? ['  ', 'nonsense', -1.5, [null]] : ['  ', 'nonsense']) {
      const fields = Object.fromEntries(Object.keys(request.shape ?? {}).map((name) => [name, value]));
      const { status, message = '' } = await (hasBody
        ? refusal(method, address, fields)
        : refusal(method, `${address}?${new URLSearchParams(fields)}`));
      if (status === 400) refused++;
      if (status >= 500 || /✖|→|Invalid|Too (small|big)|expected|received|undefined/.test(message))
        raw.push(`${method} ${path} ${status} ${message}`);
    }
  }
  expect(raw).toEqual([]);
  expect(refused).toBeGreaterThan(100);
});
