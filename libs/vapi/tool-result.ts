import type { ToolResult } from '#libs/contracts/requests.ts';
import type { ToolCall } from './messages.ts';
import { asPromptText } from './prompt.ts';

const LONGEST_MESSAGE = 1000;

/** JSON leaves two of Unicode's line separators as they are, and a result must be one line. */
function oneLine(result: object): string {
  return JSON.stringify(result).replace(/[\u2028\u2029]/g, ' ');
}

/** A result for a model that does the speaking: its instruction carries the caller's words. */
export function toldToModel({ say, end_call, ...result }: ToolResult): string {
  if (!say) return oneLine(result);
  const next = end_call ? 'Then use endCall.' : result.instruction;
  const instruction = `Unless you have more to do first, say: "${asPromptText(say)}" ${next}`.trim();
  return oneLine({ ...result, instruction });
}

/**
 * One entry of the reply to `tool-calls`. A `message` takes the place of the model's turn, so one is sent only when
 * the model `isDone`, or the call is to end anyway.
 */
export function toVapiResult({ id, name }: ToolCall, whole: ToolResult, isDone: boolean): object {
  const { say = '', end_call, ...result } = whole;
  const isSpoken = say && say.length <= LONGEST_MESSAGE && (isDone || end_call);
  if (!isSpoken) return { toolCallId: id, name, result: toldToModel(whole) };
  const message = { type: 'request-complete', content: asPromptText(say), endCallAfterSpokenEnabled: end_call };
  return { toolCallId: id, name, result: oneLine(result), message };
}
