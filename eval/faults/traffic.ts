import { setTimeout as sleep } from 'node:timers/promises';
import { DAY_MS } from '#libs/time/zone.ts';
import { CALLBOX } from '../door/doorstep.ts';
import { hasButtons } from '../fakes/slack.ts';
import type { HeardResult } from '../simulator/call.ts';
import { Caller } from './caller.ts';
import type { Calls, Heard, Visit } from './history.ts';
import type { Random } from './random.ts';
import type { Stage } from './stage.ts';
import { CREWS, SERVICES, SITE_OF } from './vendors.ts';

interface Slot {
  slot_id: string;
  start_time: string;
}

/** Someone who heard a booking confirmed, and is not on a call now. */
interface Customer {
  phone: string;
  tag: string;
  appointment_id: unknown;
}

const SCENES_PER_SECOND = 3;

function heardAs(result: HeardResult | undefined, success: string): Heard {
  if (!result || result.outcome === 'unknown') return 'unknown';
  return result.status === success ? 'confirmed' : 'failed';
}

/** Letters only, since a name with digits in it is taken for a secret. */
function nameOf(serial: number): string {
  return `Pat Mc${[...String(serial)].map((digit) => 'bdfgklmnrs'[Number(digit)]).join('a')}on`;
}

/** A mix of calls to both lines. */
export class Traffic {
  readonly calls: Calls = { exchanges: [], changes: [], reports: [], visits: [] };
  readonly #stage: Stage;
  readonly #random: Random;
  readonly #customers: Customer[] = [];
  #serial = 0;

  constructor(stage: Stage, random: Random) {
    this.#stage = stage;
    this.#random = random;
  }

  /** Starts scenes at a steady rate until `work` ends, and then lets them finish. Only `mostAtOnce` holds it back. */
  async during<Result>(mostAtOnce: number, work: () => Promise<Result>): Promise<Result> {
    const scenes: Promise<unknown>[] = [];
    let playing = 0;
    const timer = setInterval(() => {
      if (playing >= mostAtOnce) return;
      playing++;
      scenes.push(this.#scene(this.#random.fork()).finally(() => playing--));
    }, 1000 / SCENES_PER_SECOND);
    try {
      return await work();
    } finally {
      clearInterval(timer);
      await Promise.all(scenes);
    }
  }

  #scene(random: Random): Promise<unknown> {
    const draw = random.between(0, 100);
    if (draw < 22) return this.#newCaller(random, this.#wish(random));
    if (draw < 30) return this.#race(random);
    if (draw < 62) return this.#knownCaller(random);
    if (draw < 68) return this.#question(random);
    return draw < 82 ? this.#visitorsWithPass(random) : this.#visitorAsking(random);
  }

  #wish(random: Random): { when: string; service: string } {
    const day = new Date(this.#stage.vendors.Vapi.now().getTime() + random.between(3, 50) * DAY_MS);
    const hour = String(random.between(7, 21)).padStart(2, '0');
    return { when: `${day.toISOString().slice(0, 10)}T${hour}:00`, service: random.pick(SERVICES).name };
  }

  #caller(random: Random, phone = this.#newPhone()): Caller {
    return new Caller(this.#stage, this.calls, random, phone === CALLBOX ? 'door' : 'reception', phone);
  }

