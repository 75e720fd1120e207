import { afterAll, expect, test } from 'vitest';
import { Doorstep } from '#eval/door/doorstep.ts';
import { scratchMail } from '#eval/testing/mail-server.ts';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { SetupError } from '#libs/config/setup-error.ts';

const mail = await scratchMail().catch((error) => {
  if (!(error instanceof SetupError)) throw error;
  console.warn(`The email test is skipped. ${error.message}`);
});
afterAll(() => mail?.stop());
const email = mail && { smtp_url: `smtp://desk:p%40ss@127.0.0.1:${mail.port}`, from: 'door@example.com' };
const world = await worldForFile({
  sites: { green: sampleSite('greenscape'), office: sampleSite('office', { timezone: 'Asia/Tokyo', email }) },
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

test.runIf(mail)('door pin --send emails the PIN, which no fact or log keeps', async () => {
  const sent = await foyer('door', 'pin', 'Cleaner', '--value', '738204', '--send', 'Cleaner@example.com');
  expect(sent).toMatchObject({ status: 0, stdout: expect.stringContaining('Sent to cleaner@example.com') });
  expect(await mail.mailTo('cleaner@example.com')).toMatchObject([
    { text: expect.stringMatching(/PIN is 738204.* from /s) },
  ]);
  expect(JSON.stringify([world.events, world.logLines])).not.toMatch(/\b738204\b/);
});

test('door unlock lifts a lockout', async () => {
  const door = new Doorstep(world, 'office');
  const { value } = await door.pass('pin');
  for (let call = 0; call < 7; call++) await door.hears('111111, 222222, 333333');
  expect(await door.hears(value)).toBe('unverified');
  expect(await foyer('door', 'unlock')).toMatchObject({ status: 0 });
  expect(await door.hears(value)).toBe('granted');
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
