import { expect, test } from 'vitest';
import { siteFile } from '#libs/config/site.ts';
import { openTable } from '#libs/import/table.ts';
import { FIELDS, readJob } from './row.ts';

const site = siteFile.parse({ name: 'Shop', timezone: 'UTC', reception: {} });
const eastern = siteFile.parse({ name: 'Shop', timezone: 'America/New_York', reception: {} });

async function jobOf(headings, cells, at = site) {
  const file = [Buffer.from(`name,date,${headings}\nAl,2027-01-15,${cells}`)];
  const { rows } = await openTable(
    file,
    { fields: FIELDS, required: ['date'], mayDecide: () => true },
    { country: 'US' },
  );
  for await (const row of rows) return readJob(row, at, []);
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

test('a length that could be hours or minutes does not cost a job that has an end', async () => {
  expect(await timesOf('9am-11am', '2.0')).toBe('09:00-11:00');
});

test("the site's own zone is known by its everyday names, and no other is", async () => {
  const startIn = async (zone) => (await jobOf('time,zone', `9am,${zone}`, eastern)).start.getUTCHours();
  for (const zone of ['ET', 'EDT', 'Eastern', 'Eastern Standard Time', '(GMT-05:00) Eastern Time (US & Canada)'])
    expect(await startIn(zone)).toBe(14);
  await expect(startIn('Central Time')).rejects.toThrow("not a time zone's name");
});

// The job is on the third Friday of its month.
test.each(
  Object.entries({
    weekly: ['Weekly on Fridays', 'Every Friday', 'once a week', 'Wkly', 'every 7 days'],
    every_2_weeks: ['Bi-Weekly', 'every 2 wks', 'EOW', 'Every other Fri', 'Every 2 weeks on Friday', '2 weeks'],
    every_4_weeks: ['4-weekly', 'every fourth week'],
    monthly: ['Once a month', 'Monthly on the 3rd Friday'],
    never: ['N', 'One-off', 'Non-recurring', "Doesn't repeat"],
  }),
)('the spellings of %s are read', async (repeat, spellings) => {
  for (const spelling of spellings)
    expect([spelling, (await jobOf('time,repeat', `9am,${spelling}`)).recurrence?.repeat ?? 'never']).toEqual([
      spelling,
      repeat,
    ]);
});

test.each([
  ['Weekly on Mondays', 'another day'],
  ['Monthly on the first Friday', 'another day'],
  ['Monthly on the 15th', 'not a repeat'],
  ['Every second Friday', 'not a repeat'],
  ['Weekly on Monday and Friday', 'not a repeat'],
  ['Every 6 weeks', 'not a repeat'],
  ['Twice a month', 'not a repeat'],
])('a repeat of %s is not guessed at', async (repeat, why) => {
  await expect(jobOf('time,repeat', `9am,${repeat}`)).rejects.toThrow(why);
});

test.each([
  ['end date', '2027-01-25', '2027-01-25', '01-15T10'],
  ['end date', '2027-10-31', '2027-10-31', '01-15T10'],
  ['end date', '2027-01-16', null, '01-17T00'],
  ['repeat until', 'Ongoing', null, '01-15T10'],
])("a weekly job's %s of %s ends the series on %s", async (heading, cell, last_day, firstEnd) => {
  const { end, recurrence } = await jobOf(`time,repeat,${heading}`, `9am,weekly,${cell}`);
  expect([recurrence.last_day, end.toISOString().slice(5, 13)]).toEqual([last_day, firstEnd]);
});
