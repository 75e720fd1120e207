import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Sends an item at once, and then rests. What comes for the same key during a rest goes together at its end, because
 * a stream flushes the disk for each message, however small.
 */
export class Throttle<Item> {
  readonly #restMs: number;
  readonly #send: (key: string, items: [Item, ...Item[]]) => void;
  readonly #waiting = new Map<string, Item[]>();

  constructor(restMs: number, send: (key: string, items: [Item, ...Item[]]) => void) {
    this.#restMs = restMs;
    this.#send = send;
  }

  add(key: string, item: Item): void {
    const waiting = this.#waiting.get(key);
    if (waiting) waiting.push(item);
    else void this.#sendAndRest(key, [item]);
  }

  /** Sends what is waiting, as before a stop. */
  flush(): void {
    for (const [key, waiting] of this.#waiting) this.#sendAny(key, waiting);
  }

  async #sendAndRest(key: string, waiting: Item[]): Promise<void> {
    this.#waiting.set(key, waiting);
    while (this.#sendAny(key, waiting)) await sleep(this.#restMs);
    this.#waiting.delete(key);
  }

  #sendAny(key: string, waiting: Item[]): boolean {
    const [first, ...rest] = waiting.splice(0);
    if (first) this.#send(key, [first, ...rest]);
    return !!first;
  }
}
