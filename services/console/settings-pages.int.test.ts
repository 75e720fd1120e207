import { afterAll, expect, test } from 'vitest';
import { launchBrowser } from '#eval/testing/browser.ts';
import { expectAccessible, misses, PHONE, sees, visitorsOf } from '#eval/testing/console-pages.ts';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { SimulatedCall } from '#infra/simulator/call.ts';

const twilio = { account_sid: 'AC1', auth_token: 'x', from: '+17275550190', api_url: 'http://127.0.0.1:9' };
const green = (changes = {}) => sampleSite('greenscape', { twilio, ...changes });

// The clock starts on Monday 11 January 2027, at 9:00 in New York.
const [world, browser] = await Promise.all([
  worldForFile({ sites: { green: green(), shared: green(), office: sampleSite('office') } }),
  launchBrowser(),
]);
afterAll(() => browser.close());

const { device, signIn } = visitorsOf(world, browser);
const inForce = (site) => world.foyer.runtime.sites.require(site);
const field = (page, label) => page.locator('dialog').getByLabel(label, { exact: true });
const tick = (page, label) => page.locator('dialog').getByLabel(label).first().click();

async function save(page, button = 'Save') {
  await page.press(button);
  await page.locator('dialog').waitFor({ state: 'detached' });
}

async function mistakeBeside(page, label) {
  const control = page.locator('dialog').getByLabel(label).first();
  await expect.poll(() => control.getAttribute('aria-invalid')).toBe('true');
  return page.locator(`[id="${await control.getAttribute('aria-describedby')}"]`).innerText();
}

test('an owner with only an invitation and a phone sets up a salon, which then books as they said', async () => {
  const flags = ['--name', 'Shear Joy', '--trade', 'salon', '--timezone', 'America/New_York', '--number', '7275550199'];
  await runFoyer(['init', 'salon', '--sites', world.sitesDir, ...flags]);
  await expect.poll(() => world.foyer.runtime.sites.get('salon')).toBeDefined();
  const page = await signIn('salon/today', { name: 'Olga', sites: ['salon'] });
  await sees(page, 'Get ready for calls');
  await expectAccessible(page);
  await page.setViewportSize(PHONE);

  await page.getByRole('link', { name: 'Check your opening hours' }).click();
  await page.press('Edit: Opening hours');
  await field(page, 'Monday').click();
  await field(page, 'Tuesday from').fill('10:00');
  await field(page, 'Tuesday until').fill('13:00');
  await page.press('Add hours: Tuesday');
  await page.press('Save');
  await sees(page, 'Give Tuesday a start and a different end.');
  await field(page, 'Tuesday from, part 2').fill('14:00');
  await field(page, 'Tuesday until, part 2').fill('18:00');
  await expectAccessible(page);
  await page.setViewportSize(PHONE);
  await save(page);
  await page.press('Edit: Holidays');
  await page.enter('First day', '2027-01-13');
  await page.enter('Last day', '2027-01-14');
  await expectAccessible(page);
  await save(page);
  await sees(page, 'Closed Jan 13, 2027 – Jan 14, 2027');
  await sees(page, 'Tomorrow 10:00 AM');
  await expectAccessible(page);

  await page.visit('salon/settings/staff');
  await page.press('Edit: Crew 1');
  await page.enter('Name', 'Ana');
  await tick(page, 'Callers may ask for them');
  await save(page);
  await page.press('Add: a person or crew');
  await page.enter('Name', 'Ben');
  await tick(page, 'Callers may ask for them');
  await tick(page, 'Haircut');
  await tick(page, 'time off every week');
  await expectAccessible(page);
  await save(page);

  await page.visit('salon/settings/services');
  await page.press('Add: a service');
  await page.enter('Name', 'Beard trim');
  await page.press('Save');
  await sees(page, 'How long it takes minutes hours days Fill this in.');
  await field(page, 'How long it takes').fill('20');
  await page.enter('Price', '$18');
  await page.enter('Terms', 'We take cards only.');
  await tick(page, 'Ana');
  await tick(page, 'Ben');
  await page.getByText('More options').click();
  await expectAccessible(page);
  await save(page);
  await page.press('Edit: Late cancellations');
  await tick(page, 'Tell callers our terms');
  await field(page, 'It is late within').fill('1');
  await field(page, 'It is late within: unit').selectOption('days');
  await page.enter('What they are told', 'There is a $10 fee.');
  await save(page);
  await sees(page, 'Within 1 day: There is a $10 fee.');
  await expectAccessible(page);

  await page.visit('salon/settings/knowledge');
  await page.press('Edit: knowledge.md');
  await page.enter('Text', '## Parking\n\nPark behind the bakery.');
  await expectAccessible(page);
  await save(page);
  await page.enter('Ask as a caller would', 'parking');
  await sees(page, 'Park behind the bakery.');

  await page.visit('salon/settings/teams');
  await page.press('Edit: Phones');
  await page.enter('Office phone', '555');
  await page.press('Save');
  expect(await mistakeBeside(page, 'Office phone')).toBe('"555" is not a phone number. Write it with its area code.');
  await page.enter('Office phone', '(727) 555-0100');
  await save(page);

  await page.visit('salon/settings/greeting');
  await page.press('Edit: The assistant');
  await page.enter('Greeting', 'Shear Joy, hello! Calls are recorded.');
  await page.press('Save');
  expect(await mistakeBeside(page, 'Greeting')).toMatch(/must say that this is an AI/);
  await expectAccessible(page);
  await page.enter('Greeting', 'Shear Joy! I am an AI assistant, and calls are recorded.');
  await save(page);
  await sees(page, 'It says Shear Joy! I am an AI assistant');
  await page.getByText('Its instructions').click();
  await sees(page, 'Beard trim');
  await expectAccessible(page);

  await page.visit('salon/today');
  await page.press('Mark done: Choose where you hear of callbacks');
  await misses(page, 'Get ready for calls');

  const address = { url: `${world.url}/vapi/salon/reception`, secret: inForce('salon').reception.secret.reveal() };
  const call = new SimulatedCall({ ...address, vapi: world.vapi, now: world.clock.now }, { from: '+17275550142' });
  expect(JSON.stringify(await call.answer())).toContain('Shear Joy! I am an AI assistant');
  await call.tool('create_client', { full_name: 'Dana Reyes' });
  const offer = (when) => call.tool('check_availability', { service: 'Beard trim', when });
  for (const closed of ['today', 'Wednesday', 'tomorrow at 9 am', 'tomorrow at 12:20 pm', 'tomorrow at 1:20 pm']) {
    const result = await offer(closed);
    expect(result.status, closed).toBe('alternatives');
    if (closed === 'today') expect(JSON.stringify(result)).toContain('We take cards only.');
  }
  const { slots } = await offer('tomorrow at 2:20 pm');
  expect((await call.tool('book_event', { slot_id: slots[0].slot_id })).status).toBe('booked');
  expect((await world.api('GET', 'salon/appointments')).items).toMatchObject([
    {
      service: 'Beard trim',
      crew: 'Ben',
      start_time: '2027-01-12T14:20:00-05:00',
      end_time: '2027-01-12T14:40:00-05:00',
    },
  ]);
});

