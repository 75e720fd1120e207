import { remembered } from '#libs/cache/remembered.ts';
import type { Site } from '#libs/config/site.ts';
import { centreOf, milesBetween } from './distance.ts';
import { locate } from './locate.ts';
import { isListed, type Zip } from './places.ts';
import { isInPostcodes, stepsShared } from './postcodes.ts';
import { serves } from './rules.ts';

// A search asks about the same few addresses for every crew and slot.
const locationOf = remembered(locate);

/** The ZIP codes that an address may be in: its own, or those of the towns of its name that the site works in. */
function zipsOf({ reception }: Site, address: string): Zip[] {
  const { zip, towns, doubtful, abroad } = locationOf(address);
  if (zip) return [zip];
  if (doubtful || abroad) return [];
  const area = reception?.service_area;
  const near = towns.filter((town) => area && town.zips.some((each) => serves(area, each)));
  return (near.length > 0 ? near : towns).flatMap((town) => town.zips);
}

/** Whether an address lies in some ZIP codes or postcode districts. Nothing when it does not say enough to tell. */
export function inTerritory(site: Site, territory: string[], address: string): boolean | undefined {
  if (site.country !== 'US') return isInPostcodes(territory, address, site.country);
  const zips = zipsOf(site, address);
  const inside = zips.filter((zip) => isListed(zip, territory));
  if (inside.length > 0) return inside.length === zips.length ? true : undefined;
  return zips.length > 0 ? false : undefined;
}

/**
 * A measure by which to compare distances from one address, unless the two say too little. Foyer has a map of the US
 * only, where it is the miles between the middles of their ZIP codes or towns. Elsewhere, it falls as their postcodes
 * have more in common.
 */
export function howFarApart(site: Site, a: string, b: string): number | undefined {
  if (site.country !== 'US') {
    const shared = stepsShared(a, b, site.country);
    return shared > 0 ? 1 / shared : undefined;
  }
  const [from, to] = [a, b].map((address) => {
    const zips = zipsOf(site, address);
    return new Set(zips.map(({ state }) => state)).size === 1 ? centreOf(zips) : undefined;
  });
  return from && to && milesBetween(from, to);
}
