import { join } from 'node:path';
import { describeMistake, type Mistake } from '#libs/config/mistakes.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { findZip } from './places.ts';

/** A ZIP code that does not exist would turn a site's customers away. */
export function zipMistake({ country, reception }: Site): Mistake | undefined {
  if (country !== 'US' || !reception) return undefined;
  const { service_area: area, crews } = reception;
  const lists = {
    'reception.service_area': [area?.zip ?? [], area?.zips ?? []].flat(),
    'reception.crews': crews.flatMap(({ zips = [] }) => zips),
  };
  for (const [path, codes] of Object.entries(lists)) {
    const unknown = codes.filter((code) => !findZip(code));
    if (unknown.length > 0) return { path, message: `There is no ZIP code ${unknown.join(', ')}.` };
  }
  return undefined;
}

export function checkZips(site: Site): void {
  const mistake = zipMistake(site);
  if (!mistake) return;
  throw new SetupError(
    `${join(site.dir, 'site.yaml')}: ${describeMistake(mistake)} Correct it, or set the site's country.`,
  );
}
