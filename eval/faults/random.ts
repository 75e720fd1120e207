import { hash } from 'node:crypto';

/** Draws that depend only on the seed. */
export class Random {
  readonly #seed: string;
  #draws = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** From `least` up to, but not including, `limit`. */
  between(least: number, limit: number): number {
    return least + (hash('sha256', `${this.#seed}/${this.#draws++}`, 'buffer').readUInt32BE() % (limit - least));
  }

  oneIn(times: number): boolean {
    return this.between(0, times) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length)] as Item;
  }

  /** A stream of its own for concurrent work, whose timing then cannot change the draws of this one. */
  fork(): Random {
    return new Random(`${this.#seed}/${this.#draws++}`);
  }
}
