import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// The package resolves itself by name, which holds in the source tree and in the bundle alike.
const root = dirname(createRequire(import.meta.url).resolve('foyer/package.json'));

/** The path of a file that ships with Foyer, such as a prompt or a migration. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}

/** The made-up businesses that the demo serves. */
export const SAMPLE_SITES = packagePath('infra/sites');
