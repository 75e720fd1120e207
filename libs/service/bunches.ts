import { setTimeout as sleep } from 'node:timers/promises';
import { giveWay } from './give-way.ts';

const GATHER_MS = 30;
const CROWD = 8;
const LONGEST_HOLD_MS = 150;

let arriving = 0;

/**
 * Marks a fact on its way into JetStream. Bunches hold back while a crowd of these waits for the disk, as each
 * acknowledgement is a flushed write too, and a fact that is stored already is safe.
 */
export function takingIn(storing: Promise<void>): Promise<void> {
  arriving += 1;
  return storing.finally(() => {
    arriving -= 1;
  });
}

/** Holds work back for a moment, so that what comes in that time starts in one turn, when no caller is waiting. */
export class Bunches {
  #ready: Promise<void> | undefined;
  #close = (): void => {};

  /** Resolves when the bunch may start. One that has its last member waits for no more. */
  join(isLast: boolean): Promise<void> {
    this.#ready ??= this.#gather();
    if (isLast) this.#close();
    return this.#ready;
  }

  async #gather(): Promise<void> {
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, GATHER_MS);
      this.#close = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    for (let heldMs = 0; arriving >= CROWD && heldMs < LONGEST_HOLD_MS; heldMs += GATHER_MS) await sleep(GATHER_MS);
    await giveWay();
    this.#ready = undefined;
  }
}
