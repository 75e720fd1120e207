import { expect, test } from 'vitest';
import { readPass } from './read-pass.ts';

// A Monday, at nine in the evening in New York: already Tuesday in UTC.
const now = new Date('2027-01-12T02:00:00Z');
const read = (kind, text) => JSON.parse(JSON.stringify(readPass(kind, text, now, 'America/New_York')));

test.each([
  ['name', 'Katie Marshall', { value: 'Katie Marshall' }],
  ['name', 'Joe Friday', { value: 'Joe Friday' }],
  ['name', 'Katie Marshall tomorrow', { value: 'Katie Marshall', from: '2027-01-12' }],
  ['name', 'Katie Marshall ON Fri host Dana Lee', { value: 'Katie Marshall', from: '2027-01-15', host: 'Dana Lee' }],
  ['name', '“Kim On Lee” 2027-02-01', { value: 'Kim On Lee', from: '2027-02-01' }],
  [
    'name',
    'Al Roy on friday from 2pm until 16:00 uses 1',
    { value: 'Al Roy', from: '2027-01-15T19:00:00.000Z', until: '2027-01-15T21:00:00.000Z', uses: 1 },
  ],
  ['name', 'Al Roy from friday until tuesday', { value: 'Al Roy', from: '2027-01-15', until: '2027-01-19' }],
  ['word', 'pineapple until 11 pm', { value: 'pineapple', until: '2027-01-12T04:00:00.000Z' }],
  [
    'word',
    'pineapple from 22:00 until 2am',
    { value: 'pineapple', from: '2027-01-12T03:00:00.000Z', until: '2027-01-12T07:00:00.000Z' },
  ],
  ['word', 'pineapple 3h', { value: 'pineapple', from: now.toISOString(), until: '2027-01-12T05:00:00.000Z' }],
  ['word', 'until tomorrow at 9am', { until: '2027-01-12T14:00:00.000Z' }],
  ['pin', '', {}],
  ['pin', '048213 Window cleaner', { value: '048213', label: 'Window cleaner' }],
  [
    'pin',
    'Cleaner weekly tue, thu 18:00-21:00 after-hours',
    { label: 'Cleaner', schedule: { 'tue, thu': '18:00-21:00' }, after_hours: true },
  ],
])('reads a %s pass from "%s"', (kind, text, expected) => {
  expect(read(kind, text)).toEqual({ kind, after_hours: false, ...expected });
});

test.each([
  ['', 'Give the full name'],
  ['Katie Marshall from Acme', '"Acme" is not a day or a time'],
  ['Katie Marshall on 2027-02-30', 'is not a day'],
  ['Katie Marshall until', 'is not a day'],
  ['Katie Marshall for lunch', 'a length of time'],
  ['Katie Marshall for 2h until 11pm', 'not both'],
  ['Katie Marshall until 1am', 'until tomorrow 1am'],
  ['Katie Marshall for 99999999999d', 'too long'],
  ['Katie Marshall uses many', 'write a number'],
  ['Katie Marshall weekly', 'days and hours'],
  ['Katie Marshall after-hours no', '"no" is not understood'],
])('refuses "%s" rather than guess', (text, message) => {
  expect(() => read('name', text)).toThrow(message);
});