  #newPhone(): string {
    return `+1727${2_000_000 + this.#serial++}`;
  }

  async #firstSlot(caller: Caller, wish: object): Promise<Slot | undefined> {
    return ((await caller.tool('check_availability', wish))?.slots as Slot[] | undefined)?.[0];
  }

  async #book(caller: Caller, phone: string, slot: Slot | undefined): Promise<Customer | undefined> {
    if (!slot) return undefined;
    const tag = `job-${this.#serial++}`;
    const result = await caller.tool('book_event', { slot_id: slot.slot_id, notes: tag, text_ok: true });
    this.calls.changes.push({ tag, start: Date.parse(slot.start_time), heard: heardAs(result, 'booked') });
    return result?.status === 'booked' ? { phone, tag, appointment_id: result.appointment_id } : undefined;
  }

  #newCaller(random: Random, wish: object): Promise<void> {
    const phone = this.#newPhone();
    const caller = this.#caller(random, phone);
    return caller.ring(async () => {
      const slot = await this.#firstSlot(caller, wish);
      await caller.tool('create_client', { full_name: nameOf(this.#serial++) });
      const customer = await this.#book(caller, phone, slot);
      if (customer) this.#customers.push(customer);
    });
  }

  /** More callers than crews want one time. */
  #race(random: Random): Promise<unknown> {
    const wish = this.#wish(random);
    return Promise.all(Array.from({ length: CREWS.length + 2 }, () => this.#newCaller(random.fork(), wish)));
  }

  async #knownCaller(random: Random): Promise<void> {
    const customer = this.#customers.pop();
    if (!customer) return;
    const { phone, tag, appointment_id } = customer;
    const errand = random.pick(['book', 'move', 'move', 'cancel']);
    const caller = this.#caller(random, phone);
    await caller.ring(async () => {
      const { when, service } = this.#wish(random);
      if (errand === 'book') return this.#book(caller, phone, await this.#firstSlot(caller, { when, service }));
      await caller.tool('event_lookup');
      if (errand === 'cancel') {
        const result = await caller.tool('delete_event', { appointment_id });
        return this.calls.changes.push({ tag, start: null, heard: heardAs(result, 'cancelled') });
      }
      const slot = await this.#firstSlot(caller, { when, appointment_id });
      if (!slot) return undefined;
      const result = await caller.tool('update_event', { appointment_id, slot_id: slot.slot_id });
      return this.calls.changes.push({
        tag,
        start: Date.parse(slot.start_time),
        heard: heardAs(result, 'rescheduled'),
      });
    });
    if (errand !== 'cancel') this.#customers.push(customer);
  }

  #question(random: Random): Promise<void> {
    const caller = this.#caller(random);
    return caller.ring(async () => {
      await caller.tool('search_knowledge_base', { query: 'How much does mowing cost?' });
      await caller.tool('request_callback', { reason: 'A question about a bill', name: nameOf(this.#serial++) });
    });
  }

  /** Each asks twice at once, as a model may, so that a second opening would show. */
  #visit(
    random: Random,
    tool: string,
    args: object,
    about: Partial<Visit>,
    meanwhile?: (visit: Visit, asking: Promise<unknown>) => Promise<void>,
  ): Promise<void> {
    const caller = this.#caller(random, CALLBOX);
    const visit: Visit = { call: caller.id, ...about };
    this.calls.visits.push(visit);
    return caller.ring(async () => {
      const asking = Promise.all([caller.tool(tool, args), caller.tool(tool, args)]);
      await meanwhile?.(visit, asking);
      visit.heardGranted = (await asking).some((result) => result?.status === 'granted');
    });
  }

  /** Two visitors share a PIN that is good once, and a third gives one that was never issued. */
  async #visitorsWithPass(random: Random): Promise<unknown> {
    const pass = String(41_000_000 + this.#serial++ * 37);
    await fetch(`${random.pick(this.#stage.gateways).url}/api/sites/${SITE_OF.door}/passes`, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.#stage.secret}`, 'content-type': 'application/json' },
      body: JSON.stringify({ kind: 'pin', value: pass, uses: 1 }),
    }).then(
      (response) => response.text(),
      () => {},
    );
    const giving = (pin: string, about: Partial<Visit>): Promise<void> =>
      this.#visit(random.fork(), 'verify_identity', { utterance: `My code is ${pin}` }, about);
    return Promise.all([giving(pass, { pass }), giving(pass, { pass }), giving('90817263', {})]);
  }

  /** The team approves, denies or does not look. Two of them click at once. */
  #visitorAsking(random: Random): Promise<void> {
    const { Slack } = this.#stage.vendors;
    const name = nameOf(this.#serial++);
    const decision = random.pick(['approve', 'approve', 'approve', 'deny', undefined] as const);
    return this.#visit(random, 'request_team_approval', { name }, {}, async (visit, asking) => {
      const isOver = asking.then(() => true);
      while (decision && !(await Promise.race([isOver, sleep(100)]))) {
        const message = Slack.messages.findLast((each) => each.text.endsWith(name) && hasButtons(each));
        if (!message) continue;
        visit.approved = decision === 'approve';
        const click = (user: string): Promise<unknown> =>
          Slack.click(`${random.pick(this.#stage.gateways).url}/slack/${SITE_OF.door}`, message, decision, { user });
        await Promise.allSettled(['UDANA', 'USAM'].map(click));
        return;
      }
    });
  }
}
