import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { CALLBOX } from '#eval/door/doorstep.ts';
import { FakeGoogle } from '#eval/fakes/google.ts';
import { launchBrowser } from '#eval/testing/browser.ts';
import { expectAccessible, misses, sees, UNHURRIED, visitorsOf } from '#eval/testing/console-pages.ts';
import { silence } from '#eval/testing/silence.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';
import { composeFact, park, publish } from '#libs/bus/publish.ts';
import { alertRaised } from '#libs/contracts/events/shared.ts';
import { packagePath } from '#libs/files/package-files.ts';

const google = await new FakeGoogle().start();
google.fail({ status: 503 });

// The clock starts on Monday 11 January 2027, at 9:00 in New York.
const [world, browser] = await Promise.all([
  worldForFile({
    pace: { ...UNHURRIED, retryDelaysMs: [50, 100, 200] },
    sites: {
      green: sampleSite('greenscape', { reception: { crews: [{ name: 'North' }, { name: 'South' }] } }),
      office: sampleSite('office'),
      troubled: sampleSite('greenscape', { google: { ...google.settings(), calendar: 'main@example.com' } }),
    },
  }),
  launchBrowser(),
]);
afterAll(() => Promise.all([browser.close(), google.stop()]));

const { asAdmin, device, signIn } = visitorsOf(world, browser);

async function ring(from, during, report?) {
  const call = world.call('green', 'reception', { from });
  await call.answer();
  await during(call);
  await call.end(report?.(call));
  await expect.poll(async () => (await world.request('GET', `green/calls/${call.id}`)).status).toBe(200);
  return call;
}

