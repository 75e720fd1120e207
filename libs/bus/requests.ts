import { type Msg, RequestError, type Subscription } from '@nats-io/transport-node';
import type { z } from 'zod';
import { compiled } from '#libs/contracts/compiled.ts';
import { Failure, type FailureCode } from '#libs/contracts/failure.ts';
import type { Rpc } from '#libs/contracts/requests.ts';
import { type Bus, reconnectsSoon } from './connection.ts';
import { endOfTurn } from './turn.ts';

/** Who is asking, for which site and call. */
export interface Origin {
  site: string;
  call_id?: string;
  /** The person or token behind an owner's request. */
  actor?: string;
  /** What an owner's POST gave as its `Idempotency-Key`. */
  idempotency_key?: string;
  /** Epoch milliseconds after which nothing may be committed for this request. */
  deadline?: number;
}

export interface Envelope extends Origin {
  deadline: number;
  data: unknown;
}

type Outcome = { data: unknown } | { failure: { code: FailureCode; message: string; details?: object } };

// The handler must stop a little before the asker does, so that a commit just in time is still heard of.
const REPLY_MARGIN_MS = 200;

/** Sends a request and checks its reply. It throws a `Failure`, whose code says if the work may have been done. */
export async function ask<Request extends z.ZodType, Reply extends z.ZodType>(
  bus: Bus,
  rpc: Rpc<Request, Reply>,
  data: z.input<Request>,
  origin: Origin,
): Promise<z.output<Reply>> {
  const deadline = Math.min(Date.now() + rpc.timeoutMs - REPLY_MARGIN_MS, origin.deadline ?? Number.POSITIVE_INFINITY);
  if (!bus.connected && !(await reconnectsSoon(bus))) throw new Failure('unavailable', 'NATS cannot be reached.');
  await endOfTurn();
  const now = Date.now();
  if (deadline <= now) throw new Failure('unavailable', `There was no time left to ask ${rpc.service}.`);
  const envelope: Envelope = { ...origin, deadline, data };
  let reply: Msg;
  try {
    const timeout = deadline - now + REPLY_MARGIN_MS;
    reply = await bus.nats.request(rpc.subject, JSON.stringify(envelope), { timeout });
  } catch (cause) {
    if (cause instanceof RequestError && cause.isNoResponders()) {
      throw new Failure('unavailable', `The ${rpc.service} service is not running.`, { cause });
    }
    throw new Failure('unknown', `The ${rpc.service} service did not answer.`, { cause });
  }
  const outcome = reply.json<Outcome>();
  if ('failure' in outcome) throw new Failure(outcome.failure.code, outcome.failure.message, outcome.failure);
  return compiled(rpc.reply).parse(outcome.data);
}

/** Answers one request. Anything thrown that is not a `Failure` stays private. */
async function respond(message: Msg, handler: (envelope: Envelope) => Promise<unknown>): Promise<void> {
  try {
    const data = (await handler(message.json<Envelope>())) ?? {};
    await endOfTurn();
    message.respond(JSON.stringify({ data }));
  } catch (error) {
    const {
      code,
      message: text,
      details,
    } = error instanceof Failure ? error : new Failure('unavailable', 'Something went wrong.');
    message.respond(JSON.stringify({ failure: { code, message: text, details } }));
  }
}

/** Serves a subject. Replicas share a queue group, so each request reaches one of them. */
export function serve(
  bus: Bus,
  rpc: Rpc,
  handler: (envelope: Envelope) => Promise<unknown>,
  track: (work: Promise<unknown>) => void,
): Subscription {
  return bus.nats.subscribe(rpc.subject, {
    queue: rpc.service,
    callback: (error, message) => {
      if (error) track(Promise.reject(error));
      // JetStream can be asked to deliver a stored message here, past NATS permissions. It keeps its own subject.
      else if (message.subject === rpc.subject) track(respond(message, handler));
    },
  });
}
