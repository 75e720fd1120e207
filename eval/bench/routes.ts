import { randomInt } from 'node:crypto';
import { fire, type Shot } from './load.ts';
import { CREWS, nameOf, someWhen, workdays } from './seed.ts';
import { type BenchCall, phoneOf, pick, type Shots } from './shots.ts';

export interface Route {
  name: string;
  /** Which limits apply: a call's read or write, the door's decision, or a page of the console. */
  kind: 'read' | 'write' | 'door' | 'page';
  /** Does whatever must come first, untimed, and gives the request to time. */
  prepare(site: Site): Shot | Promise<Shot>;
}

const SERVICE = 'Design call';

/** A site's requests, and its free slots. */
export class Site {
  readonly shots: Shots;
  readonly passes: number;
  readonly #slots: AsyncGenerator<string, never>;

  constructor(shots: Shots, passes: number) {
    this.shots = shots;
    this.passes = passes;
    this.#slots = this.#findSlots();
  }

  async freeSlot(): Promise<string> {
    return (await this.#slots.next()).value;
  }

  async booked(): Promise<{ call: BenchCall; appointment_id: string }> {
    const call = this.shots.known();
    const args = { slot_id: await this.freeSlot() };
    return {
      call,
      appointment_id: (await this.shots.result<{ appointment_id: string }>(call, 'book_event', args, 'booked'))
        .appointment_id,
    };
  }

  /** Each slot is given once for each crew, mixed with those of other days, as callers would choose them. */
  async *#findSlots(): AsyncGenerator<string, never> {
    for (const days = workdays(62, 1); ; ) {
      const ids: string[] = [];
      for (let count = 0; count < 10; count++) {
        const day = days.next().value;
        for (const part of ['morning', 'afternoon']) {
          const args = { when: `${day} ${part}`, service: SERVICE };
          const { slots } = await this.shots.result<{ slots: { slot_id: string }[] }>(
            this.shots.known(),
            'check_availability',
            args,
            'available',
          );
          ids.push(...slots.map(({ slot_id }) => slot_id));
        }
      }
      for (let crew = 0; crew < CREWS; crew++) yield* new Set(ids);
    }
  }
}

function tool(
  name: string,
  kind: Route['kind'],
  status: string,
  args: (site: Site) => object | Promise<object>,
): Route {
  return { name, kind, prepare: async (site) => site.shots.tool(site.shots.known(), name, await args(site), status) };
}

function page(name: string, expect: string, path: (shots: Shots) => string = () => name): Route {
  return { name: `GET ${name}`, kind: 'page', prepare: ({ shots }) => shots.api('GET', path(shots), expect) };
}

const QUESTIONS = [
  'how much to cut my grass',
  'do you work in the rain',
  'can I pay by card',
  'are you insured',
  'when are you open',
];
const ITEMS = '"items":[{';

export const LOOKUP = tool('client_lookup', 'read', 'identified', () => ({}));

export const AVAILABILITY = tool('check_availability', 'read', 'available|alternatives', () => ({
  when: someWhen(),
  service: pick([SERVICE, 'Lawn maintenance', 'Irrigation estimate']),
}));

export const BOOKING = tool('book_event', 'write', 'booked', async (site) => ({ slot_id: await site.freeSlot() }));

export const REPORT: Route = { name: 'report', kind: 'write', prepare: ({ shots }) => shots.report(shots.known()) };

export const MCP_LOOKUP: Route = {
  name: 'client_lookup over MCP',
  kind: 'read',
  prepare: async ({ shots }) => {
    const call = shots.known();
    await fire(shots.answer(call));
    return shots.mcp(call, 'client_lookup', 'identified');
  },
};

export const BOOKING_TOOLS: Route[] = [
  AVAILABILITY,
  BOOKING,
  tool('event_lookup', 'read', 'found|none', () => ({})),
  {
    name: 'update_event',
    kind: 'write',
    prepare: async (site) => {
      const { call, appointment_id } = await site.booked();
      return site.shots.tool(call, 'update_event', { appointment_id, slot_id: await site.freeSlot() }, 'rescheduled');
    },
  },
  {
    name: 'delete_event',
    kind: 'write',
    prepare: async (site) => {
      const { call, appointment_id } = await site.booked();
      return site.shots.tool(call, 'delete_event', { appointment_id }, 'cancelled');
    },
  },
];

