import { afterAll, expect, test } from 'vitest';
import { launchBrowser } from '#eval/testing/browser.ts';
import { expectAccessible, misses, PHONE, sees, UNHURRIED, visitorsOf } from '#eval/testing/console-pages.ts';
import { runFoyer } from '#eval/testing/run-foyer.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const reception = {
  hours: { 'mon-fri': '08:00-18:00' },
  closed: ['2027-02-16'],
  services: [
    { name: 'Design call', duration: '30m' },
    { name: 'Mowing', duration: '1h', needs_address: true, price: 'from $45', repeats: ['weekly', 'every_2_weeks'] },
    { name: 'Tree work', duration: '2h', arrival_window: '4h' },
  ],
  crews: [{ name: 'North' }, { name: 'South', services: ['Design call', 'Mowing'] }],
};

// The clock starts on Monday 11 January 2027, at 9:00 in New York.
const [world, browser] = await Promise.all([
  worldForFile({ pace: UNHURRIED, sites: { green: sampleSite('greenscape', { reception }) } }),
  launchBrowser(),
]);
afterAll(() => browser.close());
const { signIn } = visitorsOf(world, browser);

const at = (time) => `2027-${time}:00-05:00`;

async function customer(name) {
  const { id } = await world.api('POST', 'green/customers', { name, addresses: ['12 Oak St, Tampa'] });
  return {
    id,
    book: (time, more = {}) =>
      world.api('POST', 'green/appointments', {
        customer_id: id,
        service: 'Design call',
        start_time: at(time),
        ...more,
      }),
    jobs: async () => (await world.api('GET', `green/appointments?customer_id=${id}`)).items,
  };
}

async function pick(page, name) {
  await page.getByRole('searchbox').fill(name);
  await page.locator('.pick', { hasText: name }).click();
}

const choose = (page, name) => page.getByRole('radio', { name }).last().click();
const open = (page, name) =>
  page
    .getByRole('link', { name: RegExp(name) })
    .first()
    .click();
const field = (page, label) => page.locator('dialog[open]').last().getByLabel(label).first();

test('the owner books, blocks, moves and cancels, and takes a change back', async () => {
  const wanda = await customer('Wanda Week');
  const page = await signIn('green/schedule');
  await page.press('Book: South, Jan 13');
  await pick(page, 'Wanda Week');
  await choose(page, '10:30 AM');
  await expectAccessible(page);
  await page.press('Book');
  await expect.poll(wanda.jobs).toMatchObject([{ crew: 'South', start_time: at('01-13T10:30') }]);

  await page.press('Block time');
  await page.enter('First day', '2027-01-14');
  await page.enter('Reason', 'Training');
  await page.press('Block');
  await sees(page, 'All day Training');
  await page
    .getByRole('button', { name: /Training/ })
    .first()
    .click();
  await sees(page, 'Training Thu, Jan 14 · Every crew');
  await page.press('Close');
  await sees(page, '10:30 AM Wanda Week');
  await expectAccessible(page);

  await open(page, 'Wanda Week');
  await page.press('Move');
  await page.enter('Day', '2027-01-14');
  await page.press('Next free: Fri, Jan 15');
  await choose(page, /^2:00/);
  await page.press('Move');
  await sees(page, 'Moved Was Wed, Jan 13, 10:30 AM');
  await sees(page, 'By Sam');
  await expectAccessible(page);

  await page.press('Cancel: this appointment');
  await page.press('Cancel appointment');
  await sees(page, 'Status Cancelled');
  await page.getByRole('button', { name: 'Undo: Cancelled' }).dblclick({ delay: 150 });
  await sees(page, 'Undo the last change?');
  await page.press('Undo');
  await sees(page, 'Status Booked');
  // The page under a dialog is hidden on a phone, so what came of an action is said in the dialog.
  await sees(page, 'Undone.');
  await page.press('Close');
  await sees(page, '2:00 PM Wanda Week');
  expect(await wanda.jobs()).toMatchObject([{ status: 'booked', start_time: at('01-15T14:00') }]);
});

test("a time outside the rules is booked after a warning, but never over the crew's other work", async () => {
  const [sunny, other] = [await customer('Sunny Day'), await customer('Otto Other')];
  await other.book('01-18T09:00', { crew: 'North' });
  const page = await signIn('green/schedule?day=2027-01-18');
  await page.press('Book: North, Jan 18');
  await pick(page, 'Sunny Day');
  await choose(page, 'Another time');
  await page.enter('Starts at', '09:10');
  await page.locator('dialog [data-tone=bad]').waitFor();
  expect(await page.getByRole('checkbox').count()).toBe(0);

  await page.enter('Day', '2027-01-24');
  await sees(page, 'Go outside the rules this time');
  await page.press('Book');
  await expectAccessible(page);
  expect(await sunny.jobs()).toEqual([]);
  await page.getByRole('checkbox').check();
  await page.press('Book');
  await sees(page, '9:10 AM Sunny Day');

  await open(page, 'Sunny Day');
  await page.press('Move');
  await choose(page, 'Another time');
  await page.enter('Day', '2028-01-10');
  await page.enter('Starts at', '09:00');
  await page.getByRole('checkbox').check();
  await page.press('Move');
  await expect.poll(sunny.jobs).toMatchObject([{ crew: 'North', start_time: '2028-01-10T09:00:00-05:00' }]);
});

