/** Work in progress that a stop must wait for. */
export class Tasks {
  readonly #running = new Set<Promise<unknown>>();
  readonly #onError: (error: unknown) => void;

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  readonly track = (work: Promise<unknown>): void => {
    const settled: Promise<unknown> = work.catch(this.#onError).then(() => this.#running.delete(settled));
    this.#running.add(settled);
  };

  async finished(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
  }
}

/** Runs `step` now and then, never twice at once. */
export class Loop {
  readonly #step: () => Promise<unknown>;
  readonly #tasks: Tasks;
  readonly #timer: NodeJS.Timeout;
  #running = false;
  #wanted = false;
  #stopped = false;

  constructor(tasks: Tasks, everyMs: number, step: () => Promise<unknown>) {
    this.#step = step;
    this.#tasks = tasks;
    this.#timer = setInterval(() => this.#running || this.wake(), everyMs);
    this.wake();
  }

  /** Runs the step at once, or again as soon as the present run ends. */
  wake(): void {
    this.#wanted = true;
    if (!this.#running && !this.#stopped) this.#tasks.track(this.#run());
  }

  stop(): void {
    this.#stopped = true;
    clearInterval(this.#timer);
  }

  async #run(): Promise<void> {
    this.#running = true;
    try {
      while (this.#wanted && !this.#stopped) {
        this.#wanted = false;
        await this.#step();
      }
    } finally {
      this.#running = false;
    }
  }
}
