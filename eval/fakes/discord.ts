import { FakeServer } from '#infra/fakes/fake-server.ts';

export interface DiscordMessage {
  content: string;
  allowed_mentions?: { parse: string[] };
  flags?: number;
}

const PATH = '/api/webhooks/1234/token';

/** One channel's webhook. Any other address is unknown, as a deleted webhook's is. */
export class FakeDiscord extends FakeServer {
  readonly messages: DiscordMessage[] = [];

  constructor() {
    super();
    this.app.get(PATH, async () => ({ id: '1234', name: 'Front door' }));
    this.app.post<{ Body: DiscordMessage; Querystring: { wait?: string } }>(PATH, async (request, reply) => {
      const { body, headers, query } = request;
      if (!headers['user-agent']?.startsWith('DiscordBot (')) return reply.code(403).send({ code: 40333 });
      if (!body.content || body.content.length > 2000) return reply.code(400).send({ code: 50035 });
      this.messages.push(body);
      return query.wait === 'true' ? { id: String(this.messages.length) } : reply.code(204).send();
    });
  }

  /** A site file's `discord` section. */
  settings(): { webhook_url: string } {
    return { webhook_url: this.url + PATH };
  }

  /** The messages that hold these words. */
  about(words: string): string[] {
    return this.messages.map(({ content }) => content).filter((content) => content.includes(words));
  }
}
