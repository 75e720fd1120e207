import { join } from 'node:path';
import { describeMistake, type Mistake } from '#libs/config/mistakes.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { findZip } from './places.ts';

/** A ZIP code that does not exist would turn a site's customers away. */
export function zipMistake({ country, reception }: Site): Mistake | undefined {
  const area = country === 'US' ? reception?.service_area : undefined;
  const unknown = [area?.zip ?? [], area?.zips ?? []].flat().filter((code) => !findZip(code));
  if (unknown.length === 0) return undefined;
  return { path: 'reception.service_area', message: `There is no ZIP code ${unknown.join(', ')}.` };
}

export function checkZips(site: Site): void {
  const mistake = zipMistake(site);
  if (!mistake) return;
  throw new SetupError(
    `${join(site.dir, 'site.yaml')}: ${describeMistake(mistake)} Correct it, or set the site's country.`,
  );
}
