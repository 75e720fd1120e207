import type { FastifyInstance } from 'fastify';
import { ask } from '#libs/bus/requests.ts';
import { readStorage } from '#libs/bus/storage.ts';
import { DISK_MEGABYTES } from '#libs/config/operating.ts';
import { LINES, type Line } from '#libs/contracts/fields.ts';
import { pingOf } from '#libs/contracts/ping.ts';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import { freeMegabytes } from '#libs/files/disk.ts';
import type { Runtime } from '#libs/service/runtime.ts';

const NEEDED: Record<Line, ServiceName[]> = {
  reception: ['identity', 'calendar', 'crm'],
  door: ['door'],
};

async function silentServices({ bus, sites }: Runtime, line: Line): Promise<ServiceName[]> {
  const site = sites.all().find((each) => each[line]);
  if (!site) return [];
  const pings = await Promise.allSettled(NEEDED[line].map((name) => ask(bus, pingOf(name), {}, { site: site.id })));
  return NEEDED[line].filter((_, at) => pings[at]?.status === 'rejected');
}

async function lackingRoom({ bus, dataDir }: Runtime): Promise<string[]> {
  const [{ state }, free] = await Promise.all([readStorage(bus), freeMegabytes(dataDir)]);
  return [...(state === 'ok' ? [] : ['streams']), ...(free < DISK_MEGABYTES.full ? ['disk'] : [])];
}

/** `/readyz` is 200 while every service that a live call needs reaches its database, and its report can be kept. */
export async function readinessRoute(app: FastifyInstance, runtime: Runtime): Promise<void> {
  app.get('/readyz', async (_request, reply) => {
    const waiting_for = (
      await Promise.all([...LINES.map((line) => silentServices(runtime, line)), lackingRoom(runtime)])
    ).flat();
    const ready = waiting_for.length === 0;
    return reply.code(ready ? 200 : 503).send({ ready, waiting_for });
  });
}
