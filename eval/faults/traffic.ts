import { DoorScenes } from './door-scenes.ts';
import type { Calls } from './history.ts';
import { OwnerScenes } from './owner-scenes.ts';
import type { Random } from './random.ts';
import { ReceptionScenes } from './reception-scenes.ts';
import type { Rig } from './rig.ts';

const SCENES_PER_SECOND = 3;

/** A mix of calls to both lines. A scene is one call, or several that compete. */
export class Traffic {
  readonly calls: Calls = { exchanges: [], series: [], edits: [], changes: [], reports: [], visits: [] };
  readonly #random: Random;
  readonly #reception: ReceptionScenes;
  readonly #door: DoorScenes;
  readonly #owner: OwnerScenes;

  constructor(rig: Rig, random: Random) {
    this.#random = random;
    this.#reception = new ReceptionScenes(rig, this.calls);
    this.#door = new DoorScenes(rig, this.calls);
    this.#owner = new OwnerScenes(rig, this.calls);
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
    const percent = random.between(0, 100);
    if (percent < 6) return this.#reception.standingBooking(random);
    if (percent < 12) return this.#owner.renameAssistant(random);
    if (percent < 26) return this.#reception.newCaller(random);
    if (percent < 34) return this.#reception.race(random);
    if (percent < 62) return this.#reception.knownCaller(random);
    if (percent < 68) return this.#reception.question(random);
    if (percent < 82) return this.#door.visitorsWithPass(random);
    return this.#door.visitorAsking(random);
  }
}
