import { afterAll, afterEach, expect, test } from 'vitest';
import { Doorstep, openings } from '#eval/door/doorstep.ts';
import { FakeRelay } from '#eval/fakes/relay.ts';
import { launchBrowser } from '#eval/testing/browser.ts';
import { expectAccessible, misses, PHONE, sees, UNHURRIED, visitorsOf } from '#eval/testing/console-pages.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const relay = await new FakeRelay().start();
const site = (door) => sampleSite('office', { door });
const sites = {
  office: site({ hours: { 'mon-fri': '08:00-18:00' }, misses_per_hour: 2 }),
  twilio: site({ opener: 'twilio' }),
  'sip-info': site({ opener: 'sip-info', tone_ms: 100 }),
  handoff: site({ opener: 'handoff' }),
  http: site({ opener: 'http', relay: { url: `${relay.url}/relay/0?turn=on&timer=3`, method: 'GET' } }),
};
// The clock starts on Monday 11 January 2027, at 9:00 in New York.
const [world, browser] = await Promise.all([worldForFile({ pace: UNHURRIED, sites }), launchBrowser()]);
afterAll(() => Promise.all([browser.close(), relay.stop()]));
afterEach(() => {
  world.vapi.heal();
  relay.heal();
});

const { signIn } = visitorsOf(world, browser);
const office = new Doorstep(world, 'office');

test.each([
  ['twilio', { status: 400 }],
  ['sip-info', { status: 500 }],
  ['handoff', { drop: true }],
  ['http', { status: 503 }],
])('the approver and the log learn whether the %s opener was accepted', async (opener, fault) => {
  const door = new Doorstep(world, opener);
  const page = await signIn(`${opener}/door`);
  const [lucky, unlucky] = [await door.ring(), await door.ring()];
  if (opener === 'http') relay.fail({ ...fault, times: 1 });
  else world.vapi.fail({ match: new RegExp(unlucky.id), times: 1, ...fault });

  const first = await door.ask(unlucky, { name: 'Una Lucky' });
  await page.press('Approve: Una Lucky');
  await sees(page, 'The door did not open. Let Una Lucky in by hand.');
  await sees(page, 'Una Lucky The door did not open By Sam');
  const second = await door.ask(lucky, { name: 'Lou Lucky' });
  await page.press('Approve: Lou Lucky');
  await sees(page, 'The door was released.');
  await sees(page, 'Lou Lucky Let in By Sam');
  expect([(await first.result).status, (await second.result).status]).toEqual(['transfer', 'granted']);
  expect([await door.entry(unlucky), await door.entry(lucky)]).toMatchObject([
    { opener, opened: false },
    { opener, opened: true },
  ]);
});

test('a waiting visitor is in view on a scrolled phone, on another page and over a dialog', async () => {
  for (let calls = 0; calls < 15; calls++) await office.ring();
  const page = await signIn('office/door');
  await page.setViewportSize(PHONE);
  await sees(page, 'At the door');
  // The page is long only once its log has come.
  await expect
    .poll(() => page.evaluate('scrollTo(0, document.body.scrollHeight), scrollY'))
    .toBeGreaterThan(PHONE.height);
  const call = await office.ring();
  const { result } = await office.ask(call, { name: 'Rex Trouble', reason: 'A parcel', host: 'Bob' });
  const box = await page.getByRole('button', { name: 'Approve: Rex Trouble' }).boundingBox();
  expect(await page.evaluate('scrollY')).toBeGreaterThan(PHONE.height);
  expect(box.y > 0 && box.y + box.height < PHONE.height).toBe(true);
  await expectAccessible(page);
  await page.visit('office/calls');
  await sees(page, 'Waiting at the door');

  await page.visit('office/door');
  await page.press('Block a name');
  await office.api('POST', 'door-blocks', { name: 'Rex Trouble' });
  await page.press('Approve: Rex Trouble');
  await sees(page, 'This name is on the block list');
  expect(openings(call)).toEqual([]);
  await expectAccessible(page);
  await page.press('Let in anyway: Rex Trouble');
  expect((await result).status).toBe('granted');
});

test('passes have times of day, say when they next work, and are revoked one at a time with an undo', async () => {
  const page = await signIn('office/door');
  await sees(page, 'Hours: Mon-Fri 08:00-18:00');
  async function add(fields, ticks = []) {
    await page.press('Add pass');
    for (const [label, value] of Object.entries(fields)) await page.enter(label, value);
    for (const label of ticks) await page.getByRole('checkbox', { name: label }).check();
    await page.press('Add pass');
  }
  await add({ 'full name': 'Ada Byron', 'First day': '2027-01-12', From: '13:00', Until: '17:00' });
  await sees(page, 'Ada Byron Name Next works: Tomorrow, 1:00 PM · Ends: Tomorrow, 5:00 PM');
  await add({ 'full name': 'Nick Night', From: '22:00', Until: '02:00' }, [/^Tue/, /^Thu/]);
  await sees(page, 'The door is not answered at those times');
  await expectAccessible(page);
  await page.getByRole('checkbox', { name: 'Also works outside' }).check();
  await page.press('Add pass');
  await sees(page, 'Tue, Thu 22:00-02:00 · Next works: Tomorrow, 10:00 PM · No end');
  await add({ 'full name': 'Dana Whitlock' });
  await sees(page, 'Dana Whitlock Name Works now Last day: Today · Lapses 30 minutes');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Revoke: Dana Whitlock' }).dblclick({ delay: 150 });
  await misses(page, 'Dana Whitlock Name');
  await page.press('Undo');
  await sees(page, 'Dana Whitlock Name');
  expect((await office.api('GET', 'passes?all=true')).items.filter(({ state }) => state === 'revoked')).toEqual([]);
});

test('the owner sees a lockout, and lifts it', async () => {
  const { value } = await office.pass('pin', undefined, { label: 'Cleaner' });
  for (const wrong of ['111222', '333444']) await office.hears(wrong);
  const page = await signIn('office/door');
  await sees(page, 'PINs open nothing');
  await expectAccessible(page);
  await page.press('Lift the lockout');
  await misses(page, 'PINs open nothing');
  expect(await office.hears(value)).toBe('granted');

  await page.press(`Send: ${value}`);
  await page.enter('Mobile number or email', 'cleaner@example.com');
  await page.press('Send');
  await sees(page, 'Email is not set up');
});
