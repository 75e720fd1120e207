import { expect, test } from 'vitest';
import { siteFile } from '#libs/config/site.ts';
import { chooseTeam, teamNamed } from './teams.ts';

const siteWith = (...teams) => siteFile.parse({ name: 'Green', timezone: 'America/New_York', reception: { teams } });
const site = siteWith({ name: 'office' }, { name: 'IT', handles: 'logins' }, { name: 'emergency engineer' });

test.each([
  ['it', 'IT'],
  ['Emergency Engineer', 'emergency engineer'],
  [undefined, 'office'],
])('a model that asks for %j gets %s', (asked, name) => {
  expect(chooseTeam(site, asked).name).toBe(name);
});

test.each(['emergency', 'the IT desk', 'logins', 'security'])('%j is refused with the choices', (asked) => {
  expect(() => chooseTeam(site, asked)).toThrow('office, IT, emergency engineer');
});

test('with one team there is nothing to choose, and a callback whose team has gone falls to the first', () => {
  expect(chooseTeam(siteWith(), 'billing').name).toBe('office');
  expect(teamNamed(site, 'disbanded').name).toBe('office');
});
