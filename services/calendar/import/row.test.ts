import { expect, test } from 'vitest';
import { siteFile } from '#libs/config/site.ts';
import { openTable } from '#libs/import/table.ts';
import { FIELDS, readJob } from './row.ts';

const site = siteFile.parse({ name: 'Shop', timezone: 'UTC', reception: {} });

async function jobOf(headings, cells) {
  const file = [Buffer.from(`name,date,${headings}\nAl,2027-01-15,${cells}`)];
  const { rows } = await openTable(
    file,
    { fields: FIELDS, required: ['date'], mayDecide: () => true },
    { country: 'US' },
  );
  for await (const row of rows) return readJob(row, site, []);
}

async function timesOf(time, duration = '') {
  const { start, end } = await jobOf('time,duration', `${time},${duration}`);
  return [start, end].map((moment) => moment.toISOString().slice(11, 16)).join('-');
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
  ['1/15/2027 9:00-11:00', '09:00-11:00'],
  ['Jan 15 2027 9am-11am', '09:00-11:00'],
  ['2027-01-15T09:00-11:00', '20:00-21:00'],
  ['2027-01-15 09:00:00-05:00', '14:00-15:00'],
  ['2027-01-15 09:00 -0500', '14:00-15:00'],
  ['02:00-03:00', '02:00-03:00'],
])('%s is read as %s', async (time, span) => {
  expect(await timesOf(time)).toBe(span);
});

test.each(['2:00', '2.30', '2:30:00', '1:00-3:00', '1/15/2027 4:30'])('%s is not taken for the night', async (time) => {
  await expect(timesOf(time)).rejects.toThrow('Add am or pm');
});

test('a date that a program gave a time of zero is not a job at midnight', async () => {
  await expect(timesOf('2027-01-15 00:00:00')).rejects.toThrow('no time');
});

test.each(['90', '9E+01', '1:30', '1h30', '1.5 hours', '1 hr and 30 mins', 'PT1H30M'])(
  '%s is 90 minutes',
  async (duration) => {
    expect(await timesOf('9am', duration)).toBe('09:00-10:30');
  },
);

test.each(['1½ hours', '1 1/2 hours', '2-3 hours', '1/2 day', 'about 2'])('%s is not guessed at', async (duration) => {
  await expect(timesOf('9am', duration)).rejects.toThrow('is not a duration');
});

test.each([
  ['status', 'Client cancelled', 'cancelled'],
  ['status', 'Not cancelled', 'booked'],
  ['Canceled', 'true', 'cancelled'],
  ['Canceled', 'FALSE', 'booked'],
])('a %s of %s is %s', async (heading, cell, status) => {
  expect(await jobOf(`time,${heading}`, `9am,${cell}`)).toMatchObject({ status });
});
