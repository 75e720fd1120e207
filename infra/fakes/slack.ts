import { createHmac, randomUUID } from 'node:crypto';
import websocket, { type WebSocket } from '@fastify/websocket';
import { FakeServer } from './fake-server.ts';

interface Block {
  type: string;
  block_id?: string;
  text?: { type: string; text: string };
  elements?: { type: string; action_id?: string; value?: string }[];
}

interface SlackMessage {
  channel: string;
  ts: string;
  text: string;
  blocks: Block[];
}

interface SlackReply extends Pick<SlackMessage, 'text' | 'blocks'> {
  response_type: string;
}

/** Who acts, and how the request is signed. The default is Dana, a full member, in the door's channel. */
export interface Acting {
  user?: string;
  team?: string | null;
  channel?: string;
  secret?: string;
  /** Seconds to add to the signature's timestamp. */
  skew?: number;
}

export interface Sent {
  /** Of the acknowledgement. */
  status: number;
  /** What has come to this request's `response_url` so far. */
  replies: SlackReply[];
  /** Sends the very same request once more. */
  replay(): Promise<number>;
}

type Form = Record<string, string>;

const TEAM = 'T0HARBOR';
// Slack may give short pages, whatever the limit.
const PAGE_SIZE = 3;

/** The words that a message shows. */
export function shownText({ blocks }: Pick<SlackMessage, 'blocks'>): string {
  return blocks.flatMap((block) => block.text?.text ?? []).join('\n');
}

export function hasButtons({ blocks }: SlackMessage): boolean {
  return blocks.some(({ type }) => type === 'actions');
}

function areValid(blocks: Block[]): boolean {
  return blocks.every(({ type, text }) => !text || (text.text && text.text.length <= (type === 'header' ? 150 : 3000)));
}

/** One workspace with one app, over HTTP and Socket Mode. */
export class FakeSlack extends FakeServer {
  readonly channel = 'C0DOOR';
  readonly botToken = `xoxb-${randomUUID()}`;
  readonly appToken = `xapp-${randomUUID()}`;
  readonly signingSecret = randomUUID();
  readonly messages: SlackMessage[] = [];
  readonly sockets: WebSocket[] = [];
  scopes = ['chat:write', 'commands', 'users:read', 'channels:read', 'groups:read'];
  readonly users: Record<string, object> = {
    UFOYER: { is_bot: true },
    UGUEST: { is_restricted: true },
    USINGLE: { is_ultra_restricted: true },
    UGONE: { deleted: true },
    // From a shared channel: no flag gives them away.
    UOUTSIDER: { team_id: 'T0OTHER', is_stranger: false },
    UELSEWHERE: { real_name: 'Eli Stone' },
    USAM: { real_name: 'Sam Ortiz' },
    UDANA: { real_name: 'Dana Lee' },
  };
  members = Object.keys(this.users).filter((id) => id !== 'UELSEWHERE');
  readonly #replies = new Map<string, SlackReply[]>();
  readonly #awaitingAck = new Map<string, () => void>();
  #envelopes = 0;

