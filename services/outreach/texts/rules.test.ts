import { expect, test } from 'vitest';
import { summaryDue } from '../notices/summary.ts';
import { quietUntil, reminderTime, replaces } from './rules.ts';

const zone = 'America/New_York';
const night = { start: 20 * 60, end: 8 * 60 };

test.each([
  [night, '2027-01-11T19:59:00-05:00', undefined],
  [night, '2027-01-11T20:00:00-05:00', '2027-01-12T08:00:00-05:00'],
  [night, '2027-01-12T07:59:00-05:00', '2027-01-12T08:00:00-05:00'],
  [night, '2027-01-12T08:00:00-05:00', undefined],
  [night, '2027-03-13T23:00:00-05:00', '2027-03-14T08:00:00-04:00'],
  [{ start: 0, end: 360 }, '2027-01-11T05:00:00-05:00', '2027-01-11T06:00:00-05:00'],
  [{ start: 0, end: 360 }, '2027-01-11T23:00:00-05:00', undefined],
])('quiet hours %o at %s end at %s', (hours, now, end) => {
  expect(quietUntil(hours, new Date(now), zone)).toEqual(end && new Date(end));
});

test("a reminder goes by the site's calendar, whatever the date is in UTC", () => {
  expect(reminderTime(new Date('2027-03-14T21:00:00-04:00'), 600, zone)).toEqual(new Date('2027-03-13T10:00:00-05:00'));
});

test('summaries meet end to end across a short day, and a late one survives midnight', () => {
  const sunday = summaryDue(23 * 60, new Date('2027-03-15T01:00:00-04:00'), zone);
  const monday = summaryDue(23 * 60, new Date('2027-03-15T23:00:00-04:00'), zone);
  expect([sunday.day, (sunday.until - sunday.from) / 3_600_000]).toEqual(['2027-03-14', 23]);
  expect(monday.from).toEqual(sunday.until);
  expect(summaryDue(23 * 60, new Date('2027-03-15T22:59:00-04:00'), zone)).toBeUndefined();
});

const answer = (text_ok, source, at) => ({ phone: '+17275550142', text_ok, source, changed_at: new Date(at) });

test.each([
  ['an older answer', answer(true, 'call', 1), answer(false, 'call', 2), false],
  ['a newer answer', answer(true, 'call', 3), answer(false, 'call', 2), true],
  ['a yes on a call after STOP', answer(true, 'call', 3), answer(false, 'reply', 2), false],
  ["the owner after the carrier's STOP", answer(false, 'owner', 3), answer(false, 'carrier', 2), false],
  ['START after STOP', answer(true, 'reply', 3), answer(false, 'carrier', 2), true],
  ['a spoken yes after a no', answer(true, 'spoken', 3), answer(false, 'call', 2), false],
  ['a spoken yes after a spoken no', answer(true, 'spoken', 3), answer(false, 'spoken', 2), false],
  ["a spoken no after the holder's yes", answer(false, 'spoken', 3), answer(true, 'call', 2), false],
  ['a no after a yes that a wrong clock dated', answer(false, 'call', 3), answer(true, 'call', 99), true],
])('whether %s replaces the answer on file', (_case, next, current, isReplaced) => {
  expect(replaces(next, current, new Date(5))).toBe(isReplaced);
});
