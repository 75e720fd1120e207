import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '#libs/files/package-files.ts';
import { SERVER_CHECKS } from './server-checks.ts';

test.each(SERVER_CHECKS)('eval:checks can still find $name', ({ file, code }) => {
  expect(readFileSync(packagePath(file), 'utf8')).toContain(code);
});
