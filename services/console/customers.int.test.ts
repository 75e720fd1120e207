import { afterAll, expect, test } from 'vitest';
import { launchBrowser } from '#eval/testing/browser.ts';
import { expectAccessible, misses, sees, UNHURRIED, visitorsOf } from '#eval/testing/console-pages.ts';
import { settle } from '#eval/testing/settle.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const [world, browser] = await Promise.all([
  worldForFile({ pace: UNHURRIED, sites: { green: sampleSite('greenscape') } }),
  launchBrowser(),
]);
afterAll(() => browser.close());

const { signIn } = visitorsOf(world, browser);
const add = (details) => world.api('POST', 'green/customers', details);
const read = ({ id }) => world.api('GET', `green/customers/${id}`);

test('adding a customer warns of a shared number first, and keeps every detail as typed', async () => {
  await add({ name: 'Greg Hall', phone: '727-555-0121' });
  const page = await signIn('green/customers');
  await page.press('Add: a customer');
  await page.enter('Name', 'IBM');
  await page.enter('Company', 'Big Blue');
  await page.enter('Phone numbers', '(727) 555-0121 x214');
  await sees(page, '(727) 555-0121 is also the number of Greg Hall');
  await page.enter('Mobile', '727 555 0122');
  await page.enter('Other emails', 'ap@example.com');
  await page.enter('Notes', 'Use the side gate');
  await page.getByLabel('Trusted').check();
  await expectAccessible(page);
  await page.press('Save');
  await sees(page, 'Shared with Greg Hall');
  for (const words of ['IBM', 'Big Blue', 'ext. 214', '0122 Mobile', 'ap@example.com', 'side gate', 'Trusted'])
    await sees(page, words);
  await expectAccessible(page);
});

test("a caller's request is accepted, shows in the history and is undone; a viewer can do neither", async () => {
  const ann = await add({ name: 'Ann Lee', phone: '727-555-0131', email: 'ann@example.com' });
  await world.call('green', 'reception', { from: ann.phone }).tool('update_client', { email: 'new@example.com' });
  const viewer = await signIn(`green/customers/${ann.id}`, { name: 'Val', role: 'viewer' });
  await sees(viewer, 'Change their email to new@example.com');
  await misses(viewer, 'Accept');

  const page = await signIn(`green/customers/${ann.id}`);
  await sees(page, 'Waiting for your yes');
  await expectAccessible(page);
  await page.press('Accept: Change their email to new@example.com');
  await sees(page, 'Email: ann@example.com → new@example.com');
  await sees(page, 'by Sam');
  await page.press('Undo: Email: ann@example.com → new@example.com');
  await sees(page, 'A change was undone');
  expect(await read(ann)).toMatchObject({ email: 'ann@example.com' });
});

test('an edit loses nothing that was changed or merged meanwhile', async () => {
  const [bea, kept] = [
    await add({ name: 'Bea One', phone: '727-555-0141' }),
    await add({ name: 'Bea Two', phone: '727-555-0142' }),
  ];
  const page = await signIn(`green/customers/${bea.id}`);
  await page.press('Edit');
  await page.enter('Notes', 'Mine');
  await world.api('PATCH', `green/customers/${bea.id}`, { notes: 'Theirs', company: 'Acme' });
  await page.press('Save');
  await sees(page, 'nothing was saved. Notes: Theirs.');
  await page.press('Save');
  await sees(page, 'Customer saved.');
  expect(await read(bea)).toMatchObject({ notes: 'Mine', company: 'Acme' });

  await page.press('Edit');
  await page.enter('Phone numbers', '727-555-0143');
  await world.api('POST', `green/customers/${bea.id}/merge`, { into: kept.id });
  await page.press('Save');
  await sees(page, 'merged into Bea Two');
  expect((await read(kept)).phones).toEqual([kept.phone, bea.phone]);
});

test('erasing says first what goes, what is cancelled and what may be theirs, and afterwards what stays', async () => {
  const vera = await add({ name: 'Vera Stone', phone: '727-555-0151' });
  await world.api('POST', 'green/appointments', {
    customer_id: vera.id,
    service: 'Design call',
    start_time: '2027-01-13T10:00',
  });
  for (const name of ['Sue Stone', 'Tom Stone']) {
    const call = world.call('green', 'reception', { from: vera.phone });
    await call.tool('request_callback', { name, reason: 'A quote' });
    await call.end();
  }
  await settle(world);

  const page = await signIn(`green/customers/${vera.id}`);
  await page.press('Erase');
  for (const words of ['1 coming appointment will be cancelled', 'Design call', 'ackups keep them'])
    await sees(page, words);
  await page.getByLabel('callback for Tom Stone').check();
  await page.getByLabel('I understand').check();
  await expectAccessible(page);
  await page.press('Erase');
  await sees(page, 'The customer is erased.');
  await sees(page, 'These may be theirs, and were left');
  await expectAccessible(page);
  const callbacks = async () => (await world.api('GET', 'green/callbacks')).items.map(({ name }) => name);
  expect(await callbacks()).toEqual(['Sue Stone']);

  await page.getByRole('button', { name: /^Erase: A call/ }).click();
  await page.press('Erase');
  await sees(page, 'Customers');
  await misses(page, 'These may be theirs');
  await expect.poll(callbacks).toEqual([]);
});