test("booking from a crew's cell what it does not do is said first, and a lost reply books once", async () => {
  const lou = await customer('Lou Lost');
  const page = await signIn('green/schedule?day=2027-01-19');
  await page.press('Book: South, Jan 19');
  await pick(page, 'Lou Lost');
  await field(page, 'Service').selectOption('Tree work');
  await sees(page, 'South does not do Tree work, so it will go to North.');

  await field(page, 'Service').selectOption('Design call');
  await page.enter('Notes', '   ');
  await choose(page, /^3:00/);
  await page.route('**/appointments', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await Promise.all([page.waitForResponse(/slots/), page.press('Book')]);
  await sees(page, 'Foyer cannot be reached');
  await page.press('Book');
  await sees(page, '3:00 PM Lou Lost');
  expect(await lou.jobs()).toMatchObject([{ crew: 'South', notes: null }]);
});

test("a phone opens on the day's rounds, where a job is edited without losing a message that comes meanwhile", async () => {
  const eddie = await customer('Eddie Edit');
  const { id } = await eddie.book('01-20T10:00', { service: 'Mowing', crew: 'North', notes: 'Side gate' });
  await (await customer('Tess Tree')).book('01-20T12:00', { service: 'Tree work' });
  const page = await signIn('green/today');
  await page.setViewportSize(PHONE);
  await page.visit('green/schedule?day=2027-01-20&view=nonsense&crew=Nobody');
  await expect
    .poll(page.words)
    .toMatch(
      /North Book 10:00.+11:00 AM Eddie Edit Mowing 12 Oak St, Tampa Side gate.*Promised.*South Book Nothing booked/,
    );
  await expectAccessible(page);

  await open(page, 'Eddie Edit');
  await sees(page, 'Price from $45');
  await page.press('Edit');
  await page.enter('Address', '14 Oak St, Tampa');
  await page.enter('Notes', 'Front gate');
  await field(page, 'Crew').selectOption('South');
  await expectAccessible(page);
  await world.api('PATCH', `green/appointments/${id}`, { notes: 'Side gate\nThe code is 4821' });
  await page.press('Save');
  await sees(page, 'They now say: Side gate The code is 4821');
  await page.enter('Notes', 'Front gate\nThe code is 4821');
  await page.press('Save');
  await sees(page, 'Crew South');
  expect(await eddie.jobs()).toMatchObject([{ address: '14 Oak St, Tampa', notes: 'Front gate\nThe code is 4821' }]);

  await page.goBack();
  await page.getByLabel('Show crew').selectOption('South');
  await misses(page, 'Tess Tree');
  await sees(page, 'Eddie Edit');
});

test("a caller's message shows on their appointment", async () => {
  const call = world.call('green', 'reception', { from: '+17275550161' });
  await call.tool('create_client', { full_name: 'Mia Message' });
  const { slots } = await call.tool('check_availability', { when: 'January 21 at 9 am', service: 'Design call' });
  const { appointment_id } = await call.tool('book_event', { slot_id: slots[0].slot_id });
  await call.tool('take_message', { message: 'Ring the side bell', appointment_id });
  const page = await signIn(`green/schedule?day=2027-01-21&open=${appointment_id}`);
  await sees(page, 'Ring the side bell');
  await sees(page, 'On a call');
});

test('jobs under blocked time are listed and flagged until each is settled', async () => {
  await (await customer('Cara Clash')).book('01-22T09:00');
  await (await customer('Kit Kept')).book('01-22T11:00');
  const page = await signIn('green/schedule?day=2027-01-22');
  await page.press('Block time');
  await page.enter('First day', '2027-01-22');
  await page.press('Block');
  await expect.poll(page.words).toMatch(/To settle \(2\).*Cara Clash.*Kit Kept/);
  await expectAccessible(page);
  await page.visit('green/today');
  await sees(page, 'Appointments to settle 2 Cara Clash');
  await open(page, 'Appointments to settle');
  await sees(page, 'To settle (2)');

  await open(page, 'Cara Clash');
  await page.press('Cancel: this appointment');
  await page.press('Cancel appointment');
  await sees(page, 'Status Cancelled');
  await page.press('Close');
  await sees(page, 'To settle (1)');
  await misses(page, 'Cara Clash');
  await page.visit('green/schedule?view=week&day=2027-01-22');
  await page.getByRole('link', { name: /Needs a look.*Kit Kept/ }).click();
  await expectAccessible(page);
  await page.press('Keep it as it is');
  await misses(page, 'Keep it as it is');
  await page.press('Close');
  await choose(page, 'To settle');
  await sees(page, 'Nothing to settle');
});

test('a series is booked, shows what it skips, and is moved, paused and ended', async () => {
  const stan = await customer('Stan Ding');
  const booked = async () =>
    (await stan.jobs()).filter(({ status }) => status === 'booked').map(({ start_time }) => start_time.slice(5, 16));
  const page = await signIn('green/schedule?day=2027-01-26');
  await page.press('Book: North, Jan 26');
  await pick(page, 'Stan Ding');
  await field(page, 'Service').selectOption('Mowing');
  await field(page, 'Repeat').selectOption('weekly');
  await page.enter('Until', '2027-03-02');
  await choose(page, '9:00 AM');
  await expectAccessible(page);
  await page.press('Book');
  await expect.poll(booked).toEqual(['01-26T09:00', '02-02T09:00', '02-09T09:00', '02-23T09:00', '03-02T09:00']);

  await choose(page, 'Series');
  await sees(page, 'Stan Ding Every Tuesday at 9:00 AM');
  await expectAccessible(page);
  await open(page, 'Stan Ding');
  await expect.poll(page.words).toMatch(/Skipped.*Feb 16/);
  await expectAccessible(page);

  const change = async (day, action, scope) => {
    await page.locator('.row', { hasText: day }).getByRole('link').click();
    await page.press(action);
    await choose(page, scope);
  };
  await change(/Feb 2\D*9:00/, 'Move', 'This visit');
  await choose(page, '11:00 AM');
  await page.press('Move');
  await sees(page, 'Moved');
  await page.press('Close');
  await change('Feb 23', 'Move', 'This and all that follow');
  await choose(page, /^1:00/);
  await expectAccessible(page);
  await page.press('Move');
  await expect.poll(booked).toEqual(['01-26T09:00', '02-02T11:00', '02-09T09:00', '02-23T13:00', '03-02T13:00']);
  await sees(page, 'Moved, with all that follow');
  await page.press('Close');

  await page.press('Pause');
  await page.enter('Last day to skip', '2027-02-03');
  await page.press('Pause');
  await sees(page, 'Paused through Feb 3');
  expect(await booked()).toEqual(['02-09T09:00', '02-23T13:00', '03-02T13:00']);
  await page.press('Resume');
  await sees(page, 'Status Active');

  await change('Feb 9', 'Cancel: this appointment', 'This and all that follow');
  await page.press('End the series');
  await expect.poll(booked).toEqual(['01-26T09:00', '02-02T11:00']);
});

test('the command lists series, their visits, conflicts and history', async () => {
  const clive = await customer('Clive Line');
  const { id, series_id } = await clive.book('02-09T15:00', {
    service: 'Mowing',
    repeat: 'weekly',
    last_day: '2027-02-23',
  });
  await world.api('POST', `green/appointments/${id}/move`, { start_time: at('02-09T16:00') });
  const foyer = async (...args) => (await runFoyer(['appointments', ...args], { world })).stdout;
  expect(await foyer('series', '--customer', clive.id)).toMatch(
    /every Tuesday +15:00 +Mowing +North +Clive Line +active/,
  );
  expect(await foyer('list', '--series', series_id)).toMatch(
    /booked +weekly\n.*skipped +weekly +It .*\n.*booked +weekly\n$/,
  );
  expect(await foyer('conflicts')).toMatch(/Clive Line +It falls on a closed day/);
  expect(await foyer('history', id)).toMatch(/rescheduled +one +admin +.*15:00.*North\n.*booked +following/);
});

test("a standing customer's page lists their next visit first", async () => {
  const reg = await customer('Reg Ular');
  await reg.book('01-13T16:00', { service: 'Mowing', repeat: 'weekly' });
  const page = await signIn(`green/customers/${reg.id}`);
  await expect.poll(page.words).toMatch(/Coming appointments Mowing Booked [^:]*Wed, Jan 13/);
});

test('closing a job returns to the page that it was opened from, and a viewer is offered no change', async () => {
  const vic = await customer('Vic Viewed');
  await vic.book('03-08T09:00');
  const page = await signIn(`green/customers/${vic.id}`, { name: 'Olive', role: 'viewer' });
  await open(page, 'Design call');
  await sees(page, 'History Booked');
  expect(await page.getByRole('dialog').getByRole('button').count()).toBe(1);
  await page.press('Close');
  await page.waitForURL(RegExp(`customers/${vic.id}$`));
});

test('a job can be marked a no-show only once it has begun', async () => {
  const { id } = await (await customer('Noah Show')).book('01-11T11:00');
  const page = await signIn(`green/schedule?open=${id}`);
  await sees(page, 'Edit Move');
  await misses(page, 'No-show');
  world.clock.advance(3 * 3_600_000);
  await page.reload();
  await page.press('No-show');
  await sees(page, 'Take the mark back');
  await page.press('Close');
  await sees(page, '11:00 AM · No-show Noah Show');
});
