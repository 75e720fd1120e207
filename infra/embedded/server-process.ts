import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '#libs/config/setup-error.ts';

interface ServerPlan {
  name: string;
  command: string;
  args: string[];
  options?: SpawnOptions;
  /** More descriptors for the server, from 3 up. */
  fds?: number[];
  logFile: string;
  /** Clears away what the server's last run left that would harm its next. */
  beforeStart?(): void;
  /** Resolves if the server takes connections. A `SetupError` says that it never will. */
  probe(): Promise<unknown>;
}

const START_LIMIT_MS = 120_000;
const RESTART_DELAY_MS = 500;

/** A server that Foyer started. It is started again if it dies. */
export class ServerProcess {
  readonly #plan: ServerPlan;
  #child: ChildProcess | undefined;
  #exited: Promise<unknown> = Promise.resolve();
  #restart: NodeJS.Timeout | undefined;
  #wanted = false;

  constructor(plan: ServerPlan) {
    this.#plan = plan;
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  async start(): Promise<void> {
    const { name, logFile } = this.#plan;
    this.#spawn();
    const limit = Date.now() + START_LIMIT_MS;
    while (!(await this.#isReady())) {
      if (!this.#child || Date.now() > limit) {
        await this.stop();
        throw new SetupError(`${name} did not start. ${logFile} ends:\n${readFileSync(logFile, 'utf8').slice(-1000)}`);
      }
      await sleep(15);
    }
    this.#wanted = true;
  }

  /** Both NATS and Postgres take SIGINT as "flush and exit now". */
  async stop(): Promise<void> {
    this.#wanted = false;
    clearTimeout(this.#restart);
    this.#child?.kill('SIGINT');
    await this.#exited;
  }

  async #isReady(): Promise<boolean> {
    try {
      await this.#plan.probe();
      return true;
    } catch (error) {
      if (!(error instanceof SetupError)) return false;
      await this.stop();
      throw error;
    }
  }

  #spawn(): void {
    const { command, args, options, fds = [], logFile, beforeStart } = this.#plan;
    beforeStart?.();
    const log = openSync(logFile, 'a');
    // Its own process group keeps Ctrl-C from reaching the server before the services have drained.
    const child = spawn(command, args, { ...options, detached: true, stdio: ['ignore', log, log, ...fds] });
    closeSync(log);
    this.#child = child;
    this.#exited = new Promise((resolve) => child.once('exit', resolve).once('error', resolve)).then(() => {
      this.#child = undefined;
      if (this.#wanted) this.#restart = setTimeout(() => this.#spawn(), RESTART_DELAY_MS);
    });
  }
}

export interface Server {
  url: string;
  process: ServerProcess;
}
