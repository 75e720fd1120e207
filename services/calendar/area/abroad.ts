import { getCountries } from 'libphonenumber-js/min';
import { townKey } from './places.ts';

// Those that share many town names with the United States, and countries' other names.
const REGIONS = `England, Scotland, Wales, Northern Ireland, UK, Britain, Great Britain, Holland, The Netherlands, Turkey,
  Czech Republic, Russian Federation, Korea, Hong Kong, UAE, NZ, Europe, Africa, Asia, Alberta, British Columbia,
  Manitoba, New Brunswick, Newfoundland, Nova Scotia, Ontario, Prince Edward Island, Quebec, Saskatchewan, Yukon,
  New South Wales, NSW, Queensland, South Australia, Tasmania, Western Australia, Baja California`;

// A town, a county or a neighbourhood at home may have one of these names too, so they are only asked about.
const PROVINCES = new Set(
  `oblast krai province prefecture bc ab mb nb ns qc sk qld vic tas victoria otago canterbury waikato fife lothian highland
  yorkshire lancashire cheshire hampshire devon cornwall dorset somerset surrey sussex kent essex suffolk norfolk`.split(
    /\s+/,
  ),
);

let names: Set<string> | undefined;

function listNames(): Set<string> {
  const english = new Intl.DisplayNames('en', { type: 'region' });
  const countries = getCountries().flatMap((code) => (code === 'US' ? [] : (english.of(code) ?? [])));
  return new Set([...countries, ...REGIONS.split(/,\s+/)].map((name) => townKey(name.replace('&', 'and'))));
}

/** Whether a `townKey` names a country or a region outside the United States. */
export function isAbroad(key: string): boolean {
  names ??= listNames();
  return names.has(key);
}

/** Whether a word may be another country's province, or a part of its postcode, such as KY8. */
export function soundsForeign(word: string): boolean {
  return PROVINCES.has(word) || /^[a-z]{1,2}\d[a-z\d]?$|[^a-z\d]/.test(word);
}
