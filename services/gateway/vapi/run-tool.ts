import { raiseProblem } from '#libs/bus/problems.ts';
import { ask } from '#libs/bus/requests.ts';
import type { Site } from '#libs/config/site.ts';
import type { Call } from '#libs/contracts/call.ts';
import { Failure } from '#libs/contracts/failure.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import { TOOLS } from '#libs/contracts/registry.ts';
import type { Tool, ToolRequest, ToolResult } from '#libs/contracts/requests.ts';
import type { ToolCall } from '#libs/vapi/messages.ts';
import { SECOND_ASK_MS } from '#libs/vapi/tool-definition.ts';
import type { Gateway } from '../gateway.ts';
import { readArguments } from './arguments.ts';
import { languageOn } from './language.ts';

const outcomeUnknown = defineProblem(
  'outcome_unknown',
  'A caller was told that Foyer could not be sure their request went through. Check the call, and ring them back.',
);

const OUTCOME_UNKNOWN =
  'Say that you could not confirm whether that went through, and that the team has been asked to check. Do not try it again.';

/** A tool's result, and whether the model said that it has `more` to do. */
export interface Served {
  result: ToolResult;
  more?: boolean;
}

export function failed(status: 'invalid' | 'unavailable', instruction: string): ToolResult {
  return { status, instruction, error: true };
}

export const NO_SUCH_TOOL = failed('invalid', 'That tool is not served here. Use one of your other tools.');

export function findTool(line: Line, name: string): Tool | undefined {
  return TOOLS.find((tool) => tool.verb === name && tool.line === line);
}

function isUnknown(error: unknown): boolean {
  return error instanceof Failure && error.code === 'unknown';
}

async function askService(
  gateway: Gateway,
  site: Site,
  tool: Tool,
  request: ToolRequest<unknown>,
): Promise<ToolResult> {
  const origin = { site: site.id, call_id: request.call.id };
  try {
    return await ask(gateway.bus, tool, request, origin);
  } catch (error) {
    if (!tool.writes || !isUnknown(error)) throw error;
  }
  // The write may have been made. The same key gives its stored result if so, and makes it now if not.
  return ask(gateway.bus, tool, request, { ...origin, deadline: Date.now() + SECOND_ASK_MS }).catch(() => {
    const scene = { ...origin, service: 'gateway', at: gateway.now() } as const;
    raiseProblem(gateway.bus, scene, outcomeUnknown, { step: tool.verb, concerns: request.call.id });
    gateway.log.error({ ...origin, step: tool.verb }, 'A caller was told that the outcome is unknown');
    return { ...failed('unavailable', tool.line === 'door' ? tool.unavailable : OUTCOME_UNKNOWN), outcome: 'unknown' };
  });
}

async function serve(gateway: Gateway, site: Site, call: Call, tool: Tool, { id, args }: ToolCall): Promise<Served> {
  const began = performance.now();
  let result: ToolResult;
  let more = false;
  let err: unknown;
  try {
    const read = readArguments(site, tool, args);
    more = read.more;
    const language = await languageOn(gateway, site, call, read.language);
    result = await askService(gateway, site, tool, { call, tool_call_id: id, language, args: read.args });
  } catch (error) {
    const invalid = error instanceof Failure && error.code === 'invalid';
    result = invalid ? failed('invalid', error.message) : failed('unavailable', tool.unavailable);
    if (!invalid) err = error;
  }
  const ms = Math.round((performance.now() - began) * 10) / 10;
  gateway.metrics.latency.observe({ tool: tool.verb }, ms / 1000);
  const answer = { call_id: call.id, tool: tool.verb, status: result.status, ms };
  gateway.toolLog.add(site.id, { line: tool.line, tool_call_id: id, at: gateway.now().toISOString(), ...answer });
  gateway.log[err ? 'warn' : 'info']({ site: site.id, err, ...answer }, 'Tool answered');
  return { result, more };
}

/** Serves one tool call, from Vapi's webhook or from MCP. It always gives a result that the model can act on. */
export async function runTool(
  gateway: Gateway,
  site: Site,
  call: Call,
  tool: Tool,
  toolCall: ToolCall,
): Promise<Served> {
  const served = await gateway.load.admit(site.id, () => serve(gateway, site, call, tool, toolCall));
  gateway.metrics.decisions.inc({ tool: tool.verb, status: served?.result.status ?? 'shed' });
  return served ?? { result: failed('unavailable', tool.unavailable) };
}
