import { park } from '#libs/bus/publish.ts';
import type { About } from '#libs/contracts/facts.ts';
import { PARKED, STILL_TRYING } from '#libs/contracts/parked.ts';
import { safeMessage } from '#libs/logging/log.ts';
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

/** A consumer or a kind of job. */
export interface Worker {
  name: string;
  timeoutMs: number;
  run(context: Context, payload: unknown): Promise<unknown>;
}

export interface Work extends About {
  site: string;
  payload: unknown;
  /** Counts this one. */
  attempts: number;
}

// One failure is often a restart; by the third it is worth someone's attention.
const ALERT_AT_ATTEMPT = 3;

/** Tries background work once. Gives the wait before the next try, or nothing if the work is done or parked. */
export async function attempt(host: ServiceHost, worker: Worker, work: Work): Promise<number | undefined> {
  const { bus, log, pace, now } = host.runtime;
  const { site, call_id, customer_id, payload, attempts } = work;
  let context: Context | undefined;
  try {
    context = new Context(host, { site, call_id, deadline: Date.now() + worker.timeoutMs });
    await worker.run(context, payload);
    return undefined;
  } catch (err) {
    if (err instanceof RetryLater) return err.delayMs;
    log.error({ err, service: host.name, site, call_id, step: worker.name, attempts }, 'Background work failed');
    const error = safeMessage(err);
    const delayMs = err instanceof GiveUp ? undefined : pace.retryDelaysMs[attempts - 1];
    if (delayMs === undefined) {
      const at = now().toISOString();
      await park(bus, { site, service: host.name, worker: worker.name, call_id, customer_id, error, at, payload });
      context?.alert(worker.name, `${PARKED} ${error} Replay it with "foyer events replay".`);
    } else if (attempts === ALERT_AT_ATTEMPT) {
      context?.alert(worker.name, `${STILL_TRYING} ${error}`);
    }
    return delayMs;
  }
}
