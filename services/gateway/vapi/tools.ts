import { Failure } from '#libs/contracts/failure.ts';
import { readChatTurn, readToolCalls } from '#libs/vapi/messages.ts';
import { serverSpeaks } from '#libs/vapi/tool-definition.ts';
import { toVapiResult } from '#libs/vapi/tool-result.ts';
import type { Gateway } from '../gateway.ts';
import { wholeChat } from './chats.ts';
import { expectCall, type Received } from './receive.ts';
import { failed, findTool, NO_SUCH_TOOL, runTool, type Served } from './run-tool.ts';

const MAX_TOOL_CALLS = 20;

/**
 * Each tool has a route of its own. The other calls of the same model turn may come with it, and all run in the
 * order sent, because a later one may need what an earlier one did.
 */
export async function serveTools(gateway: Gateway, received: Received, routeName = ''): Promise<object> {
  const { site, line } = received;
  const sent = expectCall(received, 'tool-calls');
  const toolCalls = readToolCalls(received.message);
  if (toolCalls.length === 0 || toolCalls.length > MAX_TOOL_CALLS) {
    throw new Failure('invalid', `A request must hold 1 to ${MAX_TOOL_CALLS} tool calls, each with an id.`);
  }
  const turn = sent.web && line === 'reception' ? readChatTurn(received.message) : undefined;
  const call = turn?.previous_id && turn.chat_id === sent.id ? await wholeChat(gateway, site, turn) : sent;
  const isForThisRoute = toolCalls.some(({ name }) => name === routeName);
  const maySpeak = toolCalls.length === 1 && serverSpeaks(site, line);
  const results: object[] = [];
  for (const toolCall of toolCalls) {
    const tool = isForThisRoute && findTool(line, toolCall.name);
    const refused = { result: tool ? failed('unavailable', tool.unavailable) : NO_SUCH_TOOL };
    const served: Served = tool && call ? await runTool(gateway, site, call, tool, toolCall) : refused;
    results.push(toVapiResult(toolCall, served.result, maySpeak && !served.more));
  }
  return { results };
}
