import { memoize } from '#libs/cache/memoize.ts';
import { CREWS, SERVICE, workdays } from './seed.ts';
import type { Shots } from './shots.ts';

/** Each slot is given once for each crew, mixed with those of other days, as callers would choose them. */
async function* findSlots(site: Shots): AsyncGenerator<Slot, never> {
  // The imported appointments end before this day.
  const days = workdays(62, 1);
  for (;;) {
    const slots = new Map<string, Slot>();
    for (let count = 0; count < 10; count++) {
      const day = days.next().value;
      for (const part of ['morning', 'afternoon']) {
        const args = { when: `${day} ${part}`, service: SERVICE };
        const offer = await site.result<{ slots: Slot[] }>(site.known(), 'check_availability', args, 'available');
        for (const slot of offer.slots) slots.set(slot.slot_id, slot);
      }
    }
    for (let crew = 0; crew < CREWS; crew++) yield* slots.values();
  }
}

export interface Slot {
  slot_id: string;
  start_time: string;
}

const slotsOf = memoize(findSlots);

/** A slot that nothing has booked yet. */
export async function freeSlot(site: Shots): Promise<Slot> {
  return (await slotsOf(site).next()).value;
}
