import { isHouseNumber } from '#libs/address/compare.ts';
import { DIRECTIONS, STREET_KINDS } from '#libs/address/place-words.ts';
import { AFTER_PLACE, isNumberWord, takeApart } from '#libs/address/words.ts';
import { isAbroad, soundsForeign } from './abroad.ts';
import { findState, findTowns, findZip, type State, type Town, type Zip } from './places.ts';

/** What an address says about where it is. */
export interface Whereabouts {
  zip?: Zip;
  /** It has a ZIP code that does not exist. */
  badZip: boolean;
  state?: State;
  /** Every town that its words may mean. */
  towns: Town[];
  /** Nothing sets the town apart from the street, as in "12 Via Roma". */
  doubtful: boolean;
  /** It names another country. Many a town has a country's name, and these are the ones with this. */
  abroad?: Town[];
  /** Another name goes with the town, and may be its region: "Dunedin, Otago". */
  qualified?: boolean;
}

const set = (words: string): Set<string> => new Set(words.split(/\s+/));

const BEFORE_TOWN = set('in near from to at serve service cover around outside about downtown is its of');
// One of these makes a remark of what follows a town, as in "Tampa, the blue house".
const REMARKS = set(`the a my our its is near by off behind next across at to with for please right now too area
  house gate door corner downtown county usa i we you thanks thank yes yeah side between`);
// Words that look like a state's code, and more often mean something else.
const NOT_ALWAYS_STATES = set('ct ne la in or me ok oh hi al mt');
const LONGEST_NAME = 5;

/** How surely a town's name starts at a place: never where a street's name must be. */
function startAt(words: string[], start: number): 'sure' | 'maybe' | 'never' {
  const before = words.slice(0, start);
  const isNumber = (word: string): boolean => isHouseNumber(word) || isNumberWord(word);
  const lastNamed = before.findLastIndex((word) => word !== ',' && !DIRECTIONS.has(word) && !isNumber(word));
  const named = before[lastNamed];
  const afterNumber = before.some((word, at) => at > lastNamed && isNumber(word));
  if (afterNumber && (named === undefined || BEFORE_TOWN.has(named))) return 'never';
  if (start === 0 || before.at(-1) === ',' || BEFORE_TOWN.has(before.at(-1) ?? '')) return 'sure';
  // In "12 Main St Petersburg", one "St" does for both.
  return STREET_KINDS.has(named ?? '') || afterNumber || words[start] === 'st' ? 'sure' : 'maybe';
}

function stateAt(words: string[], at: number): { state: State; end: number } | undefined {
  const start = words[at] === ',' ? at + 1 : at;
  for (const end of [start + 3, start + 2, start + 1]) {
    const state = end <= words.length ? findState(words.slice(start, end).join('')) : undefined;
    if (state && endsAt(words, end)) return { state, end };
  }
  return undefined;
}

function endsAt(words: string[], end: number): boolean {
  return end === words.length || words[end] === ',' || AFTER_PLACE.has(words[end] ?? '');
}

/** The towns whose names end at a place. */
function townsEndingAt(words: string[], end: number): Pick<Whereabouts, 'towns' | 'doubtful'> {
  const found = { sure: [] as Town[], maybe: [] as Town[], never: [] as Town[] };
  for (let start = Math.max(0, end - LONGEST_NAME); start < end; start++) {
    const name = words.slice(start, end);
    // There are towns named North and Court, but "Main St North" is in neither.
    if (name.every((word) => DIRECTIONS.has(word) || STREET_KINDS.has(word))) continue;
    const towns = findTowns(name.join(''));
    // The longest name wins, unless its first word may belong to the street.
    const shared = DIRECTIONS.has(words[start - 1] ?? '') || words[start - 1] === 'st';
    const strength = towns.length > 0 ? startAt(words, start) : 'never';
    if (found[strength].length === 0 || (shared && start > 1 && words[start - 2] !== ','))
      found[strength].push(...towns);
  }
  return found.sure.length > 0 ? { towns: found.sure, doubtful: false } : { towns: found.maybe, doubtful: true };
}

/** The last country that stands apart or after a town, and the towns of its name. "12 Jamaica Ave" names none. */
function countryIn(words: string[]): { towns: Town[]; end: number } | undefined {
  for (let start = words.length - 1; start >= 0; start--) {
    for (let end = start + 1; end <= Math.min(words.length, start + LONGEST_NAME); end++) {
      const name = words.slice(start, end).join('');
      // A postcode may follow it.
      if (!isAbroad(name) || !(endsAt(words, end) || /\d/.test(words[end] ?? ''))) continue;
      const before = words[start - 1] ?? ',';
      const endsTown = !STREET_KINDS.has(before) && townsEndingAt(words, start).towns.length > 0;
      if (before === ',' || before === 'in' || endsTown) return { towns: findTowns(name), end };
    }
  }
  return undefined;
}

