import { randomUUID } from 'node:crypto';
import { FakeServer } from '#infra/fakes/fake-server.ts';

/** A relay on a door strike, with a Shelly's route and Home Assistant's. */
export class FakeRelay extends FakeServer {
  readonly token = randomUUID();
  /** How many times the door was released. */
  releases = 0;

  constructor() {
    super();
    this.app.get<{ Querystring: { turn?: string } }>('/relay/0', async ({ query }) => {
      if (query.turn === 'on') this.releases++;
      return { ison: query.turn === 'on' };
    });
    this.app.post<{ Body?: { entity_id?: string } }>('/api/services/lock/open', async ({ headers, body }, reply) => {
      if (headers.authorization !== `Bearer ${this.token}`) return reply.code(401).send('401: Unauthorized');
      if (!body?.entity_id) return reply.code(400).send('400: Bad Request');
      this.releases++;
      return [];
    });
  }
}