test('a change that would strand a booking shows it first, and can be undone', async () => {
  const { id } = await world.api('POST', 'green/customers', { name: 'Sally Saturday' });
  await world.api('POST', 'green/appointments', {
    customer_id: id,
    service: 'Design call',
    start_time: '2027-01-16T10:00:00',
  });
  const page = await signIn('green/settings/hours');
  await page.press('Edit: Opening hours');
  await field(page, 'Saturday').click();
  await page.press('Save');
  await sees(page, '1 booking would no longer fit. Sally Saturday');
  await expectAccessible(page);
  expect(inForce('green').reception.hours[5]).toHaveLength(1);
  await tick(page, 'Go ahead');
  await save(page);
  expect(inForce('green').reception.hours[5]).toEqual([]);

  await page.visit('green/settings/history');
  await sees(page, 'By Sam');
  await expectAccessible(page);
  await page.press('Undo: Opening hours');
  await save(page, 'Undo');
  await sees(page, 'Undone');
  expect(inForce('green').reception.hours[5]).toEqual([{ start: 540, end: 840 }]);
});

test("two owners keep each other's edits, and one is stopped from overwriting the other's", async () => {
  const [ann, bob] = await Promise.all(['Ann', 'Bob'].map((name) => signIn('shared/settings/services', { name })));
  const price = async (page, service, text) => {
    await page.press(`Edit: ${service}`);
    await page.enter('Price', text);
  };
  await Promise.all([price(ann, 'Design call', '$10'), price(bob, 'Lawn maintenance', '$20')]);
  await save(ann);
  await save(bob);
  await sees(ann, '$20');
  await Promise.all([price(ann, 'Design call', '$11'), price(bob, 'Design call', '$12')]);
  await save(ann);
  await bob.press('Save');
  await sees(bob, 'This has been changed since you opened it.');
  expect(inForce('shared').reception.services.map((service) => service.price)).toEqual(['$20', undefined, '$11']);

  const services = [{ name: 'Lawn maintenance', duration: '3h' }, ...green().reception.services.slice(1)];
  world.writeSite('shared', green({ reception: { services } }));
  await expect.poll(() => world.api('GET', 'shared/settings/details')).toMatchObject({ conflicts: [{ by: 'Bob' }] });
  await ann.visit('shared/settings');
  await sees(ann, 'duration: 2h → 3h');
  await expectAccessible(ann);
  await ann.press('Use theirs: Service: Lawn maintenance');
  await save(ann, 'Use theirs');
  await misses(ann, 'Also changed');
  expect(inForce('shared').reception.services[0].duration).toBe(180);
});

