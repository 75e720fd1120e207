import { randomUUID } from 'node:crypto';
import type { Vapi } from '@vapi-ai/server-sdk';
import type { ToolResult } from '#libs/contracts/requests.ts';
import type { FakeVapi } from '../fakes/vapi.ts';

export interface CallOptions {
  id?: string;
  /** Caller id. Null is a withheld number. */
  from?: string | null;
  to?: string;
  forwardedFrom?: string;
  web?: boolean;
  provider?: string;
}

export interface LineAddress {
  /** Such as `http://127.0.0.1:3000/vapi/greenscape/reception`. */
  url: string;
  secret: string;
  vapi: FakeVapi;
  now: () => Date;
}

export interface Endpoint {
  url: string;
  headers: Record<string, string>;
}

export interface AssistantTool {
  type: string;
  function?: { name: string; description: string; parameters: object };
  server?: Endpoint;
  destinations?: { number: string }[];
}

export type Assistant = Omit<Vapi.CreateAssistantDto, 'model' | 'server'> & {
  model: { messages: { content: string }[]; tools: AssistantTool[] };
  server: Endpoint;
};

export interface AnswerReply {
  assistant?: Assistant;
  destination?: { number: string };
  error?: string;
}

/** What the model is told, and in `said` any words that the server dictated. */
export type HeardResult = ToolResult & { said?: string } & Record<string, unknown>;

interface ToolReply {
  results: { result: string; message?: { content: string } }[];
}

/** Vapi's side of one call. After `answer`, it uses only the addresses and credentials that the assistant carries. */
export class SimulatedCall {
  readonly id: string;
  assistant: Assistant | undefined;
  readonly messages: ({ role: string; message?: string } & Record<string, unknown>)[] = [];
  readonly #line: LineAddress;
  readonly #startedAt: Date;
  readonly #about: { call: Record<string, unknown>; customer?: object; phoneNumber?: object };

  constructor(line: LineAddress, options: CallOptions = {}) {
    const { id = randomUUID(), from = null, to = '+17275550199', web = false, provider = 'twilio' } = options;
    this.id = id;
    this.#line = line;
    this.#startedAt = line.now();
    const customer = web || from === null ? undefined : { number: from };
    const phoneNumber = web ? undefined : { id: line.vapi.numberId(to), number: to };
    const call = {
      id,
      type: web ? 'webCall' : 'inboundPhoneCall',
      status: 'in-progress',
      createdAt: this.#startedAt.toISOString(),
      customer,
      phoneNumberId: phoneNumber?.id,
      transport: { provider: web ? 'daily' : provider, forwardedFrom: options.forwardedFrom },
      monitor: { controlUrl: line.vapi.controlUrl(id) },
    };
    this.#about = { call, customer, phoneNumber };
    line.vapi.calls.set(id, call);
  }

  get prompt(): string {
    return this.assistant?.model.messages[0]?.content ?? '';
  }

  /** The live-control commands that Foyer sent on this call. */
  get commands(): ReturnType<FakeVapi['commands']> {
    return this.#line.vapi.commands(this.id);
  }

  async answer(): Promise<AnswerReply> {
    const reply = await this.#send<AnswerReply>(this.#route('answer'), { type: 'assistant-request' });
    this.assistant = reply.assistant;
    if (reply.assistant?.firstMessage) this.assistantSays(reply.assistant.firstMessage);
    return reply;
  }

  callerSays(words: string): void {
    this.note({ role: 'user', message: words });
  }

  assistantSays(words: string): void {
    this.note({ role: 'bot', message: words });
  }

  /** Adds to the history that the report will carry. */
  note(message: { role: string } & Record<string, unknown>): void {
    this.messages.push({ ...message, secondsFromStart: this.messages.length * 4 });
  }

  /** Calls a tool. One that the assistant was not given goes to its route with the line's secret. */
  async tool(name: string, args: object = {}, id = `call_${randomUUID()}`): Promise<HeardResult> {
    const endpoint = this.assistant?.model.tools.find((tool) => tool.function?.name === name)?.server;
    this.note({
      role: 'tool_calls',
      toolCalls: [{ id, type: 'function', function: { name, arguments: JSON.stringify(args) } }],
    });
    const toolCallList = [{ id, type: 'function', function: { name, arguments: args } }];
    const { results } = await this.#send<ToolReply>(endpoint ?? this.#route(`tools/${name}`), {
      type: 'tool-calls',
      toolCallList,
    });
    const [{ result, message }] = results as [ToolReply['results'][number]];
    this.note({ role: 'tool_call_result', toolCallId: id, name, result });
    if (message) this.assistantSays(message.content);
    return { ...JSON.parse(result), ...(message && { said: message.content }) };
  }

  /** The caller hangs up. No report is sent yet. */
  async hangUp(): Promise<void> {
    this.#line.vapi.calls.set(this.id, {
      ...this.#about.call,
      id: this.id,
      createdAt: this.#startedAt.toISOString(),
      ...this.report(),
      type: this.#about.call.type,
      status: 'ended',
    });
    await this.#send(this.assistant?.server ?? this.#route('report'), { type: 'status-update', status: 'ended' });
  }

  /** The end-of-call report. `artifact` in the overrides is merged; other keys replace. */
  report({ artifact, ...overrides }: { artifact?: object } & Record<string, unknown> = {}): Record<string, unknown> {
    const lines = this.messages
      .filter(({ message }) => message)
      .map(({ role, message }) => `${role === 'bot' ? 'AI' : 'User'}: ${message}`);
    return {
      type: 'end-of-call-report',
      endedReason: 'customer-ended-call',
      startedAt: this.#startedAt.toISOString(),
      endedAt: new Date(this.#startedAt.getTime() + (this.messages.length * 4 + 15) * 1000).toISOString(),
      assistant: this.assistant,
      analysis: {},
      artifact: { messages: this.messages, transcript: lines.join('\n'), ...artifact },
      ...overrides,
    };
  }

  /** Hangs up and sends the report. Calling it again sends the report again. */
  async end(overrides?: Parameters<SimulatedCall['report']>[0]): Promise<void> {
    await this.hangUp();
    await this.#send(this.assistant?.server ?? this.#route('report'), this.report(overrides));
  }

  #route(path: string): Endpoint {
    return { url: `${this.#line.url}/${path}`, headers: { Authorization: `Bearer ${this.#line.secret}` } };
  }

  async #send<Reply>({ url, headers }: Endpoint, message: object): Promise<Reply> {
    const body = JSON.stringify({ message: { timestamp: Date.now(), ...this.#about, ...message } });
    const response = await fetch(url, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body,
    });
    if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
    return (await response.json()) as Reply;
  }
}
