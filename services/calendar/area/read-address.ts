import { isHouseNumber } from '#libs/speech/address.ts';
import { DIRECTIONS, STREET_KINDS } from '#libs/speech/place-words.ts';
import { isAbroad, soundsForeign } from './abroad.ts';
import { findState, findTowns, findZip, type State, type Town, type Zip } from './places.ts';
import { digitsAt, wordsOf } from './words.ts';

/** What an address says about where it is. */
export interface Reading {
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
const AFTER_TOWN = set('area near by off on at zip zipcode right please now too but in');
// One of these makes a remark of what follows a town, as in "Tampa, the blue house".
const REMARKS = set(`the a my our its is near by off behind next across at to with for please right now too area
  house gate door corner downtown county usa i we you thanks thank yes yeah side between`);
const BEFORE_ZIP = set('zip zipcode code is');
// Words that look like a state's code, and more often mean something else.
const NOT_ALWAYS_STATES = set('ct ne la in or me ok oh hi al mt');
const UNIT =
  /(?:\b(?:apt|apartment|unit|suite|ste|lot|building|bldg|floor|room|box|gate code)\b[ #]*|# )(?:\w*\d\w*|\w)\b/g;
const COUNTRY = / (?:usa?|(?<=, )america|united states(?: of america)?)$/;
const LONGEST_NAME = 5;

/** The words and places of a ZIP code. Digits that a street's name follows are a house number. */
function locateZip(words: string[]): { code: string; start: number; end: number } | undefined {
  for (let end = words.length; end > 0; end--) {
    if (digitsAt(words, end - 1) === undefined || digitsAt(words, end) !== undefined) continue;
    // The run of digits, from each of its words to its end.
    const tails: { code: string; start: number }[] = [];
    for (let start = end - 1; digitsAt(words, start) !== undefined; start--) {
      tails.push({ code: `${digitsAt(words, start)}${tails.at(-1)?.code ?? ''}`, start });
    }
    const five = tails.find(({ code }) => code.length === 5);
    const nine = tails.find(({ code }) => code.length === 9 && findZip(code.slice(0, 5)));
    const found = nine && (!five || nine === tails.at(-1)) ? nine : five;
    if (!found) continue;
    const code = found.code.slice(0, 5);
    const rest = words.slice(end).filter((word) => word !== ',');
    const ends = rest.length === 0 || AFTER_TOWN.has(rest[0] ?? '') || (found.start > 0 && words[end] === ',');
    const ownTown = findTowns(rest.join('')).some((town) => town.zips.some((zip) => zip.code === code));
    const announced = BEFORE_ZIP.has(words[found.start - 1] ?? '') && words.some((word) => word.startsWith('zip'));
    if (ends || ownTown || announced) return { code, start: found.start, end };
  }
  return undefined;
}

/** How surely a town's name starts at a place: never where a street's name must be. */
function startAt(words: string[], start: number): 'sure' | 'maybe' | 'never' {
  const before = words.slice(0, start);
  const isNumber = (word: string, at: number): boolean => isHouseNumber(word) || digitsAt(words, at) !== undefined;
  const lastNamed = before.findLastIndex((word, at) => word !== ',' && !DIRECTIONS.has(word) && !isNumber(word, at));
  const named = before[lastNamed];
  const afterNumber = before.some((word, at) => at > lastNamed && isNumber(word, at));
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
  return end === words.length || words[end] === ',' || AFTER_TOWN.has(words[end] ?? '');
}

/** The towns whose names end at a place. */
function townsEndingAt(words: string[], end: number): Pick<Reading, 'towns' | 'doubtful'> {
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

function readPlace(words: string[]): Omit<Reading, 'zip' | 'badZip'> {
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
    words[end] === ',' ||
    digitsAt(words, 0) === undefined ||
    words.slice(0, end).some((word) => STREET_KINDS.has(word));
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
  if (country && town && (country.end < end || hasStreet(words.slice(country.end))))
    return { towns, doubtful, qualified: true };
  return { towns, doubtful, abroad: country?.towns, qualified: isQualified(words, end) };
}

/** Reads a United States address as it is written or spoken. */
export function readAddress(address: string): Reading {
  const words = wordsOf(wordsOf(address).join(' ').replace(COUNTRY, '').replace(UNIT, ','));
  const found = locateZip(words);
  if (found) words.splice(found.start, found.end - found.start, ',');
  const zip = found && findZip(found.code);
  const place = words.filter((word, at) => word !== ',' || (at > 0 && words[at - 1] !== ','));
  if (place.at(-1) === ',') place.pop();
  return { zip, badZip: Boolean(found && !zip), ...readPlace(place) };
}
