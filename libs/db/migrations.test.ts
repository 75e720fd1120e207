import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SERVICE_NAMES } from '#libs/contracts/service-names.ts';
import { packagePath } from '#libs/files/package-files.ts';

const folders = ['libs/db', ...SERVICE_NAMES.map((name) => `services/${name}`)]
  .map((owner) => `${owner}/migrations`)
  .filter((folder) => existsSync(packagePath(folder)));

// Calendar's second migration is 100, so its third is 101.
const nextAfter = (folder, last) => (folder.includes('calendar') && last === 1 ? 100 : last + 1);

// A new database takes a migration with a lower number, so no other test sees that an existing one refuses to start.
test.each(folders)('each file in %s takes the number after the highest', (folder) => {
  const numbers = readdirSync(packagePath(folder))
    .sort()
    .map((name) => Number(name.slice(0, 3)));
  expect(numbers).toEqual([1, ...numbers.slice(0, -1).map((last) => nextAfter(folder, last))]);
});