export const ROUTES: Route[] = [
  { name: 'answer', kind: 'read', prepare: ({ shots }) => shots.answer(shots.known()) },
  LOOKUP,
  MCP_LOOKUP,
  {
    name: 'client_lookup by email',
    kind: 'write',
    prepare: ({ shots }) => {
      const customer = randomInt(shots.customers);
      const args = { email: `c${customer} at example dot com`, last_four: phoneOf(customer).slice(-4) };
      return shots.tool(shots.stranger(), 'client_lookup', args, 'identified');
    },
  },
  {
    name: 'create_client',
    kind: 'write',
    prepare: ({ shots }) =>
      shots.tool(shots.stranger(), 'create_client', { full_name: nameOf(randomInt(1e6, 6e7)) }, 'created|identified'),
  },
  tool('update_client', 'write', 'updated', () => ({ full_name: nameOf(randomInt(1e6, 6e7)) })),
  ...BOOKING_TOOLS,
  tool('verify_address', 'read', 'in_area', () => ({
    address: `${randomInt(999)} Gulf Way, ${pick(['St. Pete', 'Apollo Beach', 'Tampa 33602'])}`,
  })),
  tool('search_knowledge_base', 'read', 'found', () => ({ query: pick(QUESTIONS) })),
  tool('request_callback', 'write', 'promised', () => ({ reason: 'A question about the last invoice' })),
  tool('transfer_to_person', 'write', 'transferring|promised', () => ({ reason: 'Wants a person' })),
  tool('decline_recording', 'write', 'noted', () => ({})),
  REPORT,
  { name: 'answer (door)', kind: 'write', prepare: ({ shots }) => shots.answer(shots.visitor()) },
  {
    name: 'verify_identity, granted and opened',
    kind: 'door',
    prepare: ({ shots, passes }) =>
      shots.tool(shots.visitor(), 'verify_identity', { utterance: `Hi, it's ${nameOf(randomInt(passes))}` }, 'granted'),
  },
  {
    name: 'verify_identity, a miss',
    kind: 'door',
    prepare: ({ shots }) =>
      shots.tool(shots.visitor(), 'verify_identity', { utterance: pick(['Joan Smith', 'Amir Haddad']) }, 'unverified'),
  },
  {
    name: 'report_safety_concern',
    kind: 'write',
    prepare: ({ shots }) =>
      shots.tool(shots.visitor(), 'report_safety_concern', { details: 'Someone is following me' }, 'transfer'),
  },
  page('customers?limit=50', ITEMS),
  page(
    'customers?q=<number>',
    ITEMS,
    ({ customers }) => `customers?limit=50&q=${phoneOf(randomInt(customers)).slice(-7)}`,
  ),
  page('customers?q=<common word>', ITEMS, () => 'customers?limit=50&q=bay+street'),
  page('appointments?from=<today>', ITEMS, () => `appointments?limit=50&from=${new Date().toISOString().slice(0, 10)}`),
  page('calls?limit=50', ITEMS),
  page('calls?q=<rare word>', ITEMS, () => 'calls?limit=50&q=alligator'),
  page('calls?q=<common word>', ITEMS, () => 'calls?limit=50&q=sprinkler'),
  page('calls?q=<absent word>', '"items":[]', () => 'calls?limit=50&q=zeppelin'),
  page('calls?outcome=cancelled&limit=50', ITEMS),
  page('calls/<id>', '"transcript":"', ({ customers }) => `calls/call-${1 + randomInt(customers)}`),
  page('call-statistics', '"booking_rate"'),
  page('callbacks?status=open&limit=50', ITEMS),
  page('consents?limit=50', ITEMS),
  page('door-log?limit=50', ITEMS),
  page('passes?limit=50', ITEMS),
];

export async function prepareMany(route: Route, site: Site, count: number): Promise<Shot[]> {
  const shots: Shot[] = [];
  while (shots.length < count) shots.push(await route.prepare(site));
  return shots;
}
