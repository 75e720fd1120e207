import { memoize } from '#libs/cache/memoize.ts';
import type { ServiceArea } from '#libs/config/sections/service-area.ts';
import { centreOf, milesBetween, type Point } from './distance.ts';
import type { Whereabouts } from './locate.ts';
import { findZip, isListed, type State, type Town, type Zip } from './places.ts';

export type Verdict =
  /** `point` is set when only the radius lets it in, so that the roads may yet rule it out. */
  | { kind: 'inside'; point?: Point }
  | { kind: 'outside' | 'namesakes' | 'on_the_edge' | 'contradiction' | 'bad_zip' | 'unplaced' };

// A caller to a business in Tampa who says "Clearwater" does not mean the village in Kansas.
const DWARFS = 5;
// GeoNames lists the population of every town above this.
const UNLISTED_POPULATION = 1000;
const WELL_KNOWN = 30_000;
// People name the town next door for a ZIP code this near to it.
const NEIGHBOURING_MILES = 15;

const circleOf = memoize(({ zip = '', miles = 0 }: ServiceArea) => ({ centre: findZip(zip), miles }));

function inRadius(area: ServiceArea, point: Point): boolean {
  const { centre, miles } = circleOf(area);
  return !!centre && milesBetween(centre, point) <= miles;
}

export function serves(area: ServiceArea, zip: Zip): boolean {
  return isListed(zip, area.zips) || inRadius(area, zip);
}

function reaches(area: ServiceArea, { code, south, north, west, east }: State): boolean {
  const { centre } = circleOf(area);
  const latitude = Math.min(Math.max(centre?.latitude ?? 0, south), north);
  const longitude = Math.min(Math.max(centre?.longitude ?? 0, west), east);
  return inRadius(area, { latitude, longitude }) || area.zips.some((each) => findZip(each)?.state === code);
}

function inside(area: ServiceArea, zips: Zip[]): Verdict {
  const allListed = zips.every((zip) => isListed(zip, area.zips));
  return { kind: 'inside', point: allListed ? undefined : centreOf(zips) };
}

function largest(towns: Town[]): number {
  return Math.max(0, ...towns.map((town) => town.population || UNLISTED_POPULATION));
}

/** One misheard digit makes another ZIP code, so a town that is certainly meant must agree with it. */
function judgeZip(area: ServiceArea, zip: Zip, { state, towns, doubtful }: Whereabouts): Verdict {
  const isServed = serves(area, zip);
  const meant = doubtful ? [] : towns.filter((town) => town.state === (state?.code ?? zip.state));
  const agrees = (each: Zip): boolean =>
    serves(area, each) === isServed || milesBetween(each, zip) < NEIGHBOURING_MILES;
  if (meant.length > 0 && !meant.some((town) => town.zips.some(agrees))) return { kind: 'contradiction' };
  return isServed ? inside(area, [zip]) : { kind: 'outside' };
}

/** An address that names no town that we serve. */
function judgeElsewhere(area: ServiceArea, { badZip, state, towns, doubtful }: Whereabouts): Verdict {
  const unknown: Verdict = { kind: badZip ? 'bad_zip' : 'unplaced' };
  if (state && !towns.some((town) => town.state === state.code))
    return reaches(area, state) ? unknown : { kind: 'outside' };
  if (towns.length === 0) return unknown;
  if (doubtful) return { kind: 'unplaced' };
  // A neighbourhood that we do not know often shares its name with a small town in another state.
  const homeState = findZip(area.zip ?? area.zips[0] ?? '')?.state;
  const isMeant = state || towns.some((town) => town.state === homeState || town.population >= WELL_KNOWN);
  return { kind: isMeant ? 'outside' : 'namesakes' };
}

/** Decides whether an address lies in an area. */
export function judge(area: ServiceArea, whereabouts: Whereabouts): Verdict {
  const { zip, towns, abroad, qualified } = whereabouts;
  const isNear = (town: Town): boolean => town.zips.some((each) => serves(area, each));
  // Other countries have postcodes of five digits too.
  if (abroad && !abroad.some(isNear)) return { kind: zip && serves(area, zip) ? 'contradiction' : 'outside' };
  if (zip) return judgeZip(area, zip, whereabouts);
  const near = towns.filter(isNear);
  if (near.length === 0) return judgeElsewhere(area, whereabouts);

  const zips = near.flatMap((town) => town.zips);
  const isHome = zips.some(({ code }) => code === circleOf(area).centre?.code);
  const dwarfsNamesakes = largest(near) >= DWARFS * largest(towns.filter((town) => !near.includes(town)));
  if (qualified || !(isHome || dwarfsNamesakes)) return { kind: 'namesakes' };
  return zips.every((each) => serves(area, each)) ? inside(area, zips) : { kind: 'on_the_edge' };
}