function hasStreet(words: string[]): boolean {
  const number = words.findIndex(isHouseNumber);
  return number >= 0 && words.slice(number).some((word) => STREET_KINDS.has(word));
}

function isQualified(words: string[], townEnd: number): boolean {
  const [next] =
    words
      .slice(townEnd)
      .join(' ')
      .match(/[^, ][^,]*/) ?? [];
  const name = next?.split(' ') ?? [];
  if (name.length === 0 || name.some((word) => REMARKS.has(word))) return false;
  // In a street address, it is nearly always a neighbourhood, a county or a note for the driver.
  return hasStreet(words) || STREET_KINDS.has(name.at(-1) ?? '') ? name.some(soundsForeign) : true;
}

function readPlace(words: string[]): Omit<Whereabouts, 'zip' | 'badZip'> {
  const ends = words.map((_, at) => words.length - at).filter((end) => words[end - 1] !== ',');
  const places = ends.map((end) => {
    const { state, end: stateEnd } = stateAt(words, end) ?? {};
    const named = state || endsAt(words, end) ? townsEndingAt(words, end) : { towns: [], doubtful: true };
    const plainState = words[end] === ',' || !NOT_ALWAYS_STATES.has(words[end] ?? '');
    return { ...named, end, state, stateEnd, plainState };
  });

  for (const { towns, state, stateEnd, doubtful, plainState } of places) {
    const inState = towns.filter((town) => town.state === state?.code);
    if (inState.length > 0 && (plainState || !doubtful))
      return { state, towns: inState, doubtful: false, abroad: countryIn(words.slice(stateEnd))?.towns };
  }
  const named = places.filter(({ end, towns }) => towns.length > 0 && endsAt(words, end));
  // A state with no town that we know. It is not the street's name, but may be a town's, as Washington is.
  const pastStreet = (end: number): boolean =>
    words[end] === ',' || !isNumberWord(words[0]) || words.slice(0, end).some((word) => STREET_KINDS.has(word));
  const stated = places.findLast(({ state, end, plainState }) => state && plainState && pastStreet(end));
  const whole = stateAt(words, 0);
  const alone = whole?.end === words.length ? whole : stated && stateAt(words, stated.end);
  if (alone) {
    const towns = named.find(({ end }) => end === alone.end)?.towns ?? [];
    return { state: alone.state, towns, doubtful: false, abroad: countryIn(words.slice(alone.end))?.towns };
  }
  const town = named.findLast((place) => !place.doubtful) ?? named[0];
  const { towns = [], doubtful = false, end = words.length } = town ?? {};
  const country = countryIn(words);
  // Before the town, a country's name may be a building's or a person's.
  // So may a last word after a street and a town: "12 Oak St, Largo, Chad".
  const isLastWord = country?.end === words.length && country.end === end + 2 && hasStreet(words);
  if (country && town && (country.end < end || isLastWord || hasStreet(words.slice(country.end))))
    return { towns, doubtful, qualified: true };
  return { towns, doubtful, abroad: country?.towns, qualified: isQualified(words, end) };
}

/** "33572 Apollo Beach" begins with its ZIP code, where "33572 Main St" has a house number. */
function leadingZip([code = '', ...rest]: string[]): string | undefined {
  const towns = findTowns(rest.filter((word) => word !== ',').join(''));
  return towns.some(({ zips }) => zips.some((zip) => zip.code === code)) ? code : undefined;
}

/** Looks up a United States address as it is written or spoken. */
export function locate(address: string): Whereabouts {
  const { words, zip: written } = takeApart(address);
  const code = written ?? leadingZip(words);
  const zip = code ? findZip(code) : undefined;
  return { zip, badZip: !!code && !zip, ...readPlace(code && !written ? words.slice(1) : words) };
}

/** Whether an address is no more than a town, a state and a postcode, which no crew could find. */
export function lacksStreet(address: string): boolean {
  const { words, zip } = takeApart(address);
  const place = (!zip && leadingZip(words) ? words.slice(1) : words).filter((word) => word !== ',');
  const isTown = (end: number): boolean => findTowns(place.slice(0, end).join('')).length > 0;
  const isState = (start: number): boolean => start === place.length || !!findState(place.slice(start).join(''));
  if (place.every(isNumberWord) || isState(0) || place.some((_, at) => isTown(at + 1) && isState(at + 1))) return true;
  // Elsewhere: a name or two beside a postcode, such as "Leeds LS1 4AP" or "Sydney NSW 2000".
  const isPostcode = (word: string, at: number): boolean =>
    /^[a-z]{1,2}\d\w*$|^\d[a-z][a-z\d]$/.test(word) || (at > 0 && /^\d{4,}$/.test(word));
  const names = place.filter((word, at) => !isPostcode(word, at));
  const hasPostcode = !!zip || names.length < place.length;
  return hasPostcode && names.length < 3 && !names.some(isHouseNumber);
}
