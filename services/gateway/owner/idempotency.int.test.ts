import { expect, test } from 'vitest';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const world = await worldForFile({ sites: { green: sampleSite('greenscape'), other: sampleSite('greenscape') } });
await world.addReplica(['identity']);

async function post(path, key, body) {
  const headers = { authorization: `Bearer ${world.adminToken}`, 'content-type': 'application/json' };
  const response = await fetch(`${world.url}/api/sites/${path}`, {
    method: 'POST',
    headers: { ...headers, 'idempotency-key': key },
    body: JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
}

const named = async (name, site = 'green') => (await world.api('GET', `${site}/customers?q=${name}`)).items;

test('a POST sent many times at once, to two replicas, is done once and answered alike', async () => {
  const replies = await Promise.all(
    Array.from({ length: 8 }, () => post('green/customers', 'a', { name: 'Ada Voss' })),
  );
  expect(replies).toEqual(Array(8).fill({ status: 200, body: replies[0].body }));
  expect(await named('Voss')).toMatchObject([{ id: replies[0].body.id }]);
});

test('a key belongs to one site and one request', async () => {
  await post('green/customers', 'b', { name: 'Bo Lund' });
  expect((await post('green/customers', 'b', { name: 'Cy Lund' })).status).toBe(409);
  await post('other/customers', 'b', { name: 'Bo Lund' });
  await post('green/customers', 'c', { name: 'Bo Lund' });
  expect([await named('Lund'), await named('Lund', 'other')].map(({ length }) => length)).toEqual([2, 1]);
});

test('a refused request frees its key', async () => {
  expect((await post('green/customers', 'd', { name: 'Di Roe', phones: ['12'] })).status).toBe(400);
  expect((await post('green/customers', 'd', { name: 'Di Roe' })).status).toBe(200);
});

test('an erasure takes the stored reply', async () => {
  const { body } = await post('green/customers', 'e', { name: 'Eve Zqxmark' });
  await world.api('POST', `green/customers/${body.id}/erase`);
  await expect.poll(() => world.rows("select from identity.keyed_requests where reply::text like '%Zqx%'")).toEqual([]);
});
