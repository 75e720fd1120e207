import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '#libs/files/package-files.ts';

test('each test that docs/guarantees.md names exists', () => {
  const named = readFileSync(packagePath('docs/guarantees.md'), 'utf8').match(/[\w/.-]+\.test\.ts/g);
  expect(named.filter((path) => !existsSync(packagePath(path)))).toEqual([]);
});
