// Postcodes outside the United States, which are compared as text since Foyer has no map of them.
import { UNIT } from '#libs/address/words.ts';

/** How a country writes a postcode. The first group is its district, which alone is enough to place an address. */
const SHAPES: Record<string, RegExp> = {
  GB: /\b([A-Z] ?[A-Z]? ?\d{1,2}[A-Z]?)(?: ?(\d ?[A-Z] ?[A-Z])\b|(?= *(?:,|$|UK\b)))/g,
  CA: /\b([A-Z] ?\d ?[A-Z])(?:[ -]?(\d ?[A-Z] ?\d))?\b/g,
  IE: /\b([A-Z]\d[\dW])(?: ?([\dA-Z]{4}))?(?= *(?:,|$|IRELAND\b))/g,
  NL: /\b(\d{4})(?: ?([A-Z]{2}))?\b/g,
};
// Most countries use digits alone. Those that open a longer address are its house number.
const DIGITS = /(?:(?!^)|^(?=[\d -]+$))\b(\d{2,5}-\d{3,4}|\d{4,7}|\d{3} \d{2,3})\b/g;

const packed = (text: string): string => text.replace(/[ -]/g, '');

/** In Britain a district's number runs on, so LS1 is not the start of LS10, nor L of LS. SW1 does take in SW1A. */
function coversBritish(listed: string, district: string, rest: string): boolean {
  const [listedDistrict = '', listedRest = ''] = listed.split(/ +|(?=\d[A-Z]{2}$)/);
  const wider = [district, district.replace(/[A-Z]$/, ''), district.replace(/\d.*/, '')];
  return wider.includes(listedDistrict) && rest.startsWith(listedRest);
}

/** The district of an address's postcode, and the rest of it. */
function postcodeIn(address: string, country: string): [district: string, rest: string] | undefined {
  const text = address.replace(UNIT, '').replace(/^\W+/, '').toUpperCase().replace(/[.\n]/g, ',').trim();
  const found = [...text.matchAll(SHAPES[country] ?? DIGITS)];
  const [, first, second = ''] = found.findLast((match) => match[2]) ?? found.at(-1) ?? [];
  return first ? [packed(first), packed(second)] : undefined;
}

/** The parts of an address's postcode, each of which narrows it down. In Britain, LS10 is no part of LS1. */
function stepsOf(address: string, country: string): string[] {
  const [district = '', rest = ''] = postcodeIn(address, country) ?? [];
  const british = country === 'GB' && /^(\D+)(\d+)(.?)$/.exec(district);
  return [...(british ? british.slice(1) : district), ...rest];
}

/** How many steps two addresses' postcodes have in common from their start. */
export function stepsShared(a: string, b: string, country: string): number {
  const [ours, theirs] = [stepsOf(a, country), stepsOf(b, country)];
  const parting = ours.findIndex((step, at) => step !== theirs[at]);
  return parting < 0 ? ours.length : parting;
}

/** Whether an address's postcode begins with one of those listed. Nothing when it has none, or too little of one. */
export function isInPostcodes(listed: string[], address: string, country: string): boolean | undefined {
  const [district, rest = ''] = postcodeIn(address, country) ?? [];
  if (!district) return undefined;
  // YAML drops the zero from an unquoted 01067.
  const covers = (each: string): boolean =>
    country === 'GB'
      ? coversBritish(each, district, rest)
      : (district + rest).startsWith(packed(each)) || `0${each}` === district;
  if (listed.some(covers)) return true;
  // "LS1" is too little to tell whether it is in LS1 4.
  return !rest && listed.some((each) => each.startsWith(`${district} `)) ? undefined : false;
}
