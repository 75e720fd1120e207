/** Business time that runs on from wherever it is set. */
export class Clock {
  #offsetMs = 0;

  constructor(start: string | Date) {
    this.set(start);
  }

  readonly now = (): Date => new Date(Date.now() + this.#offsetMs);

  set(moment: string | Date): void {
    this.#offsetMs = new Date(moment).getTime() - Date.now();
  }

  advance(ms: number): void {
    this.#offsetMs += ms;
  }
}
