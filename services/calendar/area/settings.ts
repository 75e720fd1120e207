import { join } from 'node:path';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { findZip } from './places.ts';

/** Throws if a site names a ZIP code that does not exist, which would turn its customers away. */
export function checkZips({ country, reception, dir }: Site): void {
  const area = country === 'US' ? reception?.service_area : undefined;
  const unknown = [area?.zip ?? [], area?.zips ?? []].flat().filter((code) => !findZip(code));
  if (unknown.length === 0) return;
  throw new SetupError(
    `${join(dir, 'site.yaml')}: reception.service_area: There is no ZIP code ${unknown.join(', ')}. Correct it, or set the site's country.`,
  );
}
