import { NICKNAMES } from '#libs/address/place-words.ts';
import { wordsOf } from '#libs/address/words.ts';
import { SortedTable } from '#libs/files/sorted-table.ts';
import type { Point } from './distance.ts';

export interface Zip extends Point {
  code: string;
  state: string;
}

export interface Town {
  state: string;
  /** 0 when unknown, which means small. */
  population: number;
  zips: Zip[];
}

export interface State {
  code: string;
  south: number;
  north: number;
  west: number;
  east: number;
}

const zips = new SortedTable('services/calendar/data/zips.tsv');
const towns = new SortedTable('services/calendar/data/towns.tsv');
const states = new SortedTable('services/calendar/data/states.tsv');

/** The same for "St. Petersburg" and "Saint Petersburg", or "LaBelle" and "La Belle". */
export function townKey(name: string): string {
  return wordsOf(name).join('');
}

/** YAML reads an unquoted 02134 as a number, and drops the zero. */
export function isListed(zip: Zip, codes: string[]): boolean {
  return codes.some((code) => code.padStart(5, '0') === zip.code);
}

export function findZip(written: string): Zip | undefined {
  const code = written.padStart(5, '0');
  const [state, latitude, longitude] = zips.find(code)[0] ?? [];
  return state ? { code, state, latitude: Number(latitude), longitude: Number(longitude) } : undefined;
}

/** Every town with a name, given as its `townKey`. */
export function findTowns(key: string): Town[] {
  return towns.find(NICKNAMES.get(key) ?? key).map(([state = '', population, codes = '']) => ({
    state,
    population: Number(population),
    zips: codes.split(' ').flatMap((code) => findZip(code) ?? []),
  }));
}

/** A state, from the `townKey` of its name or code. */
export function findState(key: string): State | undefined {
  const [code, ...edges] = states.find(NICKNAMES.get(key) ?? key)[0] ?? [];
  const [south = 0, north = 0, west = 0, east = 0] = edges.map(Number);
  return code ? { code, south, north, west, east } : undefined;
}
