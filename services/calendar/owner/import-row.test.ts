import { expect, test } from 'vitest';
import { siteFile } from '#libs/config/site.ts';
import { openCsv } from '#libs/csv/read.ts';
import { COLUMNS, readJob } from './import-row.ts';

const site = siteFile.parse({ name: 'Shop', timezone: 'UTC', reception: {} });

async function timesOf(time) {
  const file = [Buffer.from(`name,date,time\nAl,2027-01-15,${time}`)];
  const { rows } = await openCsv(file, { columns: COLUMNS, required: ['date'], country: 'US' });
  for await (const row of rows) {
    const { start, end } = readJob(row, site);
    return [start, end].map((moment) => moment.toISOString().slice(11, 16)).join('-');
  }
}

test.each([
  ['1:00-3:00pm', '13:00-15:00'],
  ['1/15/2027 1:00 - 3:30 PM', '13:00-15:30'],
  ['2 to 4 p.m.', '14:00-16:00'],
  ['11-1pm', '11:00-13:00'],
  ['11:30-12pm', '11:30-12:00'],
  ['12-1pm', '12:00-13:00'],
  ['9-11am', '09:00-11:00'],
  ['9am-2pm', '09:00-14:00'],
  ['02:00-03:00', '02:00-03:00'],
])('%s is read as %s', async (time, span) => {
  expect(await timesOf(time)).toBe(span);
});

test.each(['2:00', '1:00-3:00', '1/15/2027 4:30'])('%s is not taken for the night', async (time) => {
  await expect(timesOf(time)).rejects.toThrow('Add am or pm');
});
