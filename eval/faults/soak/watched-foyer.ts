import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { Clock } from '#infra/world/clock.ts';
import { packagePath } from '#libs/files/package-files.ts';
import type { Rig } from '../rig.ts';

/** In megabytes, after a full collection. */
export interface Memory {
  heap: number;
  resident: number;
}

/** Foyer in a process of its own, so that its memory is not mixed with that of the traffic and the fakes. */
export class WatchedFoyer {
  readonly #rig: Rig;
  readonly #clock = new Clock(new Date());
  readonly #child: ChildProcess;
  readonly #exited: Promise<unknown>;

  constructor(rig: Rig) {
    this.#rig = rig;
    rig.vendors.Vapi.now = this.#clock.now;
    rig.vendors.Twilio.now = this.#clock.now;
    this.#child = fork(packagePath('eval/faults/soak/server.ts'), [rig.sitesDir, rig.dataDir], {
      env: rig.env,
      execArgv: [...process.execArgv, '--expose-gc'],
      stdio: ['ignore', 'ignore', openSync(join(rig.dir, 'foyer.log'), 'a'), 'ipc'],
    });
    this.#exited = once(this.#child, 'exit');
    process.on('exit', () => this.#child.kill('SIGKILL'));
  }

  async start(): Promise<this> {
    this.#rig.gateways.push({ name: 'foyer', url: await this.#reply<string>() });
    return this;
  }

  /** Moves business time on, for Foyer and the vendors alike, and reads the memory. */
  async advance(ms: number): Promise<Memory> {
    this.#clock.advance(ms);
    this.#child.send(ms);
    const { heapUsed, external, rss } = await this.#reply<NodeJS.MemoryUsage>();
    return { heap: (heapUsed + external) / 2 ** 20, resident: rss / 2 ** 20 };
  }

  async stop(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#exited;
  }

  async #reply<Reply>(): Promise<Reply> {
    const died = this.#exited.then(() => Promise.reject(new Error(`Foyer exited. Its log is in ${this.#rig.dir}.`)));
    const [reply] = await Promise.race([once(this.#child, 'message'), died]);
    return reply;
  }
}
