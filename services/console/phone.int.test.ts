// The console under a finger: double taps, Undo, going back, and large text.
import { afterAll, expect, test, vi } from 'vitest';
import { launchBrowser } from '#eval/testing/browser.ts';
import { expectAccessible, misses, PHONE, sees, UNHURRIED, visitorsOf } from '#eval/testing/console-pages.ts';
import { publishFact } from '#eval/testing/publish-fact.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { alertRaised } from '#libs/contracts/events/shared.ts';

const [world, browser] = await Promise.all([
  worldForFile({ pace: UNHURRIED, sites: { both: sampleSite('greenscape', { door: { callers: 'any' } }) } }),
  launchBrowser(),
]);
afterAll(() => browser.close());

const onPhone = (path, grant?) =>
  visitorsOf(world, browser).signIn(`both/${path}`, grant, { viewport: PHONE, hasTouch: true });
const listed = async (path) => (await world.api('GET', `both/${path}`)).items;
const link = (page, name) => page.getByRole('main').getByRole('link', { name, exact: true });

async function ring(from, during = async (call) => call.callerSays('About my gutters')) {
  const call = world.call('both', 'reception', { from });
  await call.answer();
  await during(call);
  await call.end({ analysis: { summary: 'Asked about having the gutters cleared before the rains.' } });
  return call;
}

const dana = await world.api('POST', 'both/customers', { name: 'Dana McAllister', phone: '+17275550142' });
const danasCall = await ring('+17275550142', async (call) => {
  call.callerSays('Can somebody come on Tuesday?');
  const { slots } = await call.tool('check_availability', { when: 'tomorrow', service: 'Design call' });
  await call.tool('book_event', { slot_id: slots[0].slot_id });
  await call.tool('request_callback', { reason: 'A quote for a fence' });
});
for (let n = 10; n < 70; n++) {
  await world.api('POST', 'both/customers', { name: `Pat Walker ${n}`, phone: `+181355501${n}` });
  await ring(`+181355501${n}`);
}
await vi.waitFor(async () => expect(await listed('calls')).toHaveLength(61), 30_000);

/** The second tap comes once the page has changed under the finger, and by its own clock 200 ms after the first. */
async function doubleTap(page, name, changed) {
  const button = page.getByRole('button', { name, exact: true });
  await button.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await button.boundingBox();
  const input = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  async function tap(timestamp) {
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await input.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints, timestamp });
    await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp: timestamp + 0.02 });
  }
  await tap(start);
  await changed();
  await tap(start + 0.2);
}

test('a double tap withdraws or dismisses one question, and Undo brings it back', async () => {
  for (const topic of ['koi', 'sod', 'figs']) {
    await world.api('POST', 'both/questions', { question: `About ${topic}`, answer: `We love ${topic}.` });
    await world.call('both', 'reception').tool('note_question', { question: `Any ${topic} sale?` });
  }
  for (const [status, action, text] of [
    ['answered', 'Withdraw: About figs', 'We love figs.'],
    ['open', 'Dismiss: Any figs sale?', 'Any figs sale?'],
  ]) {
    const page = await onPhone(`questions?status=${status}`);
    await doubleTap(page, action, () => misses(page, text));
    await page.press('Undo');
    await sees(page, text);
    expect(await listed(`questions?status=${status}`)).toHaveLength(3);
    expect(await listed('questions?status=dismissed')).toEqual([]);
  }
});

test('a double tap dismisses one problem, and Undo brings it back with its count', async () => {
  for (const message of ['Texts failed.', 'Email failed.', 'Email failed.'])
    await publishFact(world, 'both', alertRaised, { service: 'crm', step: 'poll', message });
  await expect.poll(async () => (await listed('alerts')).map(({ count }) => count).sort()).toEqual([1, 2]);
  const [first, second] = await listed('alerts');
  const page = await onPhone('today');
  await sees(page, 'Nobody would hear');
  await doubleTap(page, `Dismiss: ${first.message}`, () => misses(page, first.message));
  await page.press('Undo');
  await sees(page, first.message);
  expect(await listed('alerts')).toEqual(expect.arrayContaining([first, second]));
});

test('a double click on Save adds one customer', async () => {
  const page = await onPhone('customers');
  await page.press('Add: a customer');
  await page.enter('Name', 'Only Once');
  await page.locator('dialog [type=submit]').dblclick();
  await page.getByRole('heading', { name: 'Only Once' }).waitFor();
  expect(await listed('customers?q=Only')).toHaveLength(1);
});

test.each([
  ['calls?q=gutt&line=reception', 'Calls', 'Pat Walker 12'],
  ['customers?q=walk', 'Customers', 'Pat Walker 15'],
])('going back to %s keeps the search, the filters and the place', async (path, title, name) => {
  const page = await onPhone(path);
  await page.press('Show more');
  await link(page, name).scrollIntoViewIfNeeded();
  const [address, top] = [page.url(), await page.evaluate('scrollY')];
  expect(top).toBeGreaterThan(2000);
  for (const goBack of [() => link(page, title).click(), () => page.goBack()]) {
    await link(page, name).click();
    await page.getByRole('heading', { name }).waitFor();
    await expect.poll(() => page.evaluate('scrollY')).toBe(0);
    await goBack();
    await expect.poll(() => page.evaluate('scrollY')).toBe(top);
    await expect.poll(() => page.url()).toBe(address);
    expect(path).toContain(`q=${await page.getByRole('searchbox').inputValue()}`);
  }
});

