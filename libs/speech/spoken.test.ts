import { describe, expect, test } from 'vitest';
import { hasOutsideData, readOutsideData } from '#eval/testing/outside-data.ts';
import { spokenDigits } from './digits.ts';
import { spokenEmail } from './email.ts';
import { nameKey, properName, spokenName } from './name.ts';
import { spokenLastFour, spokenPhone } from './phone.ts';

test.each([
  ['(727) 555-0142', '+17275550142'],
  ['seven two seven, five five five, oh one four two', '+17275550142'],
  ['seven twenty-seven triple five zero one forty two', '+17275550142'],
  ["Oh, it's 727 double 5 5 O142", '+17275550142'],
  ['one eight hundred five five five twelve hundred', '+18005551200'],
  ['727 555 two thousand, extension twelve', '+17275552000'],
  ['727-555-0142 x12', '+17275550142'],
  ['plus forty four two oh seven nine four six oh nine five eight', '+442079460958'],
  ['five five five oh one four two', undefined],
  ['anonymous', undefined],
])('the number %s is %s', (said, number) => expect(spokenPhone(said, 'US')).toBe(number));

test.each([
  ['the last four are double five oh one', '5501'],
  ['+1 727 555 0142', '0142'],
  ['twenty oh five', '2005'],
  ['one two three', undefined],
])('%s ends in %s', (said, digits) => expect(spokenLastFour(said)).toBe(digits));

test.each([
  [' John.Doe@Gmail.com. ', 'john.doe@gmail.com'],
  ['John dot Doe at g mail dot com', 'john.doe@gmail.com'],
  ['j o h n underscore nineteen eighty four at yahoo dot co dot uk', 'john_1984@yahoo.co.uk'],
  ['m, a, x at example dot com', 'max@example.com'],
  ['ann @ example . com', 'ann@example.com'],
  ["o'brien plus work at example.com", "o'brien+work@example.com"],
])('the email %s is %s', (said, email) => expect(spokenEmail(said)).toBe(email));

test.each([
  'm like mary, a, x at example dot com',
  'b as in boy, i, l, l at example.com',
  'm mike a x at example dot com',
  'sure, john at gmail dot com',
  'so john@gmail.com',
  'john at gmail dot com thanks',
  'john at gmail dot com. Thanks',
  'john with an h at gmail dot com',
  'john at gmail dot com or john at yahoo dot com',
  'double u at gmail dot com',
  'J-O-H-N at gmail dot com',
  'j. o. n. at gmail dot com',
  'juan punto perez arroba gmail punto com',
  'john at gmail',
  'john dot com',
])('"%s" is asked for again', (said) => expect(spokenEmail(said)).toBeUndefined());

test.each([
  ['mary mcdonald', 'Mary McDonald'],
  ["JOSÉ O'BRIEN", "José O'Brien"],
  ['DeShawn MacLeod', 'DeShawn MacLeod'],
  ['anne-marie van der berg', 'Anne-Marie van der Berg'],
  ["joe's  garden llc", "Joe's Garden LLC"],
  ["Pat O'brien Mcdonald", "Pat O'Brien McDonald"],
  ['ABC Roofing', 'ABC Roofing'],
  ['mack macey iii', 'Mack Macey III'],
])('the name %s is %s', (written, name) => expect(properName(written)).toBe(name));

test('a spoken name loses its lead-in, and its spelled words are joined', () => {
  expect(spokenName('my name is ann S-M-Y-T-H')).toBe('Ann Smyth');
  expect(spokenName('um, Ann Smith, S-M-Y-T-H.')).toBe('Ann Smyth');
  expect(spokenName('lee li')).toBe('Lee Li');
  expect(spokenName('j r r tolkien')).toBe('J R R Tolkien');
});

test('one name has one key however it is written', () => {
  expect(new Set(["José O'Brien", 'JOSE OBRIEN', 'O’Brien, Dr. Jose'].map(nameKey)).size).toBe(1);
});

describe.skipIf(!hasOutsideData)("NeMo's spoken forms", () => {
  const pairs = (file) =>
    readOutsideData(`speech/${file}`)
      .trim()
      .split('\n')
      .map((line) => line.split('~'));

  test('are read right or not at all, and no web address is an email', () => {
    const read = pairs('emails.txt').filter(([said]) => spokenEmail(said));
    expect(read.map(([said]) => spokenEmail(said))).toEqual(read.map(([, written]) => written));
    expect(read.length).toBeGreaterThan(5);
  });

  test('give the digits of each number', () => {
    for (const [said, written] of pairs('phones.txt'))
      expect(spokenDigits(said), said).toBe(written.replace(/\D/g, ''));
  });
});
