import { Failure } from '#libs/contracts/failure.ts';

// Real calls keep a handful of requests in flight. Past these, a queue would only make everyone late.
const PER_SITE = 128;
const IN_ALL = 1024;

/** Refuses work at once when too much is in flight, so that memory stays flat and one site cannot starve another. */
export class Load {
  readonly #bySite = new Map<string, number>();
  #total = 0;

  async admit<Result>(site: string, work: () => Promise<Result>): Promise<Result> {
    if ((this.#bySite.get(site) ?? 0) >= PER_SITE || this.#total >= IN_ALL) {
      throw new Failure('too_many', 'Too many requests are in flight.');
    }
    this.#count(site, 1);
    try {
      return await work();
    } finally {
      this.#count(site, -1);
    }
  }

  #count(site: string, change: number): void {
    this.#bySite.set(site, (this.#bySite.get(site) ?? 0) + change);
    this.#total += change;
  }
}