test('Back leads to the page that a call was opened from, and after a direct link to Calls', async () => {
  const page = await onPhone('inbox?kind=callback');
  await link(page, 'Open the call').click();
  await link(page, 'Inbox').click();
  await page.waitForURL(/inbox\?kind=callback$/);
  const tab = await page.context().newPage();
  await tab.goto(`${world.url}/#/sites/both/calls/${danasCall.id}`);
  await link(tab, 'Calls').click();
  await tab.waitForURL(/calls$/);
});

test('Calls finds part of a name or number, and a call under each thing that came of it', async () => {
  const page = await onPhone('calls');
  for (const q of ['mcall', '555-0142', 'Dana McAllister']) {
    await page.getByRole('searchbox').fill('walker');
    await misses(page, 'Dana');
    await page.getByRole('searchbox').fill(q);
    await sees(page, 'Dana McAllister Booked Callback');
  }
  for (const outcome of ['booked', 'callback_promised']) {
    await page.visit(`both/calls?outcome=${outcome}`);
    await page.reload();
    await sees(page, 'Dana McAllister');
    await misses(page, 'Walker');
  }
});

test('a bad address shows the usual view, and a field of spaces is refused in plain words', async () => {
  const page = await onPhone('calls?outcome=won&line=fax&from=2027-02-31&until=soon');
  await sees(page, 'Pat Walker 69');
  await page.visit('both/customers/nobody');
  await sees(page, 'There is no such customer');
  await page.visit('both/calls/no.call');
  await sees(page, 'This call is not here');
  await page.visit('both/questions?status=lost');
  await page.getByRole('radio', { name: 'Open', checked: true }).waitFor();
  await page.press('Add: an answer');
  await page.getByRole('textbox', { name: /^Question/ }).fill('Do you sell mulch?');
  await page.getByRole('textbox', { name: /^Answer/ }).fill('   ');
  await page.press('Save answer');
  await sees(page, 'Answer: Fill this in.');
});

test("a number is blocked from its call's page, and unblocked with Undo; a viewer only sees that", async () => {
  const isAnswered = async () => !!(await world.call('both', 'reception', { from: '+17275550142' }).answer()).assistant;
  const page = await onPhone(`calls/${danasCall.id}`);
  await page.press('Block this number');
  await sees(page, 'This call was from your customer Dana McAllister.');
  await page.enter('Note', 'Rude');
  await expectAccessible(page);
  await page.press('Block');
  await sees(page, 'This number is blocked');
  expect(await isAnswered()).toBe(false);

  const viewer = await onPhone(`calls/${danasCall.id}`, { name: 'Vic', role: 'viewer' });
  await sees(viewer, 'This number is blocked');
  await misses(viewer, 'Unblock');

  await page.visit('both/calls');
  await link(page, 'Blocked numbers').click();
  await page.press('Unblock: (727) 555-0142');
  await sees(page, 'No number is blocked');
  expect(await isAnswered()).toBe(true);
  await page.press('Undo');
  await sees(page, '(727) 555-0142 Rude');
  await expectAccessible(page);
});

/** Runs in the page. A link inside a sentence is as tall as its line, and a row's link covers its row. */
function flaws() {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const isSmall = (each) => Math.round(each.getBoundingClientRect().height) < 44;
  const targets = shown('button, select, summary, a:not(.row-link, .empty a)').filter(isSmall);
  const labels = shown('nav a > span:first-of-type');
  const cramped = labels.filter(
    (label) =>
      Number.parseFloat(getComputedStyle(label).fontSize) < 12 ||
      label.offsetWidth + 5 > label.parentElement.offsetWidth,
  );
  const outside = shown('main *:not(.sr-only, .sr-only *, .table *)').filter(
    (each) => each.getBoundingClientRect().right > innerWidth + 1,
  );
  return [...targets, ...cramped, ...outside].map((each) => each.outerHTML.slice(0, 120));
}

test('at the usual size of text and at twice that, every page fits a phone and can be tapped', async () => {
  const page = await onPhone('today');
  const paths = [
    'today',
    'calls',
    `calls/${danasCall.id}`,
    'schedule?day=2027-01-12',
    'schedule?view=week',
    'customers',
  ];
  paths.push(`customers/${dana.id}`, 'inbox', 'questions', 'door', 'settings', 'settings/services', 'account');
  const found = [];
  for (const path of paths) {
    await page.visit(`both/${path}`);
    await page.getByRole('heading', { level: 1 }).waitFor();
    await expect.poll(() => page.locator('.skeleton').count()).toBe(0);
    for (const size of ['175%', '87.5%']) {
      await page.evaluate((size) => document.documentElement.style.setProperty('font-size', size), size);
      if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${Date.now()}-${size}.png` });
      found.push(...(await page.evaluate(flaws)).map((flaw) => `${path} at ${size}: ${flaw}`));
    }
  }
  expect(found).toEqual([]);
  await page.getByRole('banner').getByRole('link', { name: 'Door' }).tap();
  await sees(page, 'Block list');
}, 90_000);

test('only a sample site is said to be made up', async () => {
  const page = await onPhone('today');
  await sees(page, 'Latest calls');
  await misses(page, 'Sample data.');
  const session = await page.evaluate(async () => (await fetch('/api/session')).json());
  const sites = session.sites.map((site) => ({ ...site, sample: true }));
  await page.route('**/api/session', (route) => route.fulfill({ json: { ...session, sites } }));
  await page.reload();
  await sees(page, 'Sample data. This business and its callers are made up.');
});
