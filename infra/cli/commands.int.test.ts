import { expect, test } from 'vitest';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const world = await worldForFile({
  sites: { green: sampleSite('greenscape'), office: sampleSite('office', { timezone: 'Asia/Tokyo' }) },
});
const foyer = (...args) => runFoyer(args, { world });

test('a list that is cut short says how to go on', async () => {
  for (const name of ['Ann Lee', 'Bob Ray']) await world.api('POST', 'green/customers', { name });
  const first = await foyer('customers', 'list', '--limit', '1');
  const [, next] = /Add --after '(.+)'/.exec(first.stderr);
  const second = await foyer('customers', 'list', '--limit', '1', '--after', next);
  expect(first.stdout).toContain('Bob Ray');
  expect(second).toMatchObject({ stdout: expect.stringContaining('Ann Lee'), stderr: '' });
});

test("a table shows times on the site's clock", async () => {
  await world.api('POST', 'office/passes', { kind: 'name', value: 'Maya Chen', from: '2040-03-05T09:00:00Z' });
  expect((await foyer('door', 'passes')).stdout).toMatch(/Maya Chen .* 2040-03-05 18:00/);
});

test.each([
  [[], 'Name a site with --site: green, office.\n'],
  [['--site', 'gren'], 'There is no site named gren. Name a site with --site: green, office.\n'],
])('a command that cannot tell the site from %j names those that fit', async (flags, stderr) => {
  expect(await foyer('calls', 'list', ...flags)).toMatchObject({ status: 1, stderr });
});
