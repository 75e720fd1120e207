import { giveWay } from './give-way.ts';

const GATHER_MS = 30;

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
    await giveWay();
    this.#ready = undefined;
  }
}
