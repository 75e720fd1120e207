import { expect, test } from 'vitest';
import { weeklyHours } from '#libs/config/fields.ts';
import { afterOpenMinutes, isOpen, narrowedTo, nextOpen } from './schedule.ts';

const schedule = (hours, closed = []) => ({ hours: weeklyHours.parse(hours), closed, zone: 'America/New_York' });
const office = schedule({ 'mon-fri': '08:00-12:00, 13:00-18:00' }, ['2027-07-05']);

test.each([
  ['within a shift', '2027-01-11T09:00-05:00', 60, '2027-01-11T10:00-05:00'],
  ['over lunch', '2027-01-11T11:30-05:00', 60, '2027-01-11T13:30-05:00'],
  ['up to closing', '2027-01-11T17:00-05:00', 60, '2027-01-11T18:00-05:00'],
  ['from the night before', '2027-01-11T23:00-05:00', 60, '2027-01-12T09:00-05:00'],
  ['over a weekend and a holiday', '2027-07-02T17:30-04:00', 60, '2027-07-06T08:30-04:00'],
  ['over the spring clock change', '2027-03-12T17:30-05:00', 60, '2027-03-15T08:30-04:00'],
  ['over the autumn clock change', '2027-11-05T17:30-04:00', 60, '2027-11-08T08:30-05:00'],
])('an SLA counts staffed minutes %s', (_case, from, minutes, due) => {
  expect(afterOpenMinutes(office, new Date(from), minutes)).toEqual(new Date(due));
});

test('a team that is never staffed still gets a due time', () => {
  const from = new Date('2027-01-11T09:00Z');
  expect(afterOpenMinutes(schedule({}), from, 60)).toEqual(new Date('2027-01-11T10:00Z'));
  expect(isOpen(schedule({}), from)).toBe(false);
});

test('narrowed hours open only when both do', () => {
  const calling = narrowedTo(office, weeklyHours.parse({ 'mon-sun': '09:00-20:00' }));
  expect(nextOpen(calling, new Date('2027-01-11T18:00-05:00'))).toEqual(new Date('2027-01-12T09:00-05:00'));
});
