import { randomUUID } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { DAY_MS } from '#libs/time/zone.ts';
import { FakeServer } from './fake-server.ts';

export type VapiCall = { id: string; createdAt: string } & Record<string, unknown>;
export type ControlCommand = { type: string } & Record<string, unknown>;

interface FakeRecording {
  type: string;
  audio: Buffer;
}

type ById = { Params: { id: string } };
type ListQuery = { Querystring: Record<string, string | undefined> };

const RETENTION_MS = 14 * DAY_MS;

/** The ends of a filter's name, such as `createdAtGe`. */
const COMPARISONS: Record<string, (difference: number) => boolean> = {
  Gt: (difference) => difference > 0,
  Ge: (difference) => difference >= 0,
  Lt: (difference) => difference < 0,
  Le: (difference) => difference <= 0,
};

function fitsQuery(call: VapiCall, query: ListQuery['Querystring']): boolean {
  return Object.entries(query).every(([name, value = '']) => {
    const holds = COMPARISONS[name.slice(-2)];
    if (holds) return holds(Date.parse(String(call[name.slice(0, -2)] ?? call.createdAt)) - Date.parse(value));
    return name === 'limit' || call[name] === value;
  });
}

function withoutNulls(fields: object): object {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

function notFound(reply: FastifyReply): FastifyReply {
  return reply.code(404).send({ message: 'Not Found' });
}

/** Vapi's side of live control, and its API for calls, recordings, numbers and saved assistants. */
export class FakeVapi extends FakeServer {
  readonly apiKey = `vapi-key-${randomUUID()}`;
  readonly calls = new Map<string, VapiCall>();
  readonly chats = new Map<string, { id: string; sessionId?: string; previousChatId?: string }>();
  readonly sessions = new Set<string>();
  readonly recordings = new Map<string, FakeRecording>();
  /** Vapi's phone numbers, by id. */
  readonly numbers = new Map<string, { id: string; number: string } & Record<string, unknown>>();
  /** Saved assistants, by id. */
  readonly assistants = new Map<string, { id: string } & Record<string, unknown>>();
  /** Says what is wrong with a body, by the name of its schema in Vapi's OpenAPI document. */
  validate: (schema: string, body: unknown) => string[] = () => [];
  readonly #commands = new Map<string, ControlCommand[]>();
  now: () => Date = () => new Date();
  onCommand: (callId: string, command: ControlCommand) => void = () => {};

  constructor() {
    super();
    this.app.addHook('onRequest', async ({ url, headers }, reply) => {
      const open = url.startsWith('/control/') || url.startsWith('/storage/');
      if (!open && headers.authorization !== `Bearer ${this.apiKey}`)
        await reply.code(401).send({ message: 'Invalid Key' });
    });
    this.#serveControl();
    this.#serveCalls();
    this.#serveRecordings();
    this.#serveSettings();
  }

  controlUrl(callId: string): string {
    return `${this.url}/control/${callId}`;
  }

  /** The live-control commands that a call has accepted. */
  commands(callId: string): ControlCommand[] {
    return this.#commands.get(callId) ?? [];
  }

  /** Keeps a call's audio, and gives a presigned link to it. */
  record(callId: string, recording: FakeRecording, { lapsed = false } = {}): string {
    this.recordings.set(callId, recording);
    return `${this.url}/storage/${callId}?signature=${lapsed ? 'lapsed' : randomUUID()}`;
  }

  /** The id of the phone number, which is added if it is new. */
  numberId(number: string): string {
    const known = [...this.numbers.values()].find((each) => each.number === number);
    const entry = known ?? { id: randomUUID(), number, provider: 'twilio' };
    this.numbers.set(entry.id, entry);
    return entry.id;
  }

  #serveSettings(): void {
    type Change = ById & { Body: Record<string, unknown> };
    const save = (
      reply: FastifyReply,
      store: Map<string, object>,
      id: string,
      schema: string,
      body: object,
    ): object => {
      // In a change, null clears a field. The document has no way to say so.
      const errors = this.validate(schema, withoutNulls(body));
      if (errors.length > 0) return reply.code(400).send({ message: errors });
      const merged = withoutNulls({ ...store.get(id), ...body, id });
      store.set(id, merged);
      return merged;
    };
    this.app.get('/phone-number', async () => [...this.numbers.values()]);
    this.app.patch<Change>('/phone-number/:id', async ({ params, body }, reply) =>
      'provider' in body
        ? reply.code(400).send({ message: ['property provider should not exist'] })
        : save(reply, this.numbers, params.id, 'UpdateTwilioPhoneNumberDTO', body),
    );
    this.app.get('/assistant', async () => [...this.assistants.values()]);
    this.app.post<Change>('/assistant', async ({ body }, reply) =>
      save(reply, this.assistants, randomUUID(), 'CreateAssistantDTO', body),
    );
    this.app.patch<Change>('/assistant/:id', async ({ params, body }, reply) =>
      save(reply, this.assistants, params.id, 'UpdateAssistantDTO', body),
    );
    this.app.delete<ById>('/assistant/:id', async ({ params: { id } }, reply) =>
      this.assistants.delete(id) ? { id } : notFound(reply),
    );
  }

  #serveControl(): void {
    this.app.post<ById & { Body: ControlCommand }>('/control/:id', async ({ params: { id }, body }, reply) => {
      if (this.calls.get(id)?.status === 'ended') return reply.code(400).send({ message: 'Call is not active' });
      this.#commands.set(id, [...this.commands(id), body]);
      this.onCommand(id, body);
      return { status: 'ok' };
    });
  }

  #serveCalls(): void {
    // Newest first, with no cursor.
    this.app.get<ListQuery>('/call', async ({ query }, reply) => {
      const from = query.createdAtGe ?? query.createdAtGt;
      if (from && Date.parse(from) < this.now().getTime() - RETENTION_MS) {
        return reply.code(400).send({
          message:
            'Your plan covers the last 14 days of call history. The requested date exceeds your retention window.',
        });
      }
      const newestFirst = [...this.calls.values()]
        .filter((call) => fitsQuery(call, query))
        .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
      return newestFirst.slice(0, Math.min(Number(query.limit ?? 100), 1000));
    });
    this.app.get<ById>('/call/:id', async ({ params }, reply) => this.calls.get(params.id) ?? notFound(reply));
    this.app.get<ById>('/chat/:id', async ({ params }, reply) => this.chats.get(params.id) ?? notFound(reply));
    this.app.get<{ Querystring: { sessionId?: string } }>('/chat', async ({ query }) => ({
      results: [...this.chats.values()].filter(({ sessionId }) => !query.sessionId || sessionId === query.sessionId),
    }));
    for (const [kind, held] of [
      ['chat', this.chats],
      ['session', this.sessions],
    ] as const) {
      this.app.delete<ById>(`/${kind}/:id`, async ({ params: { id } }, reply) =>
        held.delete(id) ? { id } : notFound(reply),
      );
    }
    this.app.delete<ById>('/call/:id', async ({ params: { id }, body }, reply) => {
      if (!body) return reply.code(400).send({ message: 'A body is required.' });
      const call = this.calls.get(id);
      const hadAudio = this.recordings.delete(id);
      this.calls.delete(id);
      return call ?? (hadAudio ? { id } : notFound(reply));
    });
    this.app.post<{ Body: Record<string, unknown> }>('/call', async ({ body }, reply) => {
      const call = {
        ...body,
        id: randomUUID(),
        type: 'outboundPhoneCall',
        status: 'queued',
        createdAt: this.now().toISOString(),
      };
      this.calls.set(call.id, call);
      return reply.code(201).send(call);
    });
  }

  #serveRecordings(): void {
    for (const kind of ['mono', 'stereo']) {
      this.app.get<ById>(`/call/:id/${kind}-recording`, async ({ params: { id } }, reply) => {
        const recording = this.recordings.get(id);
        return recording ? reply.redirect(this.record(id, recording)) : notFound(reply);
      });
    }
    this.app.get<ById & ListQuery>('/storage/:id', async ({ params, query, headers }, reply) => {
      const recording = this.recordings.get(params.id);
      // Object stores refuse a request that carries a second credential.
      if (headers.authorization) return reply.code(400).send('Only one auth mechanism allowed');
      if (query.signature === 'lapsed') return reply.code(403).send('Request has expired');
      return recording ? reply.type(recording.type).send(recording.audio) : reply.code(404).send('NoSuchKey');
    });
  }
}