  constructor() {
    super();
    this.app.post<{ Params: { method: string }; Body: Form | undefined }>('/api/:method', async (request, reply) => {
      const { method } = request.params;
      const token = method === 'apps.connections.open' ? this.appToken : this.botToken;
      const known = request.headers.authorization === `Bearer ${token}`;
      const result = known ? this.#call(method, request.body ?? {}) : 'invalid_auth';
      reply.header('x-oauth-scopes', this.scopes.join(','));
      return typeof result === 'string' ? { ok: false, error: result } : { ok: true, ...result };
    });
    this.app.post<{ Params: { id: string }; Body: SlackReply }>('/respond/:id', async ({ params, body }) => {
      this.#replies.get(params.id)?.push(body);
      return 'ok';
    });
    this.app.register(async (scope) => {
      await scope.register(websocket);
      scope.get('/link', { websocket: true }, (socket) => {
        this.sockets.push(socket);
        socket.on('close', () => this.sockets.splice(this.sockets.indexOf(socket), 1));
        socket.on('message', (data) => this.#awaitingAck.get(JSON.parse(String(data)).envelope_id)?.());
        socket.send(JSON.stringify({ type: 'hello' }));
      });
    });
  }

  /** A site file's `slack` section. */
  settings(mode: 'http' | 'socket' = 'http'): Record<string, string> {
    const common = { bot_token: this.botToken, channel: this.channel, api_url: `${this.url}/api/` };
    return mode === 'http'
      ? { ...common, signing_secret: this.signingSecret }
      : { ...common, app_token: this.appToken };
  }

  /** `to` is the request URL, or `socket` for the next of the open connections in turn. */
  click(to: string, message: SlackMessage, actionId: 'approve' | 'deny', acting: Acting = {}): Promise<Sent> {
    const { user = 'UDANA', team = TEAM, channel = message.channel } = acting;
    const block = message.blocks.find(({ type }) => type === 'actions');
    const button = block?.elements?.find(({ action_id }) => action_id === actionId);
    if (!button) throw new Error(`The message has no ${actionId} button.`);
    return this.#send(to, 'interactive', acting, {
      type: 'block_actions',
      team: team && { id: team },
      user: { id: user, team_id: team },
      channel: { id: channel },
      message,
      actions: [{ ...button, block_id: block?.block_id }],
    });
  }

  command(to: string, text: string, acting: Acting = {}): Promise<Sent> {
    const { user = 'UDANA', team = TEAM, channel = this.channel } = acting;
    const fields = { command: '/door', text, user_id: user, team_id: team, channel_id: channel };
    return this.#send(to, 'slash_commands', acting, fields);
  }

  async #send(to: string, type: string, acting: Acting, fields: object): Promise<Sent> {
    const id = randomUUID();
    const replies: SlackReply[] = [];
    this.#replies.set(id, replies);
    const payload = { ...fields, trigger_id: id, response_url: `${this.url}/respond/${id}` };
    const form = type === 'interactive' ? { payload: JSON.stringify(payload) } : payload;
    const replay =
      to === 'socket' ? () => this.#overSocket(type, payload) : this.#signed(to, new URLSearchParams(form), acting);
    return { status: await replay(), replies, replay };
  }

  #signed(url: string, form: URLSearchParams, { secret = this.signingSecret, skew = 0 }: Acting): Sent['replay'] {
    const timestamp = String(Math.floor(Date.now() / 1000) + skew);
    const signature = `v0=${createHmac('sha256', secret).update(`v0:${timestamp}:${form}`).digest('hex')}`;
    const headers = { 'x-slack-request-timestamp': timestamp, 'x-slack-signature': signature };
    return async () => (await fetch(url, { method: 'POST', headers, body: form })).status;
  }

  #overSocket(type: string, payload: object): Promise<number> {
    const socket = this.sockets[this.#envelopes++ % this.sockets.length];
    if (!socket) throw new Error('No Socket Mode connection is open.');
    const envelope_id = randomUUID();
    socket.send(JSON.stringify({ type, envelope_id, payload }));
    return new Promise((resolve) => this.#awaitingAck.set(envelope_id, () => resolve(200)));
  }

  /** A method's result, or its error. */
  #call(method: string, { channel = '', ts, text = '', user = '', cursor, ...form }: Form): object | string {
    const blocks: Block[] = JSON.parse(form.blocks ?? '[]');
    if (!areValid(blocks)) return 'invalid_blocks';
    if (channel && !channel.startsWith(this.channel)) return 'channel_not_found';
    switch (method) {
      case 'auth.test':
        return { team: 'Harbor', team_id: TEAM, user_id: 'UFOYER' };
      case 'apps.connections.open':
        return { url: `${this.url.replace('http', 'ws')}/link` };
      case 'users.info':
        return this.users[user] ? { user: { id: user, team_id: TEAM, ...this.users[user] } } : 'user_not_found';
      case 'conversations.members': {
        const end = Number(cursor ?? 0) + PAGE_SIZE;
        const next_cursor = end < this.members.length ? String(end) : '';
        return { members: this.members.slice(end - PAGE_SIZE, end), response_metadata: { next_cursor } };
      }
      case 'chat.postMessage': {
        if (!this.members.includes('UFOYER')) return 'not_in_channel';
        const message = { channel, ts: `1800000000.${String(this.messages.length).padStart(5, '0')}0`, text, blocks };
        this.messages.push(message);
        return message;
      }
      case 'chat.update': {
        const at = this.messages.findIndex((message) => message.channel === channel && message.ts === ts);
        const old = this.messages[at];
        if (!old) return 'message_not_found';
        if (text.length > 4000) return 'msg_too_long';
        // A new object, so that whoever holds the old one can still click it, as a stale screen can.
        this.messages[at] = { ...old, text, blocks: form.blocks ? blocks : old.blocks };
        return { channel, ts };
      }
      default:
        return 'unknown_method';
    }
  }
}
