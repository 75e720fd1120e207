import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { AssistantTool, Endpoint, SimulatedCall, ToolAnswer, ToolCall } from './call.ts';

/** A tool as the model is shown it, and the way in which Vapi carries it out. */
export interface HeldTool {
  name: string;
  description: string;
  parameters: object;
  /** Asks its server for this tool call and for the others of the same turn. Vapi's own tools have no server. */
  ask?: (toolCalls: ToolCall[]) => Promise<ToolAnswer[]>;
}

const DEFAULT_TIMEOUT_SECONDS = 20;
/** Stands for a webhook that failed or was late. */
const NO_RESULT: ToolAnswer = { result: '{"status":"no_result"}' };

const VAPI_TOOLS: Record<string, { description: string; properties: object }> = {
  endCall: { description: 'End the call.', properties: {} },
  transferCall: { description: 'Transfer the call.', properties: {} },
  dtmf: { description: 'Send keypad tones.', properties: { keys: { type: 'string' } } },
};

const SILENCE_LIMIT_MS = 30_000;

/** How long Vapi waits for a tool. On the strictest reading of its docs, a long silence ends the wait too. */
export function longestWaitMs({ server, messages = [] }: AssistantTool): number {
  const spokenAt = messages.flatMap(({ content, timingMilliseconds }) => (content && timingMilliseconds) || []);
  const lastHeard = spokenAt
    .sort((a, b) => a - b)
    .reduce((last, next) => (next - last < SILENCE_LIMIT_MS ? next : last), 0);
  return Math.min((server?.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000, lastHeard + SILENCE_LIMIT_MS);
}

/** Vapi opens a connection to list the tools, and another for each use. */
async function mcpTools(callId: string, { url, headers }: Endpoint): Promise<HeldTool[]> {
  async function connected<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    const client = new Client({ name: 'vapi-simulator', version: '1' });
    const requestInit = { headers: { ...headers, 'X-Call-Id': callId } };
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
    return work(client).finally(() => client.close());
  }
  async function ask(toolCalls: ToolCall[]): Promise<ToolAnswer[]> {
    const answers: ToolAnswer[] = [];
    for (const { name, args } of toolCalls) {
      const { content } = await connected((client) => client.callTool({ name, arguments: { ...args } }));
      answers.push({ result: (content as [{ text: string }])[0].text });
    }
    return answers;
  }
  const { tools } = await connected((client) => client.listTools());
  return tools.map(({ name, description = '', inputSchema }) => ({ name, description, parameters: inputSchema, ask }));
}

/** What a model can use, given an assistant's `tools`. Only the addresses and credentials in them are used. */
export async function heldTools(call: SimulatedCall, tools: AssistantTool[]): Promise<HeldTool[]> {
  const lists = tools.map(async (tool): Promise<HeldTool[]> => {
    const { type, function: definition, server } = tool;
    if (server && type === 'mcp') return mcpTools(call.id, server);
    if (server && definition) {
      const limitMs = longestWaitMs(tool);
      const ask = (toolCalls: ToolCall[]): Promise<ToolAnswer[]> =>
        call.askWebhook(server, toolCalls, AbortSignal.timeout(limitMs)).catch(() => toolCalls.map(() => NO_RESULT));
      return [{ ...definition, ask }];
    }
    const own = VAPI_TOOLS[type];
    if (!own) return [];
    return [{ name: type, description: own.description, parameters: { type: 'object', properties: own.properties } }];
  });
  return (await Promise.all(lists)).flat();
}