test('Today loads under 80 KB of gzipped script, shows a call as it ends, and lists what needs attention', async () => {
  const page = await signIn('green/today');
  await sees(page, 'Monday, January 11');
  await sees(page, 'No calls yet');
  const loaded = await page.evaluate('performance.getEntriesByType("resource").map(({ name }) => name)');
  const scripts = loaded.map((url) => new URL(url).pathname).filter((path) => path.endsWith('.js'));
  const bytes = scripts.reduce((sum, path) => sum + readFileSync(packagePath('dist/console', `${path}.gz`)).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(80_000);

  // With no polling, only the live stream can bring the news.
  await page.addInitScript('window.setInterval = () => 0');
  await Promise.all([page.waitForResponse(/live$/), page.reload()]);
  await sees(page, 'Calls 0');
  const at = world.clock.now();
  const work = {
    site: 'green',
    service: 'crm',
    worker: 'poll',
    error: 'Vapi is away.',
    at: at.toISOString(),
    payload: {},
  };
  await Promise.all([park(world.bus, work), park(world.bus, work)]);
  const data = { service: 'crm', step: 'poll', message: 'The key was refused.' };
  await publish(world.bus, composeFact(alertRaised, { site: 'green', id: 'a', at, data }));
  await expect.poll(async () => (await world.api('GET', 'green/alerts')).items).toMatchObject([data]);
  await ring(
    '+17275550120',
    (call) => call.callerSays('Hello'),
    () => ({ cost: 0.25 }),
  );
  await sees(page, 'Calls 1 $0.25 spent');
  await sees(page, 'Some work in the background failed 2 tasks stopped');
  await misses(page, 'Vapi is away.');
  await sees(page, 'The key was refused.');
  await expectAccessible(page);

  await page.press('Dismiss: The key was refused.');
  await page.press('Give up: Some work in the background');
  await page.press('Give up');
  await expect.poll(() => page.getByText('Technical details').count()).toBe(0);
});

test('Today shows a stale calendar, and Retry goes on past work that fails again', async () => {
  const calls = [world.call('troubled', 'reception'), world.call('troubled', 'reception')];
  const refuse = ({ id }) => world.vapi.fail({ match: new RegExp(`GET /call/${id}$`), status: 503 });
  const parked = async () => (await world.api('GET', 'troubled/parked')).items.map((work) => work.vapi_call_id);
  for (const call of calls) {
    refuse(call);
    await call.end();
    await expect.poll(parked).toContain(call.id);
  }
  const page = await signIn('troubled/today');
  await expect
    .poll(page.words)
    .toMatch(/Google Calendar is out of date, so Crew 1 cannot be booked Stale .*Never read/);

  const retry = () => page.getByRole('button', { name: /^Retry/ }).click();
  world.vapi.heal();
  refuse(calls[0]);
  await retry();
  await sees(page, '1 of 2 worked.');
  await sees(page, "Logging a call's consent failed 1 task stopped");
  world.vapi.heal();
  await retry();
  await sees(page, 'That worked.');
  expect(await parked()).toEqual([]);
});

test('Calls finds a call by its words, and its transcript seeks the recording', async () => {
  await ring('+17275550121', (call) => call.callerSays('Do you mow lawns?'));
  const { id } = await ring(
    '+17275550122',
    async (call) => {
      await call.tool('check_availability', { when: 'tomorrow', service: 'Design call' });
      call.callerSays('My bougainvillea is dying');
    },
    (call) => ({
      costs: [{ type: 'voice', cost: 0.07 }],
      artifact: { presignedMonoUrl: world.vapi.record(call.id, { type: 'audio/wav', audio: silence(120) }) },
    }),
  );
  await expect.poll(async () => (await world.request('GET', `green/calls/${id}/recording`)).status).toBe(200);

  const page = await signIn('green/calls');
  await sees(page, '555-0121');
  await page.getByLabel('Outcome').selectOption('booked');
  await sees(page, 'No call matches');
  await page.getByRole('link', { name: 'clear the filters' }).click();
  await page.getByRole('searchbox').fill('bougainvillea');
  await sees(page, '555-0122');
  await misses(page, '555-0121');
  await expectAccessible(page);

  await page.getByRole('link', { name: '(727) 555-0122' }).click();
  await expect.poll(() => page.url()).toBe(`${world.url}/#/sites/green/calls/${id}`);
  await expect
    .poll(page.words)
    .toMatch(/Today, 9:0\d AM.*check_availability Available \d+ ms.*Voice \$0.07.*Disclosure Given/);
  await page.locator('audio').evaluate((audio) => {
    audio.addEventListener('seeking', () => Object.assign(window, { soughtTo: audio.currentTime }));
  });
  await page.getByRole('button', { name: /My bougainvillea/ }).click();
  await expect.poll(() => page.evaluate('window.soughtTo')).toBeCloseTo(16, 0);
  await expect.poll(() => page.locator('audio').evaluate((audio) => audio.currentTime)).toBeGreaterThan(16.1);
  await expectAccessible(page);

  await page.goBack();
  await expect.poll(() => page.getByRole('searchbox').inputValue()).toBe('bougainvillea');
  await page.visit('green/account');
  await sees(page, 'Played a recording By Sam');
});

test('Customers imports with a preview, edits, merges, exports and erases', async () => {
  const named = async (q) => (await world.api('GET', `green/customers?q=${q}`)).items;
  const page = await signIn('green/customers');
  await page.press('Import');
  const csv = 'Name,Phone,Email\nIda Import,727-555-0131,ida@example.com\n,,nonsense\n';
  await page.getByLabel('CSV file').setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) });
  await sees(page, '1 new 0 updated 0 unchanged 1 not taken');
  expect(await named('Import')).toEqual([]);
  await expectAccessible(page);
  await page.press('Import 1 row');
  await sees(page, 'The import is done.');
  await page.keyboard.press('Escape');

  await ring('+17275550132', (call) =>
    call.tool('create_client', { full_name: 'Ida Imported', email: 'ida@example.com' }),
  );
  await page.getByRole('link', { name: /Possible duplicates/ }).click();
  await sees(page, 'Same email');
  await expectAccessible(page);
  await page.press('Merge: Ida Imported');
  await page.press('Merge');
  await sees(page, 'No duplicates');

  await world.api('POST', 'green/customers', { name: 'Wanda Week' });
  await page.visit('green/customers');
  await sees(page, 'Wanda');
  await page.getByRole('searchbox').fill('0132');
  await misses(page, 'Wanda');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Ida Import', exact: true }).click();
  await page.press('Edit');
  await page.enter('Phone numbers', 'soon');
  await page.press('Save');
  await page.getByRole('dialog').getByRole('alert').waitFor();
  await page.enter('Phone numbers', '727 555 0133');
  await page.press('Save');
  await sees(page, 'Phone (727) 555-0133 Email ida@example.com');
  await page.getByRole('region', { name: 'Calls' }).getByRole('link').waitFor();
  await expectAccessible(page);

  const [file] = await Promise.all([page.waitForEvent('download'), page.press('Export')]);
  expect(readFileSync(await file.path(), 'utf8')).toContain('ida@example.com');
  await page.press('Erase');
  await page.getByRole('checkbox').check();
  await page.press('Erase');
  await sees(page, 'The customer is erased.');
  expect(await named('Import')).toEqual([]);
  expect(JSON.stringify(await world.rows('select * from console.actions'))).not.toMatch(/Ida|ida@|555-?013/);
});

