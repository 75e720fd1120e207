import { Failure } from '#libs/contracts/failure.ts';
import { readToolCalls } from '#libs/vapi/messages.ts';
import { serverSpeaks } from '#libs/vapi/tool-definition.ts';
import { toVapiResult } from '#libs/vapi/tool-result.ts';
import type { Gateway } from '../gateway.ts';
import { expectCall, type Received } from './receive.ts';
import { findTool, NO_SUCH_TOOL, runTool, type Served } from './run-tool.ts';

const MAX_TOOL_CALLS = 20;

/**
 * Each tool has a route of its own. The other calls of the same model turn may come with it, and all run in the
 * order sent, because a later one may need what an earlier one did.
 */
export async function serveTools(gateway: Gateway, received: Received, routeName = ''): Promise<object> {
  const { site, line } = received;
  const call = expectCall(received, 'tool-calls');
  const toolCalls = readToolCalls(received.message);
  if (toolCalls.length === 0 || toolCalls.length > MAX_TOOL_CALLS) {
    throw new Failure('invalid', `A request must hold 1 to ${MAX_TOOL_CALLS} tool calls, each with an id.`);
  }
  const isForThisRoute = toolCalls.some(({ name }) => name === routeName);
  const maySpeak = toolCalls.length === 1 && serverSpeaks(site, line);
  const results: object[] = [];
  for (const toolCall of toolCalls) {
    const tool = isForThisRoute && findTool(line, toolCall.name);
    const served: Served = tool ? await runTool(gateway, site, call, tool, toolCall) : { result: NO_SUCH_TOOL };
    results.push(toVapiResult(toolCall, served.result, maySpeak && !served.more));
  }
  return { results };
}
