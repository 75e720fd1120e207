import { randomUUID } from 'node:crypto';
import type { z } from 'zod';
import type { Bus } from '#libs/bus/connection.ts';
import { raising, resolving, type Scene } from '#libs/bus/problems.ts';
import { composeFact, type Outgoing } from '#libs/bus/publish.ts';
import type { Site } from '#libs/config/site.ts';
import { noticeRaised } from '#libs/contracts/events/shared.ts';
import type { About, FactType } from '#libs/contracts/facts.ts';
import type { Occurrence, ProblemKind } from '#libs/contracts/problems.ts';
import { cancelJob, type NewJob, scheduleJobs } from '#libs/db/jobs.ts';
import { addToOutbox } from '#libs/db/outbox.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { JobType } from './jobs.ts';
import { addressed, type Notice } from './notice.ts';

/** What a transaction needs of the work that it is part of. */
interface Scope {
  site: Site;
  callId: string | undefined;
  callerId: string | undefined;
  now: Date;
  scene: Scene;
}

/** Rows, facts and jobs that commit together or not at all. */
export class Transaction {
  readonly sql: Sql;
  readonly facts: Outgoing[] = [];
  readonly jobs = new Map<string, NewJob>();
  readonly #bus: Bus;
  readonly #context: Scope;
  readonly #writes: Promise<unknown>[] = [];
  #flushed: Promise<unknown> | undefined;

  constructor(bus: Bus, context: Scope, sql: Sql) {
    this.#bus = bus;
    this.#context = context;
    this.sql = sql;
  }

  /** Takes a write whose answer nobody needs. Not waiting for it saves a trip to Postgres; a failure stops the commit. */
  include(write: Promise<unknown>): void {
    // The flush throws it.
    write.catch(() => {});
    this.#writes.push(write);
  }

  /** Publishes a fact after the commit, through the outbox. `id` is the id of the fact's noun. */
  emit<Data extends z.ZodType>(type: FactType<string, Data>, id: string, data: z.input<Data>, about?: About): void {
    const { site, callId, now } = this.#context;
    this.facts.push(composeFact(type, { site: site.id, id, at: now, call_id: callId, ...about, data }));
  }

  /** Tells some roles, on whatever channels they have. */
  notify(notice: Notice, about?: About): void {
    this.emit(noticeRaised, randomUUID(), addressed(this.#context, notice), about);
  }

  /** As `Context.raise`, but only if the transaction commits, and then without fail. */
  raise<Facts extends object>(kind: ProblemKind<Facts>, facts: NoInfer<Facts> & Occurrence): void {
    this.facts.push(raising(this.#bus, this.#context.scene, kind, facts));
  }

  /** For the moment at which a problem ends. Unlike `Context.resolve`, it publishes a fact every time. */
  resolve(kind: ProblemKind, concerns?: string): void {
    this.facts.push(resolving(this.#context.scene, kind, concerns));
  }

  /** Sets the one job of this type and key, now or `at` a time. Two runs for one key never overlap. */
  schedule<Payload extends z.ZodType>(
    type: JobType<Payload>,
    key: string,
    payload: z.input<Payload>,
    { at, ...about }: About & { at?: Date } = {},
  ): void {
    const { site, callId, now } = this.#context;
    const job = { site: site.id, kind: type.name, key, call_id: callId, ...about, payload, due_at: at ?? now };
    this.jobs.set(`${type.name}/${key}`, job);
  }

  async cancel(type: JobType, key: string): Promise<void> {
    this.jobs.delete(`${type.name}/${key}`);
    await cancelJob(this.sql, { site: this.#context.site.id, kind: type.name, key });
  }

  /** Writes the facts and jobs, once, as the last thing before the commit. */
  flush(): Promise<unknown> {
    this.#flushed ??= Promise.all([
      ...this.#writes,
      this.facts.length > 0 && addToOutbox(this.sql, this.facts),
      this.jobs.size > 0 && scheduleJobs(this.sql, [...this.jobs.values()]),
    ]);
    return this.#flushed;
  }
}
