import type { IncomingHttpHeaders } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import Fastify, { type FastifyInstance, type FastifyReply } from 'fastify';

export interface Seen {
  method: string;
  /** With its query. */
  url: string;
  headers: IncomingHttpHeaders;
  body: unknown;
}

/** A way for a vendor to misbehave. With `status`, `garbled` or `drop`, the request has no effect. */
export interface Fault {
  /** Only requests whose `METHOD /path` matches. */
  match?: RegExp;
  /** How many requests it spoils. Left out, all of them until `heal`. */
  times?: number;
  delayMs?: number;
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
  /** Answers 200 with something that is not JSON. */
  garbled?: boolean;
  /** Closes the connection without an answer. */
  drop?: boolean;
  /** The request takes effect, and only its answer is lost. */
  applied?: boolean;
}

/** Gives nothing if the fault is only a delay, so that the request goes on. */
function misbehave(
  { drop, garbled, status, headers = {}, body = { message: 'Fault' } }: Fault,
  reply: FastifyReply,
): unknown {
  if (drop) return reply.hijack().raw.destroy();
  if (garbled) return reply.type('application/json').send('<html>{"');
  return status ? reply.code(status).headers(headers).send(body) : undefined;
}

/** What every fake vendor shares: a loopback server that remembers its requests and fails on demand. */
export class FakeServer {
  readonly app: FastifyInstance = Fastify({ forceCloseConnections: true, routerOptions: { maxParamLength: 2000 } });
  readonly seen: Seen[] = [];
  url = '';
  #faults: Fault[] = [];

  constructor() {
    this.app.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, (_request, body, done) =>
      done(null, Object.fromEntries(new URLSearchParams(body as string))),
    );
    const answerLost = new WeakSet<object>();
    this.app.addHook('preHandler', async (request, reply) => {
      const { method, url, headers, body } = request;
      this.seen.push({ method, url, headers, body });
      const fault = this.#takeFault(`${method} ${url}`);
      if (fault?.delayMs) await sleep(fault.delayMs, undefined, { ref: false });
      if (fault?.applied) answerLost.add(request);
      else if (fault) return misbehave(fault, reply);
      return undefined;
    });
    this.app.addHook('onSend', async (request, reply) => {
      if (answerLost.has(request)) reply.raw.destroy();
    });
  }

  async start(): Promise<this> {
    this.url = await this.app.listen({ host: '127.0.0.1', port: 0 });
    return this;
  }

  fail(fault: Fault): void {
    this.#faults.push({ ...fault });
  }

  heal(): void {
    this.#faults = [];
  }

  async stop(): Promise<void> {
    await this.app.close();
  }

  #takeFault(request: string): Fault | undefined {
    const fault = this.#faults.find(({ match, times }) => times !== 0 && (match?.test(request) ?? true));
    if (fault?.times) fault.times -= 1;
    return fault;
  }
}
