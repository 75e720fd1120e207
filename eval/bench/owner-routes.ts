import { randomInt } from 'node:crypto';
import { memoize } from '#libs/cache/memoize.ts';
import { addDays, mondayOf } from '#libs/time/day.ts';
import { book } from './call-routes.ts';
import { freeSlot } from './free-slots.ts';
import { fire } from './load.ts';
import type { Route } from './route.ts';
import { newName, SERVICE } from './seed.ts';
import { phoneOf, type Shots } from './shots.ts';

const ITEMS = '"items":[{';
const MAYBE_ITEMS = '"items":[';
const ID = '"id":"';

const today = (): string => new Date().toISOString().slice(0, 10);

/** One for each site, on Sundays, where it takes no time that another route needs. */
const someSeries = memoize(async (site: Shots): Promise<string> => {
  const start_time = `${addDays(mondayOf(today()), 13)}T10:00`;
  const series = {
    customer_id: await someCustomer(site),
    service: SERVICE,
    start_time,
    repeat: 'weekly',
    override: true,
  };
  return JSON.parse(await fire(site.api('POST', 'appointments', ID, series))).series_id;
});

/** What a `<placeholder>` in a route's name stands for. */
const PLACEHOLDERS: Record<string, (site: Shots) => string | Promise<string>> = {
  today,
  series: someSeries,
  'free time': async (site) => encodeURIComponent((await freeSlot(site)).start_time),
  number: (site) => phoneOf(randomInt(site.customers)).slice(-10),
  'part of a number': (site) => phoneOf(randomInt(site.customers)).slice(-4),
  call: (site) => `call-${1 + randomInt(site.customers)}`,
  customer: someCustomer,
  'new customer': (site) => create(site, 'customers', { name: newName() }),
  appointment: async (site) => (await book(site)).appointment_id,
  pass: (site) => create(site, 'passes', { kind: 'name', value: newName() }),
  'inbox item': (site) => firstId(site, 'inbox?limit=1&kind=message'),
  'common word': () => 'bay',
  'common topic': () => 'sprinkler',
  'rare topic': () => 'alligator',
  'absent topic': () => 'zeppelin',
};

async function firstId(site: Shots, path: string): Promise<string> {
  return JSON.parse(await fire(site.api('GET', path, ITEMS))).items[0].id;
}

function someCustomer(site: Shots): Promise<string> {
  return firstId(site, `customers?q=${phoneOf(randomInt(site.customers)).slice(-10)}`);
}

async function create(site: Shots, path: string, body: object): Promise<string> {
  return JSON.parse(await fire(site.api('POST', path, ID, body))).id;
}

function owner(name: string, expect: string, body?: (site: Shots) => object | Promise<object>): Route {
  const [, method = '', before = '', placeholder = '', after = ''] = /^(\w+) ([^<]*)(?:<(.*)>(.*))?$/.exec(name) ?? [];
  return {
    name,
    kind: name.includes('limit=') ? 'list' : 'owner',
    prepare: async (site) =>
      site.api(
        method,
        `${before}${(await PLACEHOLDERS[placeholder]?.(site)) ?? ''}${after}`,
        expect,
        await body?.(site),
      ),
  };
}

export const EXPORT = owner('GET customers/<customer>/export', '"calls"');
export const ERASURE = owner('POST customers/<new customer>/erase', '"status":"done"');

