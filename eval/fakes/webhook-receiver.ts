import { createHmac, randomBytes } from 'node:crypto';
import { FakeServer } from '#infra/fakes/fake-server.ts';

export interface ReceivedEvent {
  id: string;
  type: string;
  timestamp: string;
  data: Record<string, unknown>;
}

/** Someone's system that takes Standard Webhooks. It checks signatures by the specification, not with our library. */
export class FakeWebhookReceiver extends FakeServer {
  readonly events: ReceivedEvent[] = [];
  readonly #key = randomBytes(32);

  constructor() {
    super();
    this.app.addContentTypeParser('application/json', { parseAs: 'string' }, (_request, body, done) =>
      done(null, body),
    );
    this.app.post<{ Body: string }>('/hook', async ({ headers, body }, reply) => {
      const [id, timestamp] = [String(headers['webhook-id']), Number(headers['webhook-timestamp'])];
      const signature = `v1,${createHmac('sha256', this.#key).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
      const fresh = Math.abs(Date.now() / 1000 - timestamp) < 300;
      if (!fresh || headers['webhook-signature'] !== signature) return reply.code(401).send();
      this.events.push({ id, ...JSON.parse(body) });
      return reply.code(204).send();
    });
  }

  /** An entry under a site file's `webhooks`. */
  settings(): { url: string; secret: string } {
    return { url: `${this.url}/hook`, secret: `whsec_${this.#key.toString('base64')}` };
  }
}
