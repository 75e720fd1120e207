import { afterAll, expect, test } from 'vitest';
import { launchBrowser } from '#eval/testing/browser.ts';
import { expectAccessible, misses, sees, UNHURRIED, visitorsOf } from '#eval/testing/console-pages.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';

const twilio = await new FakeTwilio().start();
const site = () => sampleSite('greenscape', { twilio: twilio.settings() });
const [world, browser] = await Promise.all([
  worldForFile({
    pace: UNHURRIED,
    sites: { full: site(), green: site(), both: sampleSite('greenscape', { door: { callers: 'any' } }) },
  }),
  launchBrowser(),
]);
twilio.now = world.clock.now;
afterAll(() => Promise.all([browser.close(), twilio.stop()]));
const { signIn } = visitorsOf(world, browser);

const ring = (id, from) => world.call(id, 'reception', { from });
const textFrom = (id, from, body) => twilio.reply(`${world.url}/twilio/${id}`, from, body);

test('the Inbox shows every kind, and an owner answers a text and accepts a request', async () => {
  const greg = await world.api('POST', 'full/customers', { name: 'Greg Hall', phone: '+17275550141' });
  const callback = { reason: 'A broken gate', name: 'Cal Back', phone_number: '813 555 0150 ext 987', urgent: true };
  await ring('full', '+17275550140').tool('request_callback', callback);
  await ring('full', '+17275550141').tool('update_client', { email: 'greg@example.org' });
  await ring('full', '+17275550143').tool('take_message', { message: 'Ten minutes late', name: 'Lee Park' });
  const lead = ring('full', '+17275550144');
  await lead.tool('check_availability', { when: 'tomorrow', service: 'Design call' });
  await lead.end({ analysis: { summary: 'Wanted a design call, and no time suited.' } });
  await textFrom('full', '+17275550145', 'Can you come at 3?');

  const page = await signIn('full/inbox');
  for (const words of ['Urgent A broken gate', 'greg@example.org', 'Ten minutes late', 'no time suited', 'at 3?']) {
    await sees(page, words);
  }
  expect(await page.getByRole('link', { name: 'Ring back: Cal Back' }).getAttribute('href')).toBe(
    'tel:+18135550150,987',
  );
  await expectAccessible(page);

  await page.press('Answer: (727) 555-0145');
  await page.enter('Your answer', 'Yes, see you at 3.');
  await expectAccessible(page);
  await page.press('Send');
  await sees(page, 'Ten minutes late');
  await misses(page, 'Can you come');
  await expect
    .poll(async () => (await world.api('GET', 'full/texts?phone=7275550145')).items)
    .toMatchObject([{ body: 'Yes, see you at 3.', status: 'sent' }]);

  await page.press('Accept: Greg Hall');
  await expectAccessible(page);
  await page.press('Accept');
  await expect.poll(async () => (await world.api('GET', `full/customers/${greg.id}`)).email).toBe('greg@example.org');

  await page.getByLabel('Kind').selectOption('lead');
  await misses(page, 'A broken gate');
  await sees(page, 'no time suited');
  await page.visit('full/inbox?status=done');
  await sees(page, 'Accepted');
  await expectAccessible(page);
});

test("a note survives a colleague's closing, a mistake is undone, and the old address still works", async () => {
  await ring('green', '+17275550150').tool('request_callback', { reason: 'A refund', name: 'Pat Kim' });
  const [sam, alex] = [await signIn('green/callbacks'), await signIn('green/inbox', { name: 'Alex' })];
  for (const [page, note] of [
    [sam, 'Left a voicemail'],
    [alex, 'Refunded'],
  ]) {
    await page.press('Mark done: Pat Kim');
    await page.enter('Note', note);
  }
  await alex.press('Mark done');
  await sam.getByText('Nobody is waiting').waitFor({ state: 'attached' });
  await sam.press('Mark done');
  await sam.getByRole('button', { name: 'Undo' }).click();
  await sees(sam, 'Refunded Left a voicemail');

  await sam.press('Mark done: Pat Kim');
  await sam.press('Mark done');
  await sees(sam, 'Nobody is waiting');
  await sam.visit('green/callbacks?status=closed');
  await sam.press('Reopen: Pat Kim');
  await sees(sam, 'Nothing is done yet');
});

test('a viewer can ring back and change nothing, and a failing server loses no note', async () => {
  await ring('green', '+17275550151').tool('take_message', { message: 'The dog is out', name: 'Jo Reed' });
  const viewer = await signIn('green/inbox?status=x&kind=constructor', { name: 'Val', role: 'viewer' });
  await sees(viewer, 'Ring back');
  await misses(viewer, 'Mark done');

  const page = await signIn('green/inbox');
  await page.route('**/inbox/*/done', (route) => route.abort(), { times: 1 });
  await page.press('Mark done: Jo Reed');
  await page.enter('Note', 'Told the crew');
  await page.press('Mark done');
  await page.locator('dialog [role=alert]').waitFor();
  await page.press('Mark done');
  await expect
    .poll(async () => (await world.api('GET', 'green/inbox?status=done&kind=message')).items)
    .toMatchObject([{ note: 'Told the crew' }]);
});

test("Today's booking rate names the calls that it is a share of, and a lost lead is called one", async () => {
  const [booking, lead] = [ring('both', '+17275550152'), ring('both', '+17275550153')];
  const offer = (call) => call.tool('check_availability', { when: 'tomorrow', service: 'Design call' });
  await booking.tool('book_event', { slot_id: (await offer(booking)).slots[0].slot_id, name: 'Omar Diaz' });
  await offer(lead);
  await Promise.all([booking, lead, world.call('both', 'door')].map((call) => call.end()));
  const page = await signIn('both/today');
  await expect.poll(page.words).toMatch(/Calls 3 .*Booked by phone 1 50% of 2 reception calls/);
  await sees(page, '555-0153 Lead');
});

test('a reply that Foyer did not take for a refusal has a button that stops texts', async () => {
  const phone = '+17275550149';
  await world.api('PUT', 'green/text-consent', { phone, text_ok: true });
  await textFrom('green', phone, 'enough already');
  const page = await signIn('green/inbox');
  await page.press('Stop texts: (727) 555-0149');
  await sees(page, 'They will get no more texts.');
  expect(await world.rows('select text_ok from outreach.consents where phone = $1', [phone])).toEqual([
    { text_ok: false },
  ]);
  await expect.poll(async () => (await world.api('GET', 'green/inbox?kind=text')).items).toEqual([]);
});