/** The owner's routes that read or write a table that grows with the business. Whole-file downloads must grow with it. */
export const OWNER_ROUTES: Route[] = [
  owner('GET settings', '"name"'),
  owner('PATCH settings', '"name"', () => ({ reception: { assistant_name: newName() } })),
  owner('GET settings/details', '"understood"'),
  owner('GET checklist', MAYBE_ITEMS),
  owner('GET assistant', '"prompt"'),
  owner('GET booking-rules', '"horizon"'),
  owner('GET time-off?limit=50', MAYBE_ITEMS),
  owner('GET settings/history?limit=50', MAYBE_ITEMS),
  owner('GET customers?limit=50', ITEMS),
  owner('GET customers?limit=50&q=<number>', ITEMS),
  owner('GET customers?limit=50&q=<common word>', ITEMS),
  owner('GET customers/duplicates?limit=50', MAYBE_ITEMS),
  owner('GET customers/<customer>', ID),
  EXPORT,
  owner('GET customers/<customer>/history', MAYBE_ITEMS),
  owner('GET customers/<customer>/erase', '"maybe"'),
  owner('GET requests?limit=50&status=open', ITEMS),
  owner('POST customers', ID, () => ({ name: newName() })),
  owner('PATCH customers/<customer>', ID, () => ({ name: newName() })),
  owner('POST customers/<new customer>/merge', ID, async (site) => ({ into: await someCustomer(site) })),
  ERASURE,
  owner('GET appointments?limit=50&from=<today>', ITEMS),
  owner('GET appointments?customer_id=<customer>', ITEMS),
  owner('GET appointments/<appointment>', ID),
  owner(`GET slots?limit=50&service=${encodeURIComponent(SERVICE)}`, ITEMS),
  owner('POST appointments', ID, async (site) => ({
    customer_id: await someCustomer(site),
    service: SERVICE,
    start_time: (await freeSlot(site)).start_time,
  })),
  owner('POST appointments/<appointment>/move', ID, async (site) => ({
    start_time: (await freeSlot(site)).start_time,
  })),
  owner('POST appointments/<appointment>/cancel', '"status":"cancelled"'),
  owner('PATCH appointments/<appointment>', ID, () => ({ notes: newName() })),
  owner('GET appointments/<appointment>/history', ITEMS),
  owner('POST appointments/<appointment>/undo', '"status":"cancelled"'),
  owner('POST appointments/<appointment>/keep', ID),
  owner(`GET booking-check?service=${encodeURIComponent(SERVICE)}&start_time=<free time>`, '"status":"free"'),
  owner('GET conflicts?limit=50', MAYBE_ITEMS),
  owner('GET series/<series>', ID),
  owner('GET series?limit=50', MAYBE_ITEMS),
  owner('GET appointments?series_id=<series>', ITEMS),
  owner('POST series/<series>/pause', '"status":"paused"'),
  owner('POST series/<series>/resume', '"status":"active"'),
  owner('GET calls?limit=50', ITEMS),
  owner('GET calls?limit=50&q=<rare topic>', ITEMS),
  owner('GET calls?limit=50&q=<common topic>', ITEMS),
  owner('GET calls?limit=50&q=<absent topic>', '"items":[]'),
  owner('GET calls?limit=50&outcome=cancelled', ITEMS),
  owner('GET calls?customer_id=<customer>', ITEMS),
  owner('GET calls/<call>', '"transcript":"'),
  owner('GET call-statistics', '"booking_rate"'),
  owner('GET callbacks?limit=50&status=open', ITEMS),
  owner('GET inbox?limit=50', ITEMS),
  owner('GET inbox?limit=50&status=done', ITEMS),
  owner('GET inbox?limit=50&kind=lead', ITEMS),
  owner('POST inbox/<inbox item>/done', '"status":"done"'),
  owner('POST inbox/<inbox item>/reopen', ID),
  owner('GET calls?limit=50&q=<part of a number>', ITEMS),
  owner('GET answered-calls', ITEMS),
  owner('GET consents?limit=50', ITEMS),
  owner('GET activity?limit=50', ITEMS),
  owner('GET alerts?limit=20', MAYBE_ITEMS),
  owner('GET blocked-numbers?phone=%2B17275550100', MAYBE_ITEMS),
  owner('GET questions?limit=50', MAYBE_ITEMS),
  owner('GET reach', '"unreached_teams"'),
  owner('GET text-replies?limit=50', ITEMS),
  owner('GET emails?limit=50', ITEMS),
  owner('GET texts?limit=50', ITEMS),
  owner('GET consents/texts?limit=50', MAYBE_ITEMS),
  owner('GET erasures?limit=50', MAYBE_ITEMS),
  owner('GET door', '"locked_out"'),
  owner('GET approvals?limit=50', MAYBE_ITEMS),
  owner('GET door-log?limit=50', ITEMS),
  owner('GET passes?limit=50', ITEMS),
  owner('POST passes', ID, () => ({ kind: 'name', value: newName() })),
  owner('DELETE passes/<pass>', ''),
  owner('POST passes/<pass>/restore', ID),
  owner('DELETE door/lockout', '"locked_out"'),
];