test('a failing server loses nothing that was typed, and a page that did not load says so', async () => {
  const page = await signIn('green/today');
  await page.route('**/assets/page-*.js', (route) => route.abort());
  await page.visit('green/settings/teams');
  await sees(page, 'This page could not be loaded.');
  await page.unrouteAll();
  await page.press('Try again');

  await page.press('Add: a team');
  await page.enter('Name', 'billing');
  await tick(page, 'its own place to hear');
  await page.enter('Text to', '727 555 0171, 727 555 0172');
  await page.route('**/settings', (route) => route.fulfill({ status: 502, body: 'Bad gateway' }));
  await page.press('Save');
  await sees(page, 'Foyer is not answering (502).');
  await expectAccessible(page);

  // It is saved, and the reply is lost.
  await page.route('**/settings', (route) => route.fetch().then(() => route.abort()));
  await page.press('Save');
  await sees(page, 'Foyer cannot be reached.');
  await page.unrouteAll();
  await page.press('Save');
  await sees(page, 'Give each team a name of its own.');
  expect(inForce('green').reception.teams.slice(3)).toMatchObject([
    { notify: { sms: ['+17275550171', '+17275550172'] } },
  ]);
});

test("notices, languages, the service area and the door's hours are set with pickers", async () => {
  const page = await signIn('green/settings/notices');
  await sees(page, 'What you are told about');
  await page.press('Edit: Email, texts and chat');
  await tick(page, 'Tell me of each booking');
  await page.press('Save');
  await sees(page, 'Name a channel');
  await page.enter('Text to', '7275550188');
  await page.enter("the day's summary", '18:30');
  await save(page);
  await page.press('Edit: Texts to customers');
  await page.enter('From', '21:00');
  await expectAccessible(page);
  await save(page);
  await sees(page, 'Quiet 9:00 PM – 8:00 AM');
  expect(inForce('green').owner_notices).toMatchObject({ sms: ['+17275550188'], bookings: true, summary_at: 1110 });

  await page.visit('green/settings/greeting');
  await page.press('Edit: Languages');
  await tick(page, 'Spanish');
  await save(page);
  await sees(page, 'English, Spanish');
  await page.press('Edit: The assistant');
  await page.enter('In Spanish', 'Hola, soy una IA y esta llamada es grabada.');
  await save(page);
  expect(inForce('green').reception.greeting).toEqual({ es: 'Hola, soy una IA y esta llamada es grabada.' });

  await page.visit('green/settings/services');
  await page.press('Edit: Service area');
  await page.enter('Your ZIP code', '33700');
  await page.press('Save');
  await sees(page, 'There is no ZIP code 33700');
  expect(await page.words()).not.toContain('site.yaml');
  await tick(page, 'We work only in a certain area');
  await save(page);
  await sees(page, 'You go Anywhere');

  await page.visit('office/settings/door');
  await page.press("Edit: The door's hours");
  await tick(page, 'only at certain times');
  await field(page, 'Friday until').fill('02:00');
  await sees(page, 'This ends the next day.');
  await save(page);
  await expectAccessible(page);
  expect(inForce('office').door.hours.slice(3)).toEqual([
    [{ start: 480, end: 1080 }],
    [{ start: 480, end: 1560 }],
    [],
    [],
  ]);

  for (const hosts of ['Bob Ray: bob@example.com', 'Dr. Dana Lee: (727) 555-0123']) {
    await page.press('Edit: Hosts');
    await page.getByRole('textbox', { name: /^Hosts/ }).fill(hosts);
    await save(page);
    await sees(page, hosts.slice(0, 8));
  }
  expect(inForce('office').door.hosts).toEqual({ 'Dr. Dana Lee': '+17275550123' });
});

test('an owner invites a viewer, who has no settings until they are made an owner', async () => {
  const page = await signIn('green/settings/people', { name: 'Gil', sites: ['green'] });
  await page.press('Invite');
  await page.enter('Email or name', 'Vic');
  await page.press('Invite');
  await sees(page, 'Vic is invited');
  const vic = await device(await field(page, 'Invitation link').inputValue());
  await vic.waitForURL(/today$/);
  await vic.visit('green/settings');
  await sees(vic, 'has no such page');

  await page.press('Close');
  await page.press('Edit: Vic');
  await page.getByLabel('Role').selectOption('owner');
  await save(page);
  await expectAccessible(page);
  await vic.reload();
  await sees(vic, 'Hours and holidays');
  await page.press('Remove: Vic');
  await save(page, 'Remove');
  await vic.reload();
  await sees(vic, 'Sign in to Foyer');
});

test('callbacks that are heard with no channel of the owner count as set up', async () => {
  const discord = { webhook_url: `${world.vapi.url}/hook` };
  world.writeSite('chatty', sampleSite('greenscape', { checklist: true, discord }));
  await expect.poll(() => world.foyer.runtime.sites.get('chatty')).toBeDefined();
  const page = await signIn('chatty/today', { name: 'Cleo', sites: ['chatty'] });
  await sees(page, 'Choose where you hear of callbacks Done');
  await page.visit('chatty/settings/notices');
  await sees(page, 'Sent to Discord');
});

test('a holiday that is moved earlier stays one day', async () => {
  await world.api('PATCH', 'green/settings', { reception: { closed: ['2027-07-05'] } });
  const page = await signIn('green/settings/hours');
  await page.press('Edit: Holidays');
  await page.enter('First day', '2027-07-02');
  await save(page);
  expect(inForce('green').reception.closed).toEqual(['2027-07-02']);
});
