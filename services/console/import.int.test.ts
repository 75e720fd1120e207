import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { launchBrowser } from '#eval/testing/browser.ts';
import { expectAccessible, sees, UNHURRIED, visitorsOf } from '#eval/testing/console-pages.ts';
import { sampleSite, worldForFile } from '#eval/testing/start-world.ts';

const [world, browser] = await Promise.all([
  worldForFile({ pace: UNHURRIED, sites: { green: sampleSite('greenscape', { door: sampleSite('office').door }) } }),
  launchBrowser(),
]);
afterAll(() => browser.close());
const { signIn } = visitorsOf(world, browser);

async function choose(page, name, content) {
  writeFileSync(join(world.dir, name), content);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByLabel('CSV file').click()]);
  await chooser.setFiles(join(world.dir, name));
}

test("Excel's plain CSV gets in without leaving the dialog, and a file that was put right is read anew", async () => {
  const page = await signIn('green/customers');
  await page.press('Import');
  await choose(page, 'list.csv', Buffer.from('Name,Phone\nJosé Ruiz,7275550131\n,7275550132', 'latin1'));
  await sees(page, 'not UTF-8');
  await expectAccessible(page);
  await page.getByLabel(/Western European: .*José Ruiz/).check();
  await sees(page, '1 new 0 updated 0 unchanged 1 not taken');
  const [saved] = await Promise.all([page.waitForEvent('download'), page.press('Rows not taken')]);
  expect(readFileSync(await saved.path(), 'utf8')).toContain('"There is no name.","","7275550132"');

  await choose(page, 'list.csv', 'Name,Phone\nJosé Ruiz,7275550131\nAl Ray,555-0132\nJosé Ruiz,7275550131');
  await sees(page, '2 new 0 updated 1 unchanged 0 not taken');
  await sees(page, 'Unchanged: José Ruiz');
  await expectAccessible(page);
  expect((await world.api('GET', 'green/customers')).items).toEqual([]);
  await page.press('Import 3 rows');
  await sees(page, 'The import is done.');
  expect((await world.api('GET', 'green/customers')).items).toMatchObject([{ name: 'Al Ray' }, { name: 'José Ruiz' }]);
});

test.each([
  ['door', 'date', 'passes'],
  ['schedule', 'start', 'appointments?from=2027-02-01'],
])("on the %s page, the owner picks a workbook's sheet and says what a column is", async (path, field, list) => {
  const page = await signIn(`green/${path}`);
  await page.press('Import');
  const rows = [
    ['Name', 'Interview Date'],
    ['Kay Mars', '2027-02-03 14:00'],
  ];
  await choose(
    page,
    'list.xlsx',
    await writeWorkbook([
      { sheet: 'About', data: [['Read me']] },
      { sheet: 'People', data: rows },
    ]).toBuffer(),
  );
  await page.getByRole('combobox', { name: 'Sheet' }).selectOption('People');
  await sees(page, 'does not know how to read "Interview Date"');
  await expectAccessible(page);
  await page.getByLabel('Read Interview Date as').selectOption(field);
  await page.press('Import 1 row');
  await sees(page, 'The import is done.');
  expect(JSON.stringify(await world.api('GET', `green/${list}`))).toMatch(/Kay Mars/);
});
