import type { FastifyInstance } from 'fastify';
import { ask } from '#libs/bus/requests.ts';
import { LINES } from '#libs/contracts/fields.ts';
import { pingOf } from '#libs/contracts/ping.ts';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import type { Runtime } from '#libs/service/runtime.ts';

const NEEDED: Record<'reception' | 'door', ServiceName[]> = {
  reception: ['identity', 'calendar', 'crm'],
  door: ['door'],
};

/** `/readyz` is 200 once every service that a live call needs has answered, and reached its database. */
export async function readinessRoute(app: FastifyInstance, { bus, sites }: Runtime): Promise<void> {
  app.get('/readyz', async (_request, reply) => {
    const pings = LINES.flatMap((line) => {
      const site = sites.all().find((each) => each[line]);
      return site
        ? NEEDED[line].map((service) =>
            ask(bus, pingOf(service), {}, { site: site.id }).then(
              () => [],
              () => [service],
            ),
          )
        : [];
    });
    const waitingFor = (await Promise.all(pings)).flat();
    return reply
      .code(waitingFor.length > 0 ? 503 : 200)
      .send({ ready: waitingFor.length === 0, waiting_for: waitingFor });
  });
}
