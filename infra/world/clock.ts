/** Business time that runs on from wherever it is set. */
export class Clock {
  #offsetMs = 0;
  #pausedAt: number | undefined;

  constructor(start: string | Date) {
    this.set(start);
  }

  readonly now = (): Date => new Date((this.#pausedAt ?? Date.now()) + this.#offsetMs);

  set(moment: string | Date): void {
    this.#pausedAt = undefined;
    this.#offsetMs = new Date(moment).getTime() - Date.now();
  }

  pause(): void {
    this.#pausedAt ??= Date.now();
  }

  resume(): void {
    if (this.#pausedAt !== undefined) this.set(this.now());
  }

  advance(ms: number): void {
    this.#offsetMs += ms;
  }
}
