import type { HeardResult } from '#infra/simulator/call.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { Caller } from './caller.ts';
import type { Calls, Heard } from './history.ts';
import { nameOf } from './names.ts';
import type { Random } from './random.ts';
import type { Rig } from './rig.ts';
import { CREWS, SERVICES, STANDING } from './vendors.ts';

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

function heardAs(result: HeardResult | undefined, success: string): Heard {
  if (!result || result.outcome === 'unknown') return 'unknown';
  return result.status === success ? 'confirmed' : 'failed';
}

/** What callers do at the reception. */
export class ReceptionScenes {
  readonly #rig: Rig;
  readonly #calls: Calls;
  readonly #customers: Customer[] = [];
  #serial = 0;

  constructor(rig: Rig, calls: Calls) {
    this.#rig = rig;
    this.#calls = calls;
  }

  newCaller(random: Random, wish = this.#wish(random)): Promise<void> {
    const phone = this.#newPhone();
    const caller = this.#caller(random, phone);
    return caller.ring(async () => {
      const slot = await this.#firstSlot(caller, wish);
      await caller.tool('create_client', { full_name: nameOf(this.#serial++) });
      const customer = await this.#book(caller, phone, slot);
      if (customer) this.#customers.push(customer);
    });
  }

  standingBooking(random: Random): Promise<void> {
    const caller = this.#caller(random);
    return caller.ring(async () => {
      const slot = await this.#firstSlot(caller, { ...this.#wish(random), repeat: STANDING.repeat });
      await caller.tool('create_client', { full_name: nameOf(this.#serial++) });
      if (!slot) return;
      const tag = `series-${this.#serial++}`;
      const result = await caller.tool('book_event', { slot_id: slot.slot_id, notes: tag, text_ok: true });
      this.#calls.series.push({ tag, start: Date.parse(slot.start_time), heard: heardAs(result, 'booked') });
    });
  }

  /** More callers than crews want one time. */
  race(random: Random): Promise<unknown> {
    const wish = this.#wish(random);
    return Promise.all(Array.from({ length: CREWS.length + 2 }, () => this.newCaller(random.fork(), wish)));
  }

  async knownCaller(random: Random): Promise<void> {
    const customer = this.#customers.pop();
    if (!customer) return;
    const errand = random.pick(['book', 'move', 'move', 'cancel'] as const);
    const caller = this.#caller(random, customer.phone);
    await caller.ring(async () => {
      const wish = this.#wish(random);
      if (errand === 'book') return this.#book(caller, customer.phone, await this.#firstSlot(caller, wish));
      await caller.tool('event_lookup');
      return errand === 'move' ? this.#move(caller, customer, wish.when) : this.#cancel(caller, customer);
    });
    if (errand !== 'cancel') this.#customers.push(customer);
  }

  question(random: Random): Promise<void> {
    const caller = this.#caller(random);
    return caller.ring(async () => {
      await caller.tool('search_knowledge_base', { query: 'How much does mowing cost?' });
      await caller.tool('request_callback', { reason: 'A question about a bill', name: nameOf(this.#serial++) });
    });
  }

  #wish(random: Random): { when: string; service: string } {
    const day = new Date(this.#rig.vendors.Vapi.now().getTime() + random.between(3, 50) * DAY_MS);
    const hour = String(random.between(7, 21)).padStart(2, '0');
    return { when: `${day.toISOString().slice(0, 10)}T${hour}:00`, service: random.pick(SERVICES).name };
  }

  #caller(random: Random, phone = this.#newPhone()): Caller {
    return new Caller(this.#rig, this.#calls, random, 'reception', phone);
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
    this.#calls.changes.push({ tag, start: Date.parse(slot.start_time), heard: heardAs(result, 'booked') });
    return result?.status === 'booked' ? { phone, tag, appointment_id: result.appointment_id } : undefined;
  }

  async #move(caller: Caller, { tag, appointment_id }: Customer, when: string): Promise<void> {
    const slot = await this.#firstSlot(caller, { when, appointment_id });
    if (!slot) return;
    const result = await caller.tool('update_event', { appointment_id, slot_id: slot.slot_id });
    this.#calls.changes.push({ tag, start: Date.parse(slot.start_time), heard: heardAs(result, 'rescheduled') });
  }

  async #cancel(caller: Caller, { tag, appointment_id }: Customer): Promise<void> {
    const result = await caller.tool('delete_event', { appointment_id });
    this.#calls.changes.push({ tag, start: null, heard: heardAs(result, 'cancelled') });
  }
}
