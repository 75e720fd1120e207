import { readFileSync } from 'node:fs';
import { packagePath } from '#libs/package-files.ts';
import type { Point } from './distance.ts';
import { townKey } from './words.ts';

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

const NICKNAMES = new Map(
  Object.entries({
    stpete: 'stpetersburg',
    stpetersburgbch: 'stpetebch',
    nyc: 'newyork',
    philly: 'philadelphia',
    vegas: 'lasvegas',
    sanfran: 'sanfrancisco',
    jax: 'jacksonville',
    okc: 'oklahomacity',
    saltlake: 'saltlakecity',
    fla: 'florida',
    calif: 'california',
  }),
);

function lazy<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

function read(file: string): string {
  return readFileSync(packagePath('services/calendar/data', file), 'utf8');
}

/** The rows of a sorted table that begin with `key`. Searching the text in place needs no index in memory. */
function rowsOf(table: string, key: string): string[][] {
  const lineAt = (offset: number): number => table.lastIndexOf('\n', offset - 1) + 1;
  const prefix = `${key}\t`;
  let [low, high] = [0, table.length];
  while (low < high) {
    const middle = lineAt((low + high) >> 1);
    if (table.slice(middle, middle + prefix.length) < prefix) low = table.indexOf('\n', middle) + 1;
    else high = middle;
  }
  const rows: string[][] = [];
  while (table.startsWith(prefix, low)) {
    const end = table.indexOf('\n', low);
    rows.push(table.slice(low, end).split('\t'));
    low = end + 1;
  }
  return rows;
}

const zips = lazy(() => read('zips.tsv'));
const towns = lazy(() => read('towns.tsv'));
const states = lazy(() => {
  const byName = new Map<string, State>();
  for (const row of read('states.tsv').trim().split('\n')) {
    const [code = '', name = '', ...edges] = row.split('\t');
    const [south = 0, north = 0, west = 0, east = 0] = edges.map(Number);
    for (const each of [code, name]) byName.set(townKey(each), { code, south, north, west, east });
  }
  return byName;
});

export function findZip(code: string): Zip | undefined {
  const [, state, latitude, longitude] = rowsOf(zips(), code)[0] ?? [];
  return state ? { code, state, latitude: Number(latitude), longitude: Number(longitude) } : undefined;
}

/** Every town with a name, given as its `townKey`. */
export function findTowns(key: string): Town[] {
  return rowsOf(towns(), NICKNAMES.get(key) ?? key).map(([, state = '', population, codes = '']) => ({
    state,
    population: Number(population),
    zips: codes.split(' ').flatMap((code) => findZip(code) ?? []),
  }));
}

/** A state, from the `townKey` of its name or code. */
export function findState(key: string): State | undefined {
  return states().get(NICKNAMES.get(key) ?? key);
}
