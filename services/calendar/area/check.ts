import type { ServiceArea } from '#libs/config/sections/service-area.ts';
import type { Context } from '#libs/service/context.ts';
import { locate } from './locate.ts';
import { findZip } from './places.ts';
import { isInPostcodes } from './postcodes.ts';
import { drivingMiles } from './routes.ts';
import { judge, type Verdict } from './rules.ts';

export interface AddressCheck {
  status: 'in_area' | 'out_of_area' | 'ambiguous';
  /** What the model should say or do next. */
  instruction: string;
  /** Why the owner should look at the address, if it is booked all the same. */
  flag?: string;
}

type Finding = Verdict['kind'] | 'no_data' | 'no_postcode';

const askAgain = (why: string): AddressCheck => ({
  status: 'ambiguous',
  instruction: `${why} Then try again with the whole address. If they cannot say, offer a callback.`,
  flag: 'The address could not be placed, so it was not checked against the service area.',
});

const CHECKS: Record<Finding, AddressCheck> = {
  inside: { status: 'in_area', instruction: 'We serve that address. Go on.' },
  outside: {
    status: 'out_of_area',
    instruction: 'Do not book a visit there.',
    flag: 'The address is outside the service area.',
  },
  namesakes: askAgain('Several places have that name. Ask for the state or the ZIP code.'),
  on_the_edge: askAgain('We serve only part of that town. Ask for the ZIP code.'),
  contradiction: askAgain(
    'That ZIP code is not in that town. Ask for both again, and leave out one they are unsure of.',
  ),
  bad_zip: askAgain('There is no such ZIP code. Ask for it again, or for the town.'),
  unplaced: askAgain('Ask for the town and the ZIP code.'),
  no_postcode: askAgain('Ask for the whole postcode, and write it as on a letter.'),
  no_data: {
    status: 'in_area',
    instruction: 'Go on. The office will confirm that we cover that address.',
    flag: 'Foyer has no map of this service area, so the address was not checked.',
  },
};

function findByPostcode({ zip, zips }: ServiceArea, address: string, country: string): Finding {
  const isListed = isInPostcodes(zips, address, country);
  if (isListed) return 'inside';
  // A radius takes a map.
  if (zip) return 'no_data';
  return isListed === false ? 'outside' : 'no_postcode';
}

async function find(context: Context, address: string): Promise<Finding> {
  const { site } = context;
  const area = site.reception?.service_area;
  if (!area) return 'inside';
  if (site.country !== 'US') return findByPostcode(area, address, site.country);
  const centre = area.zip ? findZip(area.zip) : undefined;
  const verdict = judge(area, locate(address));
  // A road is never shorter than the straight line, so only an address inside is worth asking about.
  if (verdict.kind !== 'inside' || !verdict.point || !centre) return verdict.kind;
  const miles = await drivingMiles(context, area, centre, verdict.point);
  return (miles ?? 0) > (area.miles ?? 0) ? 'outside' : 'inside';
}

/** Answers "do you come to…?", for which an address must say where it is. */
export async function locateAddress(context: Context, address: string): Promise<AddressCheck> {
  return CHECKS[await find(context, address)];
}

/** The check before a booking. Someone who names no town is most likely local, so they are booked and flagged. */
export async function checkAddress(context: Context, address: string): Promise<AddressCheck> {
  const finding = await find(context, address);
  if (finding !== 'unplaced') return CHECKS[finding];
  return {
    ...CHECKS.no_data,
    flag: 'The address names no known town, so it was not checked against the service area.',
  };
}
