import { randomUUID } from 'node:crypto';
import type { Vapi } from '@vapi-ai/server-sdk';
import type { ToolResult } from '#libs/contracts/requests.ts';
import type { ControlCommand, FakeVapi, VapiCall } from '../fakes/vapi.ts';

export interface CallOptions {
  id?: string;
  /** Caller id. Null is a withheld number. */
  from?: string | null;
  to?: string;
  forwardedFrom?: string;
  web?: boolean;
  provider?: string;
}

interface LineAddress {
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

export interface Destination {
  number: string;
  transferPlan?: { mode: string; fallbackPlan?: { message: string; endCallEnabled?: boolean } };
}

export interface AssistantTool {
  type: string;
  messages?: { type: string; content?: string; timingMilliseconds?: number }[];
  function?: { name: string; description: string; parameters: object };
  server?: Endpoint & { timeoutSeconds?: number };
  destinations?: Destination[];
}

export type Assistant = Omit<Vapi.CreateAssistantDto, 'model' | 'server'> & {
  model: {
    provider: string;
    model: string;
    temperature?: number;
    messages: { content: string }[];
    tools: AssistantTool[];
  };
  server: Endpoint;
};

interface AnswerReply {
  assistant?: Assistant;
  destination?: { number: string };
  error?: string;
}

/** What the model is told, and in `said` any words that Vapi spoke for the server. */
export type HeardResult = ToolResult & { said?: string } & Record<string, unknown>;

export interface ToolCall {
  id: string;
  name: string;
  args: object;
}

/** A tool call whose id may be left to the simulator. */
export type ToolRequest = Omit<ToolCall, 'id'> & { id?: string };

/** One entry of `results` in the server's reply. */
export interface ToolAnswer {
  result: string;
  message?: { content: string; endCallAfterSpokenEnabled?: boolean };
}

/** `artifact` is merged into the report's; other keys replace. */
type ReportOverrides = { artifact?: object } & Record<string, unknown>;

// The timings that a report shows.
const SECONDS_PER_MESSAGE = 4;
const SECONDS_AFTER_LAST = 15;

export function newToolCallId(): string {
  return `call_${randomUUID()}`;
}

/** Vapi's side of one call. After `answer`, it uses only the addresses and credentials that the assistant carries. */
export class SimulatedCall {
  readonly id: string;
  assistant: Assistant | undefined;
  readonly messages: ({ role: string; message?: string } & Record<string, unknown>)[] = [];
  readonly #line: LineAddress;
  #startedAt: Date;
  readonly #about: { call: VapiCall; customer?: object; phoneNumber?: object };

