import { FakeServer } from '#infra/fakes/fake-server.ts';

/** A request in either vendor's form. */
export interface Prompted {
  model: string;
  system: string;
  tools: string[];
  /** The text of the last message, or of the tool result in it. */
  last: string;
  /** The text of every message. */
  history: string;
}

export type Move = string | { tool: string; args: object };

type Content = string | null | { text?: string; content?: Content }[];

interface Body {
  model: string;
  system?: Content;
  messages: { role: string; content: Content }[];
  tools?: { name?: string; function?: { name: string } }[];
}

function textOf(content: Content | undefined): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? textOf(part.content)).join('') : (content ?? '');
}

/** OpenAI's chat completions and Anthropic's messages, answered by a function. */
export class FakeModel extends FakeServer {
  readonly apiKey = 'fake-model-key';
  readonly prompts: Prompted[] = [];
  respond: (prompted: Prompted) => Move = () => 'Hello.';

  constructor() {
    super();
    this.app.addHook('onRequest', async ({ headers }, reply) => {
      if (headers['x-api-key'] === this.apiKey || headers.authorization === `Bearer ${this.apiKey}`) return;
      await reply.code(401).send({ type: 'error', error: { type: 'authentication_error', message: 'Invalid key' } });
    });
    // Every tool call has the same id, as on some compatible endpoints.
    this.app.post<{ Body: Body }>('/v1/chat/completions', async ({ body }) => {
      const move = this.#move(body);
      if (typeof move === 'string')
        return { choices: [{ message: { role: 'assistant', content: move }, finish_reason: 'stop' }] };
      const tool_calls = [
        { id: 'call_0', type: 'function', function: { name: move.tool, arguments: JSON.stringify(move.args) } },
      ];
      return { choices: [{ message: { role: 'assistant', content: null, tool_calls }, finish_reason: 'tool_calls' }] };
    });
    this.app.post<{ Body: Body }>('/v1/messages', async ({ body }) => {
      const move = this.#move(body);
      const reply = { type: 'message', usage: { input_tokens: 1, output_tokens: 1 } };
      if (typeof move === 'string')
        return { ...reply, content: [{ type: 'text', text: move }], stop_reason: 'end_turn' };
      const use = { type: 'tool_use', id: `toolu_${this.prompts.length}`, name: move.tool, input: move.args };
      return { ...reply, content: [use], stop_reason: 'tool_use' };
    });
  }

  /** The settings that send both providers here. */
  get env(): NodeJS.ProcessEnv {
    const keys = { OPENAI_API_KEY: this.apiKey, ANTHROPIC_API_KEY: this.apiKey };
    return { ...keys, OPENAI_BASE_URL: `${this.url}/v1`, ANTHROPIC_BASE_URL: this.url };
  }

  #move({ model, system, messages, tools = [] }: Body): Move {
    const prompted = {
      model,
      system: textOf(system ?? messages.find(({ role }) => role === 'system')?.content),
      tools: tools.map((tool) => tool.function?.name ?? String(tool.name)),
      last: textOf(messages.at(-1)?.content),
      history: messages.map(({ content }) => textOf(content)).join('\n'),
    };
    this.prompts.push(prompted);
    return this.respond(prompted);
  }
}
