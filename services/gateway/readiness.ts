import type { FastifyInstance } from 'fastify';
import { ask } from '#libs/bus/requests.ts';
import { LINES, type Line } from '#libs/contracts/fields.ts';
import { pingOf } from '#libs/contracts/ping.ts';
import type { ServiceName } from '#libs/contracts/service-names.ts';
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

/** `/readyz` is 200 once every service that a live call needs has answered, and reached its database. */
export async function readinessRoute(app: FastifyInstance, runtime: Runtime): Promise<void> {
  app.get('/readyz', async (_request, reply) => {
    const waiting_for = (await Promise.all(LINES.map((line) => silentServices(runtime, line)))).flat();
    const ready = waiting_for.length === 0;
    return reply.code(ready ? 200 : 503).send({ ready, waiting_for });
  });
}
