import { expect, test } from 'vitest';
import { packagePath } from '#libs/files/package-files.ts';
import { siteSchemaJson } from '../site-files/schema.ts';
import { routesPage, siteKeysPage, subjectsPage, toolsPage } from './pages.ts';

test.each([
  ['docs/reference/tools.md', toolsPage],
  ['docs/reference/routes.md', routesPage],
  ['docs/reference/subjects.md', subjectsPage],
  ['docs/reference/site-keys.md', siteKeysPage],
  ['infra/site.schema.json', siteSchemaJson],
])('%s agrees with the declarations; "npm run reference" rewrites it', async (file, generate) => {
  await expect(generate()).toMatchFileSnapshot(packagePath(file));
});
