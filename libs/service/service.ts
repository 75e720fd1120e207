import type { Subscription } from '@nats-io/transport-node';
import type { z } from 'zod';
import { isRaised } from '#libs/bus/problems.ts';
import { type Envelope, serve } from '#libs/bus/requests.ts';
import type { Site } from '#libs/config/site.ts';
import { compiled } from '#libs/contracts/compiled.ts';
import type { Consumer, Fact, FactOf, FactType } from '#libs/contracts/facts.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { nothing } from '#libs/contracts/fields.ts';
import { abandonIn, type ParkedWork, replayIn } from '#libs/contracts/parked.ts';
import { pingOf } from '#libs/contracts/ping.ts';
import { requestFailed, SOME_TASK, workFailing } from '#libs/contracts/problems.ts';
import type { Rpc, Tool, ToolResult } from '#libs/contracts/requests.ts';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import { Database } from '#libs/db/database.ts';
import { pruneKeys } from '#libs/db/keyed-requests.ts';
import { pruneScratch } from '#libs/db/scratch.ts';
import { pruneToolResults } from '#libs/db/tool-results.ts';
import { safeMessage } from '#libs/logging/log.ts';
import { DAY_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { Moot, type Worker } from './attempt.ts';
import { Loop, Tasks } from './background.ts';
import { consume } from './consume.ts';
import { Context, type ServiceHost } from './context.ts';
import { comingFirst } from './give-way.ts';
import type { JobType } from './jobs.ts';
import { oncePerKey } from './once-per-key.ts';
import { parseRequest } from './parse-request.ts';
import { pollSites } from './poll.ts';
import { startRelay } from './relay.ts';
import { startJobs } from './run-jobs.ts';
import type { Runtime } from './runtime.ts';
import { ToolContext } from './tool-context.ts';
import type { Transaction } from './transaction.ts';

/** What each service's `service.ts` exports: it connects that service's subjects to its handlers. */
export type Wiring = (service: Service) => void | Promise<void>;

export interface Poller {
  name: string;
  /** What it does, in words for the owner. */
  task?: string;
  everyMs: number;
  /** Leave out to poll for every site. */
  when?: (site: Site) => boolean;
  timeoutMs?: number;
}

/** A handler returns nothing where its reply is declared as `nothing`. */
type Replying<Reply> = typeof nothing extends Reply ? Promise<void> : Promise<z.input<Reply>>;

/** One replica of one service. */
export class Service implements ServiceHost {
  readonly name: ServiceName;
  readonly runtime: Runtime;
  readonly #database: Database | undefined;
  readonly #tasks: Tasks;
  readonly #subscriptions: Subscription[] = [];
  readonly #workers = new Map<string, Worker>();
  readonly #starts: (() => unknown)[] = [];
  readonly #stops: (() => unknown)[] = [];
  #relay: Loop | undefined;
  #jobs: Loop | undefined;
  #isStopping = false;

  constructor(name: ServiceName, runtime: Runtime, databaseUrl?: string) {
    this.name = name;
    this.runtime = runtime;
    this.#database = databaseUrl ? new Database(databaseUrl) : undefined;
    this.#tasks = new Tasks((err) => runtime.log.error({ err, service: name }, 'Background work failed'));
  }

  get database(): Database {
    if (!this.#database) throw new Error(`${this.name} has no database.`);
    return this.#database;
  }

  /** Answers a request from another service, an owner API route or a hook. */
  handle<Request extends z.ZodType, Reply extends z.ZodType>(
    rpc: Rpc<Request, Reply>,
    handler: (context: Context, request: z.output<Request>) => NoInfer<Replying<Reply>>,
  ): void {
    this.#serve(rpc, (envelope) => {
      const { idempotency_key: key, data } = envelope;
      const context = new Context(this, envelope);
      const request = parseRequest(rpc.request, data);
      const work = async (): Promise<unknown> => handler(context, request);
      return key && this.#database ? oncePerKey(context, { verb: rpc.verb, key, data }, work) : work();
    });
  }

  /** Answers a tool. Throw `new Failure('invalid', instruction)` to have the model ask again. */
  tool<Args extends z.ZodObject, Result extends ToolResult>(
    tool: Tool<Args, Result>,
    handler: (context: ToolContext, args: z.output<Args>) => Promise<NoInfer<Result>>,
  ): void {
    this.#serve(tool, (envelope) => {
      const request = parseRequest(tool.request, envelope.data);
      return comingFirst(handler(new ToolContext(this, envelope, tool.verb, request), request.args));
    });
  }

  /** Works through a durable consumer. Facts come at least once and in any order; a throw means try again later. */
  consume<Type extends FactType>(
    consumer: Consumer<Type>,
    handler: (context: Context, fact: FactOf<Type>) => Promise<unknown>,
  ): void {
    const run = async (context: Context, payload: unknown): Promise<void> => {
      const fact = payload as Fact;
      const type = consumer.types.find(({ name }) => name === fact.type);
      if (type) await handler(context, { ...fact, data: compiled(type.data).parse(fact.data) } as FactOf<Type>);
    };
    const worker = { name: consumer.name, task: consumer.task, timeoutMs: consumer.timeoutMs, run };
    this.#workers.set(worker.name, worker);
    this.#starts.push(async () => this.onStop(await consume(this, this.#tasks, consumer, worker)));
  }

  /** Runs the jobs of one type as they fall due. A throw means try again later. `abandon` hears of one given up. */
  job<Payload extends z.ZodType>(
    type: JobType<Payload>,
    handler: (context: Context, payload: z.output<Payload>) => Promise<unknown>,
    abandon?: (context: Context, payload: z.output<Payload>) => Promise<unknown>,
  ): void {
    this.#workers.set(type.name, {
      ...type,
      run: (context, payload) => handler(context, type.payload.parse(payload)),
      abandon: abandon && ((context, payload) => abandon(context, type.payload.parse(payload))),
    });
  }

  /** Runs `handler` for each site, at start and then at intervals, on one replica at a time. */
  poll(poller: Poller, handler: (context: Context) => Promise<unknown>): void {
    const { name, task = SOME_TASK, everyMs, when, timeoutMs = 60_000 } = poller;
    const poll = async (site: string): Promise<void> => {
      if (!this.runtime.sites.get(site)) return;
      const context = this.context(site, timeoutMs);
      try {
        await handler(context);
        context.resolve(workFailing, name);
      } catch (cause) {
        if (cause instanceof Failure) return;
        context.log.error({ err: cause, step: name }, 'Unexpected error');
        context.raise(workFailing, { task, step: name, concerns: name, cause });
      }
    };
    const sites = (): string[] =>
      this.#isStopping ? [] : this.runtime.sites.all().flatMap((site) => ((when?.(site) ?? true) ? site.id : []));
    const rounds = { everyMs: Math.min(everyMs, this.runtime.pace.longestPollMs), sites, poll };
    this.#repeat(everyMs, async () => sites().length > 0 && this.database.alone(name, () => pollSites(rounds)));
  }

  /** A context for work that the service starts by itself. */
  context(site: string, timeoutMs: number, callId?: string): Context {
    return new Context(this, { site, call_id: callId, deadline: Date.now() + timeoutMs });
  }

  /** Lets work go on after its reply has been sent. A stop waits for it. */
  background(work: Promise<unknown>): void {
    this.#tasks.track(work);
  }

  onStop(cleanUp: () => unknown): void {
    this.#stops.push(cleanUp);
  }

  committed({ facts, jobs }: Transaction): void {
    if (facts.length > 0) this.#relay?.wake();
    if ([...jobs.values()].some((job) => job.due_at <= this.runtime.now())) this.#jobs?.wake();
  }

  async start(wire: Wiring): Promise<void> {
    await wire(this);
    this.handle(pingOf(this.name), async (context) => {
      if (this.#database) await context.sql.run`select`;
    });
    // A replica with no workers, such as a notifier that only drives a robot, must not take another's replays.
    if (this.#workers.size > 0) {
      this.handle(replayIn(this.name), (context, work) => this.#replay(context, work));
      this.handle(abandonIn(this.name), async (context, { worker, payload }) => {
        await this.#workers.get(worker)?.abandon?.(context, payload);
      });
    }
    if (this.#database) {
      this.#relay = startRelay(this, this.#tasks);
      this.#jobs = startJobs(this, this.#tasks, this.#workers);
      this.#repeat(10 * MINUTE_MS, async () => {
        const sql = this.database.until(Date.now() + 60_000);
        await pruneToolResults(sql, this.runtime.now());
        await pruneKeys(sql);
        await pruneScratch(sql);
      });
    }
    await Promise.all(this.#starts.map((start) => start()));
  }

  /** Takes no more work, and finishes what it has. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    this.#jobs?.stop();
    await Promise.allSettled([
      ...this.#subscriptions.map((each) => each.drain()),
      ...this.#stops.map((stop) => stop()),
    ]);
    await this.#tasks.finished();
    // The relay stops last, to send the facts of the work that has just finished.
    this.#relay?.stop();
    await this.#tasks.finished();
    await this.#database?.close();
  }

  async #replay(context: Context, { worker, payload }: ParkedWork): Promise<{ note?: string }> {
    const found = this.#workers.get(worker);
    if (!found) throw new Failure('not_found', `${this.name} has no worker named ${worker}.`);
    try {
      await found.run(context, payload);
      return {};
    } catch (cause) {
      if (cause instanceof Moot) return { note: cause.message };
      // The work is known to fail, so its cause goes to whoever asked and raises no new problem.
      throw cause instanceof Failure ? cause : new Failure('unavailable', safeMessage(cause), { cause });
    }
  }

  #repeat(everyMs: number, step: () => Promise<unknown>): void {
    this.#starts.push(() => {
      const loop = new Loop(this.#tasks, Math.min(everyMs, this.runtime.pace.longestPollMs), step);
      this.onStop(() => loop.stop());
    });
  }

  #serve(rpc: Rpc, handler: (envelope: Envelope) => Promise<unknown>): void {
    const guarded = async (envelope: Envelope): Promise<unknown> => {
      if (envelope.deadline <= Date.now()) throw new Failure('unavailable', 'The request ran out of time.');
      const step = rpc.verb;
      try {
        const reply = await handler(envelope);
        if (isRaised(this.runtime.bus, { service: this.name, site: envelope.site }, requestFailed, step)) {
          new Context(this, envelope).resolve(requestFailed, step);
        }
        return reply;
      } catch (cause) {
        if (cause instanceof Failure) throw cause;
        const context = new Context(this, envelope);
        context.log.error({ err: cause, step }, 'Unexpected error');
        // Only this process knows to resolve it, and may be restarted first.
        const until = new Date(+context.now + DAY_MS);
        context.raise(requestFailed, { onCall: !!envelope.call_id, step, concerns: step, cause, until });
        throw cause;
      }
    };
    this.#subscriptions.push(serve(this.runtime.bus, rpc, guarded, this.#tasks.track));
  }
}
