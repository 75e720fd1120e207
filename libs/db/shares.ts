import { Failure } from '#libs/contracts/failure.ts';

interface Share {
  used: number;
  waiting: Set<() => void>;
}

/** Caps what each site holds of a pool, so that one whose work is slow or stuck leaves some for the others. */
export class Shares {
  readonly #size: number;
  readonly #bySite = new Map<string, Share>();

  constructor(size: number) {
    this.#size = size;
  }

  /** Runs `work` once the site has room, or fails at the deadline. Work for no one site does not wait. */
  async within<Result>(site: string | undefined, deadline: number, work: () => Promise<Result>): Promise<Result> {
    if (!site) return work();
    const share = this.#bySite.get(site) ?? { used: 0, waiting: new Set() };
    this.#bySite.set(site, share);
    if (share.used < this.#size) share.used += 1;
    else await turnIn(share, deadline);
    try {
      return await work();
    } finally {
      const [next] = share.waiting;
      if (next) next();
      else share.used -= 1;
    }
  }
}

function turnIn({ waiting }: Share, deadline: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      waiting.delete(take);
      reject(new Failure('unavailable', 'The request ran out of time.'));
    }, deadline - Date.now());
    function take(): void {
      clearTimeout(timer);
      waiting.delete(take);
      resolve();
    }
    waiting.add(take);
  });
}
