import type { FastifyInstance } from 'fastify';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { readBacklog } from '#libs/bus/backlog.ts';
import { readStorage } from '#libs/bus/storage.ts';
import { MEGABYTE } from '#libs/config/operating.ts';
import { Failure } from '#libs/contracts/failure.ts';
import { freeMegabytes } from '#libs/files/disk.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { bearerToken, isAdminToken } from './bearer.ts';

/** One gateway replica's figures. Sites are not a label, as an installation may have hundreds. */
export class Metrics {
  readonly registry = new Registry();
  readonly latency = new Histogram({
    name: 'foyer_tool_seconds',
    help: 'How long the model waited for a tool.',
    labelNames: ['tool'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 4, 35],
    registers: [this.registry],
  });
  readonly decisions = new Counter({
    name: 'foyer_tool_results_total',
    help: 'What the server decided, by tool and status.',
    labelNames: ['tool', 'status'],
    registers: [this.registry],
  });
  readonly backlog = new Gauge({
    name: 'foyer_backlog',
    help: 'Facts that a consumer has yet to finish.',
    labelNames: ['consumer'],
    registers: [this.registry],
  });
  readonly parked = new Gauge({
    name: 'foyer_parked',
    help: 'Work that waits for a replay.',
    registers: [this.registry],
  });
  readonly busUp = new Gauge({
    name: 'foyer_nats_up',
    help: '1 while JetStream can store a report.',
    registers: [this.registry],
  });
  readonly streamUsed = new Gauge({
    name: 'foyer_stream_used_ratio',
    help: 'How much of its limit a stream has used.',
    labelNames: ['stream'],
    registers: [this.registry],
  });
  readonly diskFree = new Gauge({
    name: 'foyer_disk_free_bytes',
    help: "What is free on the data folder's disk.",
    registers: [this.registry],
  });
}

export async function metricsRoute(
  app: FastifyInstance,
  { bus, env, metrics, dataDir }: Runtime & { metrics: Metrics },
): Promise<void> {
  app.get('/metrics', async ({ headers }, reply) => {
    if (!isAdminToken(bearerToken(headers), env)) {
      throw new Failure('unauthorized', 'Send the admin token as "Authorization: Bearer <token>".');
    }
    const [backlog, { state, used }, free] = await Promise.all([
      readBacklog(bus).catch(() => undefined),
      readStorage(bus),
      freeMegabytes(dataDir),
    ]);
    metrics.busUp.set(state === 'ok' ? 1 : 0);
    for (const [stream, share] of Object.entries(used)) metrics.streamUsed.set({ stream }, share);
    if (Number.isFinite(free)) metrics.diskFree.set(free * MEGABYTE);
    else metrics.diskFree.remove();
    if (backlog) metrics.parked.set(backlog.parked);
    for (const [consumer, count] of Object.entries(backlog?.consumers ?? {})) metrics.backlog.set({ consumer }, count);
    return reply.type(metrics.registry.contentType).send(await metrics.registry.metrics());
  });
}
