import { randomUUID } from 'node:crypto';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import type { FastifyReply } from 'fastify';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { ask } from '#libs/bus/requests.ts';
import { memoize } from '#libs/cache/memoize.ts';
import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import { callDetails } from '#libs/contracts/crm.ts';
import type { ToolResult } from '#libs/contracts/requests.ts';
import { definitionOf, toolsAt } from '#libs/vapi/tool-definition.ts';
import { toldToModel } from '#libs/vapi/tool-result.ts';
import packageJson from '../../../package.json' with { type: 'json' };
import type { Gateway } from '../gateway.ts';
import type { Admitted, LineRequest } from './admission.ts';
import { wholeChat } from './chats.ts';
import { asWebCall, parseJson } from './receive.ts';
import { failed, findTool, NO_SUCH_TOOL, runTool } from './run-tool.ts';

const listedAt = memoize((site: Site) =>
  toolsAt(site, 'reception').map((tool) => {
    const { parameters, ...named } = definitionOf(site, tool);
    return { ...named, inputSchema: { ...parameters } };
  }),
);

// The SDK would otherwise build a validator for each request's server, which costs more than the tool.
const SERVER_OPTIONS = { capabilities: { tools: {} }, jsonSchemaValidator: new AjvJsonSchemaValidator() };

/** The call that a request's token or headers name. */
export interface Named {
  id: string;
  /** The id is that of one turn of a chat. */
  isChatTurn: boolean;
}

const knownCalls = memoize((_site: Site) => new LRUCache<string, Call>({ max: 200 }));

/** MCP carries only the call's id, so crm is asked for the rest, once for each call. */
async function callOf(
  gateway: Gateway,
  { site, access }: Admitted,
  { id, isChatTurn }: Named,
): Promise<Call | undefined> {
  if (isChatTurn) return wholeChat(gateway, site, { chat_id: id });
  if (access.scope === 'web') return asWebCall(id);
  const calls = knownCalls(site);
  const cached = calls.get(id);
  if (cached) return cached;
  const { call, known } = await ask(gateway.bus, callDetails, { call_id: id }, { site: site.id, call_id: id });
  if (known) calls.set(id, call);
  return call;
}

async function callTool(
  gateway: Gateway,
  admitted: Admitted,
  named: Named | undefined,
  name: string,
  args: unknown,
): Promise<ToolResult> {
  const tool = findTool('reception', name);
  if (!tool) return NO_SUCH_TOOL;
  if (!named) return failed('invalid', 'This request has no X-Call-Id header, so no tool can be used.');
  const call = await callOf(gateway, admitted, named).catch(() => undefined);
  if (!call) return failed('unavailable', tool.unavailable);
  // JSON-RPC ids start again on each connection, so they cannot tell a repeat from a new request.
  return (await runTool(gateway, admitted.site, call, tool, { id: randomUUID(), name, args: args ?? {} })).result;
}

function toMcpResult(result: ToolResult): CallToolResult {
  return { content: [{ type: 'text', text: toldToModel(result) }], isError: result.error };
}

/** Vapi opens a connection for each invocation, so there are no sessions and any replica can serve any request. */
export async function serveMcp(
  gateway: Gateway,
  admitted: Admitted,
  named: Named | undefined,
  request: LineRequest,
  reply: FastifyReply,
): Promise<unknown> {
  const parsedBody = parseJson(request.body);
  const server = new Server({ name: 'foyer', version: packageJson.version }, SERVER_OPTIONS);
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listedAt(admitted.site) }));
  // The calls of a batch run in the order sent.
  const inOrder = pLimit(1);
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) =>
    toMcpResult(await inOrder(() => callTool(gateway, admitted, named, params.name, params.arguments))),
  );
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    const headers = request.headers as Record<string, string>;
    // The transport wants a web request. Nothing uses its address.
    const webRequest = new Request('http://localhost/mcp', { method: 'POST', headers });
    const response = await transport.handleRequest(webRequest, { parsedBody });
    return reply
      .code(response.status)
      .type('application/json')
      .send(await response.text());
  } finally {
    await server.close();
  }
}
