import { hash } from 'node:crypto';
import { isRaised } from '#libs/bus/problems.ts';
import { park } from '#libs/bus/publish.ts';
import type { About } from '#libs/contracts/facts.ts';
import { SOME_TASK, workFailing, workParked } from '#libs/contracts/problems.ts';
import { safeMessage } from '#libs/logging/log.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import { Context, type ServiceHost } from './context.ts';

/** Thrown by a consumer or job that was told when to come back, as by a 429. It is never parked for that. */
export class RetryLater extends Error {
  readonly delayMs: number;

  constructor(delayMs: number) {
    super(`Asked to wait ${delayMs} ms.`);
    this.delayMs = delayMs;
  }
}

/** Thrown by a consumer or job when no retry can help. The work is parked at once. */
export class GiveUp extends Error {}

/** Thrown by a consumer or job that has nothing left to work on. It is over, and whoever replayed it is told why. */
export class Moot extends Error {}

/** A consumer or a kind of job. */
export interface Worker {
  name: string;
  task?: string;
  timeoutMs: number;
  run(context: Context, payload: unknown): Promise<unknown>;
  abandon?(context: Context, payload: unknown): Promise<unknown>;
}

export interface Work extends About {
  site: string;
  /** A job's key, or a fact's uid. */
  key: string;
  payload: unknown;
  /** Counts this one. */
  attempts: number;
}

// One failure is often a restart; by the third it is worth someone's attention.
const RAISE_AT_ATTEMPT = 3;

export interface NextTry {
  delayMs: number;
  /** False where the work only asked to wait, which does not count against it. */
  failed: boolean;
}

/** Tries background work once. Gives nothing if the work is done or parked. */
export async function attempt(host: ServiceHost, worker: Worker, work: Work): Promise<NextTry | undefined> {
  const { bus, log, pace, now } = host.runtime;
  const { site, call_id, customer_id, payload, attempts } = work;
  const { name: step, task = SOME_TASK } = worker;
  const service = host.name;
  // A job's key may hold a phone number.
  const concerns = hash('sha1', `${step}/${work.key}`);
  const raisedHere = isRaised(bus, { service, site }, workFailing, concerns);
  let context: Context | undefined;
  try {
    context = new Context(host, { site, call_id, deadline: Date.now() + worker.timeoutMs });
    await worker.run(context, payload);
  } catch (cause) {
    if (cause instanceof RetryLater) return { delayMs: cause.delayMs, failed: false };
    if (!(cause instanceof Moot)) {
      log.error({ err: cause, service, site, call_id, step, attempts }, 'Background work failed');
      const delayMs = cause instanceof GiveUp ? undefined : pace.retryDelaysMs[attempts - 1];
      if (delayMs !== undefined) {
        // Within a day it is parked, unless it was called off, which nothing reports.
        const until = new Date(+now() + DAY_MS);
        if (attempts >= RAISE_AT_ATTEMPT && !raisedHere)
          context?.raise(workFailing, { task, step, concerns, cause, until });
        return { delayMs, failed: true };
      }
      const [error, at] = [safeMessage(cause), now().toISOString()];
      await park(bus, { site, service, worker: step, task, call_id, customer_id, error, at, payload });
      context?.raise(workParked, { task, step, cause });
    }
  }
  if (raisedHere || attempts > RAISE_AT_ATTEMPT) context?.resolve(workFailing, concerns);
  return undefined;
}
