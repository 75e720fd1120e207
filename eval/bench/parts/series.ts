import type { FakeVapi } from '#infra/fakes/vapi.ts';
import { Installation } from '../installation.ts';
import { fire, latencyOf, type Shot, timed } from '../load.ts';
import { benchSite, importCustomers, someWhen } from '../seed.ts';
import { pick, Shots } from '../shots.ts';
import { table, verdict } from '../table.ts';

const CREWS = 50;
const SERIES = 5000;
const REPEATS = ['weekly', 'every_2_weeks'];
// Half hours from 07:00 to 19:00, Monday to Saturday. The series take 100 of each crew's 144.
const PLACES_A_DAY = 24;
const PLACES = 6 * PLACES_A_DAY;

const reception = {
  crews: CREWS,
  horizon: '60d',
  hours: { 'mon-sat': '07:00-19:00' },
  services: [{ name: 'Mowing', duration: '30m', repeats: REPEATS }],
};

/** How far each crew's series are from the one before's. With none, the same hours are full for every crew. */
const SHIFTS = { scattered: 7, packed: 0 };

/** They are written directly, as booking them would take minutes. */
async function insertSeries(installation: Installation, site: string, shift: number): Promise<void> {
  await installation.sql(`
    insert into calendar.series (site, id, customer_id, service_id, service, crew_id, crew, repeat, first_day, minute,
      duration, buffer, listed_until, paused, details, source, created_at)
    select site, 'series-' || n, id, 'Mowing', 'Mowing', crew, crew, (array['${REPEATS.join("', '")}'])[1 + n / ${CREWS} % 2],
      date_trunc('week', now())::date + (place / ${PLACES_A_DAY})::int, 420 + place % ${PLACES_A_DAY} * 30,
      30, 0, current_date + 204, false, '{}', 'import', now()
    from (select site, id, row_number() over () - 1 as n from identity.customers where site = '${site}') customers,
      lateral (select 'Crew ' || 1 + n % ${CREWS} as crew, (n / ${CREWS} * 5 + n % ${CREWS} * ${shift}) % ${PLACES} as place) its;
    insert into calendar.appointments (site, id, status, customer_id, service_id, service, crew_id, crew, start_time, end_time,
      free_at, clashes, answers, source, revision, created_at, updated_at, series_id, repeat, on_pattern)
    select site, left(md5(id || ' ' || day), 12), 'booked', customer_id, service_id, service, crew_id, crew, at,
      at + interval '30 minutes', at + interval '30 minutes', false, '[]', source, 1, now(), now(), id, repeat, true
    from calendar.series,
      generate_series(0, listed_until - first_day, case when repeat = 'weekly' then 7 else 14 end) as day,
      lateral (select (first_day + day + minute * interval '1 minute') at time zone 'America/New_York' as at) its
    where site = '${site}'`);
}

const offer = (site: Shots, more: object = {}): Parameters<Shots['tool']> => [
  site.known(),
  'check_availability',
  { when: someWhen(), ...more },
  'available|alternatives',
];

const CASES: { name: string; count: number; limit: number; prepare(site: Shots): Shot | Promise<Shot> }[] = [
  { name: 'check_availability', count: 600, limit: 5, prepare: (site) => site.tool(...offer(site)) },
  {
    name: 'check_availability with a repeat',
    count: 600,
    limit: 5,
    prepare: (site) => site.tool(...offer(site, { repeat: pick(REPEATS) })),
  },
  {
    name: 'book_event of a series',
    count: 90,
    limit: 25,
    prepare: async (site) => {
      const { slots } = await site.result<{ slots: { slot_id: string }[] }>(...offer(site, { repeat: pick(REPEATS) }));
      return site.tool(site.known(), 'book_event', { slot_id: pick(slots).slot_id }, 'booked');
    },
  },
];

/** A large business of standing visits, on one connection. The first third of each case warms it up. */
export async function series(vapi: FakeVapi): Promise<void> {
  const content = benchSite(vapi.url, { reception });
  const installation = await new Installation({ scattered: content, packed: content }).start();
  try {
    const row = table(`${CREWS} crews and ${SERIES} series, in ms`, 'Diary', 'Route', 'p50', 'p99', 'Limit', '');
    for (const [name, shift] of Object.entries(SHIFTS)) {
      const site = new Shots(installation.running, vapi, name, SERIES);
      await importCustomers(site);
      await insertSeries(installation, name, shift);
      await installation.rest();
      for (const { count, limit, prepare, ...route } of CASES) {
        const times: number[] = [];
        while (times.length < count) {
          const shot = await prepare(site);
          times.push(await timed(() => fire(shot)));
        }
        const { p50, p99 } = latencyOf(times.slice(count / 3));
        row(name, route.name, p50, p99, limit, verdict(p50 <= limit));
      }
    }
  } finally {
    await installation.remove();
  }
}
