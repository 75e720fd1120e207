import { expect, test } from 'vitest';
import { siteFile } from '#libs/config/site.ts';
import { chooseTeam } from './teams.ts';

const teams = [
  { name: 'office' },
  { name: 'IT', handles: 'logins' },
  { name: 'field crew', handles: 'site visits and complaints' },
];
const site = siteFile.parse({ name: 'Green', timezone: 'America/New_York', country: 'US', reception: { teams } });

test.each([
  ['it', 'IT'],
  ['the IT desk', 'IT'],
  ['Field-crew, please', 'field crew'],
  ['complaint', 'field crew'],
  ['site visits', 'field crew'],
  ['security', 'office'],
  [undefined, 'office'],
])('a caller who asks for %j gets %s', (asked, name) => {
  expect(chooseTeam(site, asked).name).toBe(name);
});
