import { Failure } from '#libs/contracts/failure.ts';
import type { ToolResult } from '#libs/contracts/requests.ts';
import { readToolCalls, type ToolCall } from '#libs/vapi/messages.ts';
import type { Gateway } from '../gateway.ts';
import { expectCall, type Received } from './receive.ts';
import { findTool, NO_SUCH_TOOL, oneLine, runTool } from './run-tool.ts';

const MAX_TOOL_CALLS = 20;

function toVapiResult({ id, name }: ToolCall, { dictate, ...result }: ToolResult): object {
  const message = dictate && {
    type: 'request-complete',
    content: dictate.content,
    endCallAfterSpokenEnabled: dictate.end_call,
  };
  return { toolCallId: id, name, result: oneLine(result), message };
}

/** Each tool has a route of its own, and is served nowhere else. */
export async function serveTools(gateway: Gateway, received: Received, routeName = ''): Promise<object> {
  const call = expectCall(received, 'tool-calls');
  const toolCalls = readToolCalls(received.message);
  if (toolCalls.length === 0 || toolCalls.length > MAX_TOOL_CALLS) {
    throw new Failure('invalid', `A request must hold 1 to ${MAX_TOOL_CALLS} tool calls, each with an id.`);
  }
  const tool = findTool(received.line, routeName);
  const results = toolCalls.map(async (toolCall) => {
    const served = tool && toolCall.name === routeName;
    return toVapiResult(toolCall, served ? await runTool(gateway, received.site, call, tool, toolCall) : NO_SUCH_TOOL);
  });
  return { results: await Promise.all(results) };
}
