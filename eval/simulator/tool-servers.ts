import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { FakeVapi } from '../fakes/vapi.ts';
import type { AssistantTool, Endpoint } from './call.ts';

export interface ToolCall {
  id: string;
  name: string;
  args: object;
}

/** One entry of `results` in the server's reply. */
export interface ToolAnswer {
  result: string;
  message?: { content: string; endCallAfterSpokenEnabled?: boolean };
}

/** A tool as the model is shown it, and the way in which Vapi carries it out. */
export interface HeldTool {
  name: string;
  description: string;
  parameters: object;
  /** Vapi's own tools have no server. */
  ask?: (toolCall: ToolCall) => Promise<ToolAnswer>;
}

const NO_RESULT: ToolAnswer = { result: '{"status":"no_result"}' };

const VAPI_TOOLS: Record<string, { description: string; properties: object }> = {
  endCall: { description: 'End the call.', properties: {} },
  transferCall: { description: 'Transfer the call.', properties: {} },
  dtmf: { description: 'Send keypad tones.', properties: { keys: { type: 'string' } } },
};

async function askWebhook(
  vapi: FakeVapi,
  callId: string,
  { url, headers, timeoutSeconds = 20 }: Endpoint & { timeoutSeconds?: number },
  { id, name, args }: ToolCall,
): Promise<ToolAnswer> {
  const call = vapi.calls.get(callId);
  const about = { call, customer: call?.customer, phoneNumber: vapi.numbers.get(String(call?.phoneNumberId)) };
  const toolCallList = [{ id, type: 'function', function: { name, arguments: args } }];
  const response = await fetch(url, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify({ message: { type: 'tool-calls', ...about, toolCallList } }),
    signal: AbortSignal.timeout(timeoutSeconds * 1000),
  }).catch(() => undefined);
  if (!response?.ok) return NO_RESULT;
  const { results } = (await response.json()) as { results: (ToolAnswer & { toolCallId: string })[] };
  return results.find(({ toolCallId }) => toolCallId === id) ?? NO_RESULT;
}

/** Vapi opens a connection to list the tools, and another for each use. */
async function mcpTools(callId: string, { url, headers }: Endpoint): Promise<HeldTool[]> {
  async function connected<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    const client = new Client({ name: 'vapi-simulator', version: '1' });
    const requestInit = { headers: { ...headers, 'X-Call-Id': callId } };
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
    return work(client).finally(() => client.close());
  }
  async function ask({ name, args }: ToolCall): Promise<ToolAnswer> {
    const { content } = await connected((client) => client.callTool({ name, arguments: { ...args } }));
    return { result: (content as [{ text: string }])[0].text };
  }
  const { tools } = await connected((client) => client.listTools());
  return tools.map(({ name, description = '', inputSchema }) => ({ name, description, parameters: inputSchema, ask }));
}

/** What a model can use, given an assistant's `tools`. Only the addresses and credentials in them are used. */
export async function heldTools(vapi: FakeVapi, callId: string, tools: AssistantTool[]): Promise<HeldTool[]> {
  const lists = tools.map(async ({ type, function: definition, server }): Promise<HeldTool[]> => {
    if (server && type === 'mcp') return mcpTools(callId, server);
    if (server && definition) return [{ ...definition, ask: (toolCall) => askWebhook(vapi, callId, server, toolCall) }];
    const own = VAPI_TOOLS[type];
    if (!own) return [];
    return [{ name: type, description: own.description, parameters: { type: 'object', properties: own.properties } }];
  });
  return (await Promise.all(lists)).flat();
}
