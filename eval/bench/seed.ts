import { randomInt } from 'node:crypto';
import { sampleSite } from '#eval/testing/sample-site.ts';
import type { SiteContent } from '#infra/world/site-content.ts';
import { addDays, type Day, weekdayOf } from '#libs/time/zone.ts';
import { fire } from './load.ts';
import { CALLBOX, phoneOf, pick, SECRET, type Shots } from './shots.ts';

export const CREWS = 25;
export const SERVICE = 'Design call';

const SYLLABLES = 'ba ko mi ra den sul tor vin gar lo pe ther an wick fo ny jas hum ce dri'.split(' ');

/** A name of its own for each number below 64 million, and no two within one edit of each other by chance. */
export function nameOf(number: number): string {
  const scattered = (number * 7919 + 104_729) % 20 ** 6;
  const word = (from: number): string =>
    [0, 1, 2].map((at) => SYLLABLES[Math.floor(scattered / 20 ** (from + at)) % 20]).join('');
  return [word(0), word(3)].map((part) => part[0]?.toUpperCase() + part.slice(1)).join(' ');
}

/** A name that no imported customer has. */
export function newName(): string {
  return nameOf(randomInt(1e6, 6e7));
}

// The ceilings are counted, but never met.
const ceilings = { bookings_a_day: 1000 };

/** The sample business with more crews, a year's horizon and a door. */
export function benchSite(vapiUrl: string, more: SiteContent = {}): SiteContent {
  return sampleSite('greenscape', {
    vapi: { api_url: vapiUrl },
    door: { secret: SECRET, callers: [CALLBOX], misses_per_hour: 10_000 },
    ...more,
    reception: { secret: SECRET, crews: CREWS, horizon: '365d', closed: [], ceilings, ...(more.reception as object) },
  });
}

/** Monday to Friday, starting `offset` days from today and going in the direction of `step`. */
export function* workdays(offset: number, step: 1 | -1): Generator<Day, never> {
  for (let day = addDays(new Date().toISOString().slice(0, 10), offset); ; day = addDays(day, step)) {
    if (weekdayOf(day) < 5) yield day;
  }
}

function csv(header: string, count: number, row: (at: number) => string): string {
  return `${header}\n${Array.from({ length: count }, (_, at) => row(at)).join('\n')}\n`;
}

async function importRows(shots: Shots, path: string, count: number, file: string): Promise<void> {
  await fire(shots.api('POST', path, `"added":${count},`, file));
}

export function customersFile(count: number): string {
  const row = (at: number): string =>
    `${nameOf(at)},${phoneOf(at)},c${at}@example.com,"${at} Bay Street, St. Petersburg, FL 33701"`;
  return csv('name,phone,email,address', count, row);
}

export function importCustomers(shots: Shots): Promise<void> {
  return importRows(shots, 'customers/import', shots.customers, customersFile(shots.customers));
}

/** One appointment for each customer, over the 500 working days that end two months from now. */
export function importAppointments(shots: Shots): Promise<void> {
  const days = workdays(60, -1);
  const dates = Array.from({ length: 500 }, () => days.next().value);
  const row = (at: number): string => {
    const place = Math.floor(at / dates.length);
    const start = `${dates[at % dates.length]} ${String(8 + Math.floor(place / CREWS)).padStart(2, '0')}:00`;
    return `${nameOf(at)},${phoneOf(at)},${SERVICE},${start},Crew ${1 + (place % CREWS)}`;
  };
  return importRows(
    shots,
    'appointments/import',
    shots.customers,
    csv('name,phone,service,start,crew', shots.customers, row),
  );
}

export function importPasses(shots: Shots): Promise<void> {
  return importRows(shots, 'passes/import', shots.passes, csv('name', shots.passes, nameOf));
}

const WHENS = [
  'tomorrow morning',
  'next Wednesday',
  'Friday after three',
  'sometime next week',
  'as soon as possible',
  'the 16th',
  'Thursday at 2',
  'in two weeks',
  'next month',
  'Monday afternoon',
];

export function someWhen(): string {
  return pick(WHENS);
}
