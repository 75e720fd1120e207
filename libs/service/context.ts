import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import { type ByteSource, offerBytes, takeBytes, tellProgress } from '#libs/bus/bytes.ts';
import { raiseProblem, resolveProblem, type Scene } from '#libs/bus/problems.ts';
import { composeFact, publish } from '#libs/bus/publish.ts';
import { ask, type Origin } from '#libs/bus/requests.ts';
import { memoize } from '#libs/cache/memoize.ts';
import type { Site } from '#libs/config/site.ts';
import { noticeRaised } from '#libs/contracts/events/shared.ts';
import type { About, FactType } from '#libs/contracts/facts.ts';
import type { Occurrence, ProblemKind } from '#libs/contracts/problems.ts';
import type { Rpc } from '#libs/contracts/requests.ts';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import type { Database } from '#libs/db/database.ts';
import { cancelJob } from '#libs/db/jobs.ts';
import type { Sql } from '#libs/db/sql.ts';
import { type Logger, safeMessage } from '#libs/logging/log.ts';
import type { JobType } from './jobs.ts';
import { addressed, type Notice } from './notice.ts';
import type { Runtime } from './runtime.ts';
import { type Batch, together } from './together.ts';
import { Transaction } from './transaction.ts';

/** What a context needs of the service that it runs in. */
export interface ServiceHost {
  name: ServiceName;
  runtime: Runtime;
  database: Database;
  /** Wakes the relay and the jobs, which would otherwise wait for their next tick. */
  committed(transaction: Transaction): void;
  context(site: string, timeoutMs: number): Context;
}

const askingForAll = memoize(
  (rpc: Rpc) => (context: Context, items: unknown[]) => context.ask(rpc, items) as Promise<unknown[]>,
);

/** One piece of work for one site: a request, a fact, a job or a poll. */
export class Context {
  readonly site: Site;
  readonly callId: string | undefined;
  readonly actor: string | undefined;
  readonly deadline: number;
  /** The business time when the work began. */
  readonly now: Date;
  protected readonly host: ServiceHost;

  constructor(host: ServiceHost, origin: Origin & { deadline: number }) {
    this.host = host;
    this.site = host.runtime.sites.require(origin.site);
    this.callId = origin.call_id;
    this.actor = origin.actor;
    this.deadline = origin.deadline;
    this.now = host.runtime.now();
  }

  get log(): Logger {
    return this.host.runtime.log.child({ service: this.host.name, site: this.site.id, call_id: this.callId });
  }

  /** The number that is calling, while a call is served. */
  get callerId(): string | undefined {
    return undefined;
  }

  /** Where people and vendors reach the gateway, with no trailing slash. */
  get publicUrl(): string {
    return this.host.runtime.publicUrl;
  }

  get installation(): Pick<Runtime, 'env' | 'dataDir'> {
    return this.host.runtime;
  }

  /** The business time at this moment, for work that has waited since `now`. */
  clock(): Date {
    return this.host.runtime.now();
  }

  /** Single statements outside any transaction. */
  get sql(): Sql {
    return this.host.database.until(this.deadline, this.site.id);
  }

  /** Aborts at the deadline. Give it to every request to a vendor. */
  get signal(): AbortSignal {
    return AbortSignal.timeout(Math.max(0, Math.ceil(this.deadline - Date.now())));
  }

  /** The same site and call with a deadline of its own, such as a shorter one for a lookup that can be done without. */
  within(ms: number): Context {
    return new Context(this.host, { ...this.#origin, deadline: Date.now() + ms });
  }

  async transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const [transaction, result] = await this.host.database.transaction(
      this.deadline,
      async (sql) => {
        const transaction = new Transaction(this.host.runtime.bus, this, sql);
        const result = await work(transaction);
        await transaction.flush();
        return [transaction, result] as const;
      },
      this.site.id,
    );
    this.host.committed(transaction);
    return result;
  }

  /** Calls a job off, with no transaction. */
  cancel(type: JobType, key: string): Promise<void> {
    return cancelJob(this.sql, { site: this.site.id, kind: type.name, key });
  }

  ask<Request extends z.ZodType, Reply extends z.ZodType>(
    rpc: Rpc<Request, Reply>,
    data: z.input<Request>,
  ): Promise<z.output<Reply>> {
    if (!rpc.callers.includes(this.host.name)) {
      throw new Error(`${this.host.name} is not among the declared callers of ${rpc.subject}.`);
    }
    return ask(this.host.runtime.bus, rpc, data, this.#origin);
  }

  /** Does one item's work in one go with the site's other items of this moment. A bad item still fails alone. */
  together<Item, Result>(batch: Batch<Context, Item, Result>, item: Item): Promise<Result> {
    return together<Context, Item, Result>(this.host, this, batch, item);
  }

  /** The same for a request that takes a list, and answers with one. */
  askTogether<Item extends z.ZodType, Reply extends z.ZodType>(
    rpc: Rpc<z.ZodArray<Item>, z.ZodArray<Reply>>,
    item: z.input<Item>,
  ): Promise<z.output<Reply>> {
    return this.together(askingForAll(rpc), item) as Promise<z.output<Reply>>;
  }

  /** Publishes a fact that goes with no row change. One that does belongs in `Transaction.emit`. */
  publish<Data extends z.ZodType>(
    type: FactType<string, Data>,
    id: string,
    data: z.input<Data>,
    about?: About,
  ): Promise<void> {
    const fields = { site: this.site.id, id, at: this.now, call_id: this.callId, ...about, data };
    return publish(this.host.runtime.bus, composeFact(type, fields));
  }

  /** Raises a notice that goes with no row change. One that does belongs in `Transaction.notify`. */
  notify(notice: Notice, about?: About): Promise<void> {
    return this.publish(noticeRaised, randomUUID(), addressed(this, notice), about);
  }

  /** Tells the owner that something needs attention, until it is resolved or dismissed. */
  raise<Facts extends object>(kind: ProblemKind<Facts>, facts: NoInfer<Facts> & Occurrence): void {
    this.log.warn({ step: facts.step ?? kind.name, cause: facts.cause && safeMessage(facts.cause) }, kind.words(facts));
    raiseProblem(this.host.runtime.bus, this.scene, kind, facts);
  }

  /** Clears a problem. It is cheap, so call it whenever the thing works. */
  resolve(kind: ProblemKind, concerns?: string): void {
    resolveProblem(this.host.runtime.bus, this.scene, kind, concerns);
  }

  get scene(): Scene {
    return { service: this.host.name, site: this.site.id, call_id: this.callId, at: this.now };
  }

  /** Gives the subject to put in a raw reply's `bytes`. The source outlives the request, so it needs `within`. */
  offerBytes(source: ByteSource): string {
    return offerBytes(this.host.runtime.bus, this.host.name, source);
  }

  /** Reads an `upload`. */
  takeBytes(subject: string): AsyncIterable<Uint8Array> {
    return takeBytes(this.host.runtime.bus, subject);
  }

  tellProgress(subject: string, done: number): void {
    tellProgress(this.host.runtime.bus, subject, done);
  }

  get #origin(): Origin {
    return { site: this.site.id, call_id: this.callId, actor: this.actor, deadline: this.deadline };
  }
}