test('an address with a line break stays one address through an edit and a booking', async () => {
  const addresses = ['4217 Beach Drive NE\nSaint Petersburg, FL 33701'];
  const { id } = await world.api('POST', 'green/customers', { name: 'Lin Break', addresses });
  const page = await signIn(`green/customers/${id}`);
  await page.press('Edit');
  await page.enter('Name', 'Lynn Break');
  await page.press('Save');
  await sees(page, 'Customer saved.');
  expect(await world.api('GET', `green/customers/${id}`)).toMatchObject({ name: 'Lynn Break', addresses });

  await page.press('Book');
  await page.getByLabel('Service').selectOption('Lawn maintenance');
  await expect
    .poll(() => page.getByLabel('Address').inputValue())
    .toBe('4217 Beach Drive NE, Saint Petersburg, FL 33701');
});

test('Callbacks are closed by keyboard alone', async () => {
  await ring('+17275550140', (call) => call.tool('request_callback', { reason: 'A broken gate', name: 'Cal Back' }));
  const page = await signIn('green/inbox?kind=callback');
  await expect.poll(page.words).toMatch(/Cal Back Callback A broken gate Due in \d+ \w+ \(\d+:\d\d PM\)/);
  await expectAccessible(page);
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  for (let tabs = 0; tabs < 20 && (await focused()) !== 'Mark done: Cal Back'; tabs++) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.locator('textarea:focus').waitFor();
  await page.keyboard.type('Fixed it');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await sees(page, 'Nobody is waiting');
  await page.getByRole('radio', { name: 'Done' }).click();
  await sees(page, 'Sam · Fixed it');
});

test('an answer typed in Questions reaches the next caller', async () => {
  const ask = () => world.call('green', 'reception').tool('search_knowledge_base', { query: 'Do you groom llamas?' });
  await world.call('green', 'reception').tool('note_question', { question: 'Do you groom llamas?' });
  const page = await signIn('green/questions');
  await sees(page, 'Do you groom llamas?');
  await expectAccessible(page);
  await page.press('Answer: Do you groom llamas?');
  await page.getByRole('textbox', { name: /^Question/ }).fill('Llama grooming');
  await page.getByRole('textbox', { name: /^Answer/ }).fill('Only on Fridays.');
  await page.press('Save answer');
  await sees(page, 'No open questions');
  await expect.poll(async () => JSON.stringify(await ask())).toContain('Only on Fridays.');
});

