import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { APICallError, generateText, jsonSchema, type LanguageModel, type ModelMessage, RetryError } from 'ai';
import { Agent, fetch as request } from 'undici';
import { SetupError } from '#libs/config/setup-error.ts';
import type { ToolCall } from '../simulator/call.ts';
import type { HeldTool } from '../simulator/tool-servers.ts';
import { UnplayableStep } from './scene.ts';

export interface Question {
  system: string;
  messages: ModelMessage[];
  tools?: HeldTool[];
  temperature?: number;
}

export interface Reply {
  text: string;
  toolCalls: ToolCall[];
  /** The reply as it must be sent back, with any reasoning that came with it. */
  messages: ModelMessage[];
}

// An endpoint of one's own may queue every call of the run.
const REPLY_LIMIT_MS = 20 * 60_000;

// Node's own fetch gives up after five minutes, and the question would then be asked again.
const dispatcher = new Agent({ headersTimeout: 0 });
const patientFetch = ((url: string, init: object) => request(url, { ...init, dispatcher })) as unknown as typeof fetch;

// The library's notes on model names that it does not know would land in the report.
globalThis.AI_SDK_LOG_WARNINGS = false;

function connect(name: string, env: NodeJS.ProcessEnv): LanguageModel {
  const [, provider, id = ''] = /^(anthropic|openai):(.+)$/.exec(name) ?? [];
  if (!provider) throw new SetupError(`"${name}" names no provider. Write anthropic:<model> or openai:<model>.`);
  const prefix = provider.toUpperCase();
  const [apiKey, baseURL] = [env[`${prefix}_API_KEY`], env[`${prefix}_BASE_URL`]];
  if (!apiKey && !baseURL)
    throw new SetupError(
      `${name} needs a key. Set ${prefix}_API_KEY, or ${prefix}_BASE_URL for an endpoint of your own.`,
    );
  if (provider === 'openai')
    return createOpenAICompatible({
      name: provider,
      fetch: patientFetch,
      apiKey,
      baseURL: baseURL || 'https://api.openai.com/v1',
    })(id);
  // Anthropic's own tools take this address without its /v1.
  const versioned = (baseURL || 'https://api.anthropic.com').replace(/(\/v1)?\/*$/, '/v1');
  return createAnthropic({ apiKey: apiKey ?? '', baseURL: versioned, fetch: patientFetch })(id);
}

/** A real model, named like `anthropic:claude-sonnet-4-5` or `openai:gpt-4.1`. */
export class Model {
  readonly name: string;
  readonly #model: LanguageModel;

  constructor(name: string, env: NodeJS.ProcessEnv = process.env) {
    this.name = name;
    this.#model = connect(name, env);
  }

  async ask({ tools = [], ...question }: Question): Promise<Reply> {
    const offered = tools.map(({ name, description, parameters }) => [
      name,
      { description, inputSchema: jsonSchema(parameters) },
    ]);
    const { text, toolCalls, response } = await generateText({
      ...question,
      model: this.#model,
      tools: Object.fromEntries(offered),
      abortSignal: AbortSignal.timeout(REPLY_LIMIT_MS),
    }).catch((error) => Promise.reject(this.#explain(error)));
    return {
      text: text.trim(),
      toolCalls: toolCalls.map(({ toolCallId, toolName, input }) => ({
        id: toolCallId,
        name: toolName,
        args: input as object,
      })),
      // The library answers a call to an unknown tool by itself, but that is Vapi's part.
      messages: response.messages.filter(({ role }) => role === 'assistant'),
    };
  }

  /** A wrong key, name or address would fail every run alike, so it stops them all. */
  #explain(error: Error): Error {
    const cause = RetryError.isInstance(error) ? (error.lastError as Error) : error;
    const isSetup = APICallError.isInstance(cause) && [undefined, 401, 403, 404].includes(cause.statusCode);
    const message = `${this.name} did not answer: ${cause.message}`;
    return isSetup
      ? new SetupError(`${message}\nCheck the model's name, its key and its address.`)
      : new UnplayableStep(message);
  }
}
