import type { ServiceArea } from '#libs/config/sections/service-area.ts';
import { centreOf, milesBetween, type Point } from './distance.ts';
import { findZip, type State, type Town, type Zip } from './places.ts';
import type { Reading } from './read-address.ts';

export type Verdict =
  /** `point` is set when only the radius lets it in, so that the roads may yet rule it out. */
  | { kind: 'inside'; point?: Point }
  | { kind: 'outside' | 'namesakes' | 'on_the_edge' | 'contradiction' | 'bad_zip' | 'unplaced' };

// A caller to a business in Tampa who says "Clearwater" does not mean the village in Kansas.
const DWARFS = 5;
// GeoNames lists the population of every town above this.
const UNLISTED_POPULATION = 1000;
const WELL_KNOWN = 30_000;

/** Decides whether an address lies in an area. */
export function judge(area: ServiceArea, { zip, badZip, state, towns, doubtful }: Reading): Verdict {
  const centre = area.zip ? findZip(area.zip) : undefined;
  const inRadius = (point: Point): boolean => !!centre && milesBetween(centre, point) <= (area.miles ?? 0);
  const listed = ({ code }: Zip): boolean => area.zips.includes(code);
  const served = (each: Zip): boolean => listed(each) || inRadius(each);
  const inside = (zips: Zip[]): Verdict => ({ kind: 'inside', point: zips.every(listed) ? undefined : centreOf(zips) });
  const reaches = ({ code, south, north, west, east }: State): boolean => {
    const latitude = Math.min(Math.max(centre?.latitude ?? 0, south), north);
    const longitude = Math.min(Math.max(centre?.longitude ?? 0, west), east);
    return inRadius({ latitude, longitude }) || area.zips.some((each) => findZip(each)?.state === code);
  };
  const near = towns.filter((town) => town.zips.some(served));

  if (zip) {
    // One misheard digit makes another ZIP code, so a town that is certainly meant must agree with it.
    const meant = doubtful ? [] : towns.filter((town) => town.state === (state?.code ?? zip.state));
    const agrees = (town: Town): boolean =>
      town.zips.some((each) => served(each) === served(zip) || milesBetween(each, zip) < 15);
    if (meant.length > 0 && !meant.some(agrees)) return { kind: 'contradiction' };
    return served(zip) ? inside([zip]) : { kind: 'outside' };
  }

  if (near.length === 0) {
    if (state && !towns.some((town) => town.state === state.code)) {
      return { kind: !reaches(state) ? 'outside' : badZip ? 'bad_zip' : 'unplaced' };
    }
    if (towns.length === 0) return { kind: badZip ? 'bad_zip' : 'unplaced' };
    if (doubtful) return { kind: 'unplaced' };
    // A neighbourhood that we do not know often shares its name with a small town in another state.
    const homeState = (centre ?? findZip(area.zips[0] ?? ''))?.state;
    const meant = state || towns.some((town) => town.state === homeState || town.population >= WELL_KNOWN);
    return { kind: meant ? 'outside' : 'namesakes' };
  }

  const zips = near.flatMap((town) => town.zips);
  const size = (some: Town[]): number => Math.max(0, ...some.map((town) => town.population || UNLISTED_POPULATION));
  const home = zips.some(({ code }) => code === area.zip);
  if (!home && size(near) < DWARFS * size(towns.filter((town) => !near.includes(town)))) return { kind: 'namesakes' };
  return zips.every(served) ? inside(zips) : { kind: 'on_the_edge' };
}
