import { fetchFailure } from '#libs/http/fetch-failure.ts';

const LIBRARY = 'pollen-robotics/reachy-mini-emotions-library';
const TIMEOUT_MS = 3000;
// The robot downloads the library during the first request that needs it.
const LIBRARY_TIMEOUT_MS = 15_000;

/** A Reachy Mini's daemon. It has no queue: moves that are started together fight. */
export class Robot {
  readonly #base: string;

  constructor(url: string) {
    this.#base = `${url.replace(/(\/api)?\/*$/, '')}/api`;
  }

  async state(): Promise<string> {
    return (await this.#request<{ state: string }>('GET', 'daemon/status')).state;
  }

  knownMoves(): Promise<string[]> {
    return this.#request('GET', `move/recorded-move-datasets/list/${LIBRARY}`, LIBRARY_TIMEOUT_MS);
  }

  async isMoving(): Promise<boolean> {
    return (await this.#request<unknown[]>('GET', 'move/running')).length > 0;
  }

  /** It boots asleep, and waking does not turn the motors on. */
  async wake(): Promise<void> {
    if ((await this.#request<{ mode: string }>('GET', 'motors/status')).mode === 'enabled') return;
    await this.#request('POST', 'motors/set_mode/enabled');
    await this.#request('POST', 'move/play/wake_up');
  }

  async play(move: string): Promise<void> {
    await this.#request('POST', `move/play/recorded-move-dataset/${LIBRARY}/${move}`, LIBRARY_TIMEOUT_MS);
  }

  async #request<Reply>(method: string, path: string, timeoutMs = TIMEOUT_MS): Promise<Reply> {
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await fetch(`${this.#base}/${path}`, { method, signal, redirect: 'manual' }).catch((error) => {
      const fix = "Check reachy.url, and run this sink on the robot's network.";
      throw new Error(`The robot cannot be reached (${fetchFailure(error)}). ${fix}`);
    });
    if (response.ok) return (await response.json()) as Reply;
    const fix = response.status === 404 ? 'Check reachy.url and reachy.moves.' : 'Check that its daemon is running.';
    throw new Error(`The robot answered ${response.status} to ${path}. ${fix}`);
  }
}