test('Door approves and denies visitors without Slack, and keeps passes, blocks and the switch', async () => {
  const visit = async (tool, args) => {
    const call = world.call('office', 'door', { from: CALLBOX });
    return (await call.answer()).assistant ? (await call.tool(tool, args)).status : 'not answered';
  };
  const page = await signIn('office/door');
  await page.waitForResponse(/approvals$/);
  await expect
    .poll(() => page.getByRole('navigation').getByRole('link').allInnerTexts())
    .toEqual(['Today', 'Calls', 'Door']);
  await sees(page, (await world.api('GET', 'office/door')).word);

  const courier = visit('request_team_approval', { name: 'Luis Ortega', reason: 'A parcel' });
  await sees(page, 'A parcel');
  await expectAccessible(page);
  await page.press('Approve: Luis Ortega');
  expect(await courier).toBe('granted');
  await sees(page, 'Luis Ortega Let in By Sam');
  const seller = visit('request_team_approval', { name: 'Sal Seller' });
  await page.press('Deny: Sal Seller');
  expect(await seller).toBe('denied');

  const dana = () => visit('verify_identity', { utterance: 'Dana Whitlock', name: 'Dana Whitlock' });
  await page.press('Add pass');
  await page.enter("Visitor's full name", 'Dana Whitlock');
  await page.press('Add pass');
  await sees(page, 'Dana Whitlock Name Works now Last day: Today');
  expect(await dana()).toBe('granted');
  await page.press('Block a name');
  await page.enter('Full name', 'Dana Whitlock');
  await page.press('Block');
  await sees(page, 'Unblock');
  expect(await dana()).toBe('denied');
  await page.press('Revoke: Dana Whitlock');
  await sees(page, 'No passes');
  await page.press('Turn off');
  await sees(page, 'The office phone rings.');
  expect(await dana()).toBe('not answered');
});

test("markup in a caller's name and words stays text", async () => {
  const markup = '<IMG SRC=X ONERROR=alert(1)><b>Bo</b>';
  const { id } = await world.api('POST', 'green/customers', { name: markup, phone: '+17275550150' });
  const call = await ring(
    '+17275550150',
    async (call) => {
      call.callerSays(markup);
      await call.tool('request_callback', { reason: markup });
    },
    () => ({ analysis: { summary: markup } }),
  );
  const page = await signIn('green/today');
  for (const path of ['today', 'calls', `calls/${call.id}`, 'customers', `customers/${id}`, 'callbacks']) {
    await page.visit(`green/${path}`);
    await page.reload();
    await sees(page, markup);
    expect(await page.locator('main img, main b').count()).toBe(0);
  }
});

test("one site's user cannot reach another's, and a viewer is offered no change", async () => {
  const page = await signIn('green/customers', { name: 'Olive', sites: ['office'], role: 'viewer' });
  await sees(page, 'You have no access to that site');
  expect(await page.evaluate(async () => (await fetch('/api/sites/green/customers')).status)).toBe(403);
  await page.visit('office/door');
  await sees(page, 'Door log');
  await sees(page, 'Block list');
  expect(await page.getByRole('button').count()).toBe(0);
  expect(await page.content()).not.toContain('GreenScape');
});

test('a user signs in on another device, whose link then is spent, and is put out when revoked', async () => {
  const laptop = await signIn('green/account', { name: 'Dev' });
  await expectAccessible(laptop);
  await laptop.press('Sign in on another device');
  const link = await laptop.getByLabel('Sign-in link').inputValue();
  const phone = await device(link);
  await phone.waitForURL(/green\/today$/);
  const stranger = await device(link);
  await sees(stranger, 'This link has been used or has expired');
  await expectAccessible(stranger);

  await laptop.press('Close');
  await laptop.press('Sign out');
  await sees(laptop, 'Sign in to Foyer');
  await asAdmin('DELETE', 'users/Dev');
  await phone.visit('green/calls');
  await sees(phone, 'Sign in to Foyer');
});

test('a page says when Foyer cannot be reached, and recovers', async () => {
  const page = await signIn('green/today');
  await page.context().setOffline(true);
  await page.getByRole('link', { name: 'Schedule' }).click();
  await sees(page, 'Foyer cannot be reached. Check your connection.');
  await page.context().setOffline(false);
  await sees(page, 'North');
});
