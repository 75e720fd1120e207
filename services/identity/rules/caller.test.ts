import { expect, test } from 'vitest';
import { hasOutsideData, readOutsideData } from '#eval/testing/outside-data.ts';
import { spokenName } from '#libs/speech/name.ts';
import { holderNamed } from './caller.ts';

const family = ['John Smith', 'John Smith Jr', 'Sarah Jane Smith', 'Sean Smith'].map((name) => ({ name }));

test.each([
  ['john smith', 'John Smith'],
  ['Mr. Jon Smith, Jr.', 'John Smith Jr'],
  ['Sara Smyth', 'Sarah Jane Smith'],
  ['Shaun Smith', 'Sean Smith'],
  ['s e a n s m i t h', 'Sean Smith'],
  ['Joan Smith', undefined],
  ['Jane Smith', undefined],
  ['Smith', undefined],
])('on a family phone, %s is %s', (said, name) => expect(holderNamed(family, said)?.name).toBe(name));

test('a name that two holders have picks neither', () => {
  expect(holderNamed([{ name: 'Ann Lee' }, { name: 'ann lee' }], 'Ann Lee')).toBeUndefined();
});

test.skipIf(!hasOutsideData)("EVI's callers are told from a relative with the same surname", () => {
  const turns = readOutsideData('speech/names.tsv')
    .split('\n')
    .map((line) => line.split('\t'))
    .filter(([attempt]) => attempt === '0');
  const picks = turns.map(([, truth, heard = ''], at) => {
    const relative = `${turns[(at + 7) % turns.length][1].split(' ')[0]} ${truth.split(' ').at(-1)}`;
    const holders = [...new Set([truth, relative])].map((name) => ({ name, right: name === truth }));
    return holderNamed(holders, spokenName(heard))?.right;
  });
  expect(picks).not.toContain(false);
  expect(picks.filter(Boolean).length / turns.length).toBeGreaterThan(0.65);
});
