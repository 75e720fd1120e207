import { expect, test } from 'vitest';
import { hasOutsideData, readOutsideData } from '#eval/testing/outside-data.ts';
import { spokenName } from '#libs/speech/name.ts';
import { personNamed } from './caller.ts';

const holders = (...names) => names.map((name) => ({ name, holding: null }));
const family = holders('John Smith', 'John Smith Jr', 'Sarah Jane Smith', 'Sean Smith', 'Paul Smith');
const meant = (people, said, isNew) => {
  const named = personNamed(people, spokenName(said), 0, isNew);
  return named.name ?? named;
};

test.each([
  ['john smith', 'John Smith'],
  ['Mr. Jon Smith, Jr.', 'John Smith Jr'],
  ['Sara Smyth', 'Sarah Jane Smith'],
  ['Shaun Smith', 'Sean Smith'],
  ['s e a n s m i t h', 'Sean Smith'],
  ['Sarah', 'Sarah Jane Smith'],
  ['Paula Smith', 'ambiguous'],
  ['Smith', 'ambiguous'],
  ['Rebecca Smith', 'nobody'],
  ['Paul Nakamura', 'nobody'],
])('on a family phone, %s is %s', (said, name) => expect(meant(family, said)).toBe(name));

test('the caller settles a near name, and an exact one is never new', () => {
  expect([true, false].map((isNew) => meant(family, 'Paula Smith', isNew))).toEqual(['nobody', 'Paul Smith']);
  expect(meant(family, 'Paul Smith', true)).toBe('Paul Smith');
});

test('a name that two holders fit picks neither, unless it is the spelling of one', () => {
  const pair = holders('Christopher Lee', 'Christine Lee');
  expect([meant(pair, 'Chris Lee'), meant(pair, 'Christine Lee')]).toEqual(['ambiguous', 'Christine Lee']);
});

test.skipIf(!hasOutsideData)("EVI's callers are told from a relative with the same surname", () => {
  const turns = readOutsideData('speech/names.tsv')
    .split('\n')
    .map((line) => line.split('\t'))
    .filter(([attempt]) => attempt === '0');
  const picks = turns.map(([, truth, heard = ''], at) => {
    const relative = `${turns[(at + 7) % turns.length][1].split(' ')[0]} ${truth.split(' ').at(-1)}`;
    const named = meant(holders(...new Set([truth, relative])), heard);
    return named === truth ? 'right' : named === relative ? 'wrong' : 'neither';
  });
  expect(picks).not.toContain('wrong');
  expect(picks.filter((pick) => pick === 'right').length / turns.length).toBeGreaterThan(0.65);
});
