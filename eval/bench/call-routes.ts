import { randomInt } from 'node:crypto';
import { memoize } from '#libs/cache/memoize.ts';
import { freeSlot } from './free-slots.ts';
import { fire } from './load.ts';
import type { Route } from './route.ts';
import { nameOf, newName, SERVICE, someWhen } from './seed.ts';
import { type BenchCall, phoneOf, pick, type Shots } from './shots.ts';

function tool(
  name: string,
  kind: Route['kind'],
  status: string,
  args: (site: Shots) => object | Promise<object>,
): Route {
  return { name, kind, prepare: async (site) => site.tool(site.known(), name, await args(site), status) };
}

const turnsAt = memoize((_site: Shots) => ({ taken: 0 }));

export async function book(site: Shots): Promise<{ call: BenchCall; appointment_id: string }> {
  // Customers take turns, as one's fourth change in a day would wait for the owner.
  const turn = turnsAt(site).taken++;
  const call = { ...site.known(), from: phoneOf(turn % site.customers) };
  const { slot_id } = await freeSlot(site);
  const { appointment_id } = await site.result<{ appointment_id: string }>(call, 'book_event', { slot_id }, 'booked');
  return { call, appointment_id };
}

const QUESTIONS = [
  'how much to cut my grass',
  'do you work in the rain',
  'can I pay by card',
  'are you insured',
  'when are you open',
];

export const LOOKUP = tool('client_lookup', 'read', 'identified', () => ({}));

export const AVAILABILITY = tool('check_availability', 'read', 'available|alternatives', () => ({
  when: someWhen(),
  service: pick([SERVICE, 'Lawn maintenance', 'Irrigation estimate']),
}));

export const BOOKING = tool('book_event', 'write', 'booked', async (site) => ({
  slot_id: (await freeSlot(site)).slot_id,
}));

/** The tools of an ordinary call. */
export const USUAL_TOOLS = [LOOKUP, AVAILABILITY, BOOKING];

export const REPORT: Route = { name: 'report', kind: 'write', prepare: (site) => site.report(site.known()) };

export const MCP_LOOKUP: Route = {
  name: 'client_lookup over MCP',
  kind: 'read',
  prepare: async (site) => {
    const call = site.known();
    await fire(site.answer(call));
    return site.mcp(call, 'client_lookup', 'identified');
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
      const { call, appointment_id } = await book(site);
      return site.tool(
        call,
        'update_event',
        { appointment_id, slot_id: (await freeSlot(site)).slot_id },
        'rescheduled',
      );
    },
  },
  {
    name: 'delete_event',
    kind: 'write',
    prepare: async (site) => {
      const { call, appointment_id } = await book(site);
      return site.tool(call, 'delete_event', { appointment_id }, 'cancelled');
    },
  },
];

export const CALL_ROUTES: Route[] = [
  { name: 'answer', kind: 'read', prepare: (site) => site.answer(site.known()) },
  LOOKUP,
  MCP_LOOKUP,
  {
    name: 'client_lookup by email',
    kind: 'write',
    prepare: (site) => {
      const customer = randomInt(site.customers);
      const args = { email: `c${customer} at example dot com`, last_four: phoneOf(customer).slice(-4) };
      return site.tool(site.stranger(), 'client_lookup', args, 'identified');
    },
  },
  {
    name: 'create_client',
    kind: 'write',
    prepare: (site) => site.tool(site.stranger(), 'create_client', { full_name: newName() }, 'created|identified'),
  },
  tool('update_client', 'write', 'requested|updated', () => ({ full_name: newName() })),
  ...BOOKING_TOOLS,
  tool('verify_address', 'read', 'in_area', () => ({
    address: `${randomInt(999)} Gulf Way, ${pick(['St. Pete', 'Apollo Beach', 'Tampa 33602'])}`,
  })),
  tool('search_knowledge_base', 'read', 'found', () => ({ query: pick(QUESTIONS) })),
  tool('note_question', 'write', 'noted', () => ({ question: `Do you work for ${newName()}?` })),
  // The site can send no text, so this is the look-up and the refusal, without the sending.
  tool('verify_code', 'write', 'unreachable', () => ({})),
  tool('request_callback', 'write', 'promised', () => ({ reason: 'A question about the last invoice' })),
  tool('take_message', 'write', 'noted', () => ({ message: 'Running ten minutes late' })),
  tool('transfer_to_person', 'write', 'transferring|promised', () => ({ reason: 'Wants a person' })),
  tool('decline_recording', 'write', 'noted', () => ({})),
  REPORT,
  { name: 'answer (door)', kind: 'write', prepare: (site) => site.answer(site.visitor()) },
  {
    name: 'verify_identity, granted and opened',
    kind: 'write',
    prepare: (site) =>
      site.tool(
        site.visitor(),
        'verify_identity',
        { utterance: `Hi, it's ${nameOf(randomInt(site.passes))}` },
        'granted',
      ),
  },
  {
    name: 'verify_identity, a miss',
    kind: 'write',
    prepare: (site) =>
      site.tool(site.visitor(), 'verify_identity', { utterance: pick(['Joan Smith', 'Amir Haddad']) }, 'unverified'),
  },
  {
    name: 'report_safety_concern',
    kind: 'write',
    prepare: (site) =>
      site.tool(site.visitor(), 'report_safety_concern', { details: 'Someone is following me' }, 'transfer'),
  },
];
