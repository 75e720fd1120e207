import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '#libs/files/package-files.ts';

export interface ReplicaPlan {
  name: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  logFile: string;
  crashed(how: string): void;
}

const START_LIMIT_MS = 180_000;

/** One process of the built `foyer` command. */
export class Replica {
  readonly name: string;
  readonly #plan: ReplicaPlan;
  #child: ChildProcess | undefined;
  #exited: Promise<unknown> = Promise.resolve();
  #isRetired = false;

  constructor(plan: ReplicaPlan) {
    this.name = plan.name;
    this.#plan = plan;
  }

  /** Foyer will not start while a server is down, so this tries again as a supervisor would. */
  async start(): Promise<void> {
    for (const limit = Date.now() + START_LIMIT_MS; !(await this.#spawn()); await sleep(500)) {
      if (Date.now() > limit) throw new Error(`${this.name} did not start. See ${this.#plan.logFile}.`);
    }
  }

  signal(signal: NodeJS.Signals): void {
    this.#child?.kill(signal);
  }

  async kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    child?.kill(signal);
    await this.#exited;
  }

  /** Kills it for good. */
  retire(signal?: NodeJS.Signals): Promise<void> {
    this.#isRetired = true;
    return this.kill(signal);
  }

  async #spawn(): Promise<boolean> {
    if (this.#isRetired) throw new Error('The run has been stopped.');
    const { args, env, logFile, crashed } = this.#plan;
    // Linux shares the processor by session, and each Postgres backend has its own. In one, the services would starve.
    const child = spawn(process.execPath, [packagePath('dist/foyer.js'), ...args], { env, detached: true });
    child.stderr.pipe(createWriteStream(logFile, { flags: 'a' }));
    this.#child = child;
    this.#exited = once(child, 'exit');
    const started = await Promise.race([once(child.stdout, 'data').then(() => true), this.#exited.then(() => false)]);
    if (started) child.on('exit', (code) => this.#child === child && crashed(`${this.name} exited with ${code}`));
    return started;
  }
}