  constructor(line: LineAddress, options: CallOptions = {}) {
    const { id = randomUUID(), from = null, to = '+17275550199', web = false, provider = 'twilio' } = options;
    this.id = id;
    this.#line = line;
    this.#startedAt = line.now();
    const customer = web || from === null ? undefined : { number: from };
    // Vapi's messages carry the whole number, with the headers that it sends to its server.
    const phoneNumber = web ? undefined : line.vapi.numbers.get(line.vapi.numberId(to));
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
  get commands(): ControlCommand[] {
    return this.#line.vapi.commands(this.id);
  }

  /** The call begins now, and not when it was set up, so that what was stored meanwhile is older than it. */
  beginNow(): void {
    this.#startedAt = this.#line.now();
    this.#about.call.createdAt = this.#startedAt.toISOString();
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
    this.messages.push({ ...message, secondsFromStart: this.messages.length * SECONDS_PER_MESSAGE });
  }

  noteToolCall({ id, name, args }: ToolCall): void {
    const toolCalls = [{ id, type: 'function', function: { name, arguments: JSON.stringify(args) } }];
    this.note({ role: 'tool_calls', toolCalls });
  }

  noteToolResult({ id, name }: ToolCall, result: string): void {
    this.note({ role: 'tool_call_result', toolCallId: id, name, result });
  }

  /** Sends tool calls to a webhook in one request, and adds nothing to the history. */
  async askWebhook(server: Endpoint, toolCalls: ToolCall[], signal?: AbortSignal): Promise<ToolAnswer[]> {
    // On the strictest reading of Vapi's docs, a type that the assistant does not list is sent nowhere.
    if (this.assistant?.serverMessages?.includes('tool-calls') === false) throw new Error('tool-calls is not listed.');
    const toolCallList = toolCalls.map(({ id, name, args }) => ({
      id,
      type: 'function',
      function: { name, arguments: args },
    }));
    const message = { type: 'tool-calls', toolCallList };
    const { results } = await this.#send<{ results: (ToolAnswer & { toolCallId: string })[] }>(server, message, signal);
    return toolCalls.map(({ id }) => {
      const answer = results.find(({ toolCallId }) => toolCallId === id);
      if (!answer) throw new Error(`${server.url} gave no result for ${id}.`);
      return answer;
    });
  }

  /** Calls a tool. One that the assistant was not given goes to its route with the line's secret. */
  async tool(name: string, args: object = {}, id = newToolCallId()): Promise<HeardResult> {
    return (await this.tools({ name, args, id }))[0] as HeardResult;
  }

  /** The same for the tool calls of one model turn, which go in one request to the first one's server. */
  async tools(...requests: [ToolRequest, ...ToolRequest[]]): Promise<HeardResult[]> {
    const toolCalls = requests.map(({ id = newToolCallId(), name, args }) => ({ id, name, args }));
    const [{ name }] = requests;
    const server = this.assistant?.model.tools.find((tool) => tool.function?.name === name)?.server;
    for (const toolCall of toolCalls) this.noteToolCall(toolCall);
    const answers = await this.askWebhook(server ?? this.#route(`tools/${name}`), toolCalls);
    return answers.map(({ result, message }, at) => {
      this.noteToolResult(toolCalls[at] as ToolCall, result);
      if (message) this.assistantSays(message.content);
      return { ...JSON.parse(result), ...(message && { said: message.content }) };
    });
  }

  /** The caller hangs up. No report is sent yet. */
  async hangUp(): Promise<void> {
    const { call } = this.#about;
    this.#line.vapi.calls.set(this.id, { ...call, ...this.report(), type: call.type, status: 'ended' });
    await this.#sendToServer({ type: 'status-update', status: 'ended' });
  }

  report({ artifact, ...overrides }: ReportOverrides = {}): Record<string, unknown> {
    const lines = this.messages
      .filter(({ message }) => message)
      .map(({ role, message }) => `${role === 'bot' ? 'AI' : 'User'}: ${message}`);
    const seconds = this.messages.length * SECONDS_PER_MESSAGE + SECONDS_AFTER_LAST;
    return {
      type: 'end-of-call-report',
      endedReason: 'customer-ended-call',
      startedAt: this.#startedAt.toISOString(),
      endedAt: new Date(this.#startedAt.getTime() + seconds * 1000).toISOString(),
      assistant: this.assistant,
      analysis: {},
      artifact: { messages: this.messages, transcript: lines.join('\n'), ...artifact },
      ...overrides,
    };
  }

  /** Hangs up and sends the report. Calling it again sends the report again. */
  async end(overrides?: ReportOverrides): Promise<void> {
    await this.hangUp();
    await this.#sendToServer(this.report(overrides));
  }

  #sendToServer(message: object): Promise<unknown> {
    return this.#send(this.assistant?.server ?? this.#route('report'), message);
  }

  #route(path: string): Endpoint {
    return { url: `${this.#line.url}/${path}`, headers: { Authorization: `Bearer ${this.#line.secret}` } };
  }

  async #send<Reply>({ url, headers }: Endpoint, message: object, signal?: AbortSignal): Promise<Reply> {
    const body = JSON.stringify({ message: { timestamp: Date.now(), ...this.#about, ...message } });
    const response = await fetch(url, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body,
      signal,
    });
    if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
    return (await response.json()) as Reply;
  }
}
