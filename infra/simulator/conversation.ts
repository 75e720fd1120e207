import type { ControlCommand } from '../fakes/vapi.ts';
import {
  type Assistant,
  newToolCallId,
  type SimulatedCall,
  type ToolAnswer,
  type ToolCall,
  type ToolRequest,
} from './call.ts';
import { type HeldTool, heldTools } from './tool-servers.ts';

/** `said` is what Vapi spoke for the server, if it did. */
export type Result = { status: string } & Record<string, unknown>;

export interface ToolUse {
  who: 'tool';
  name: string;
  args: object;
  result: Result;
  /** It went to Foyer. Vapi's own tools do not. */
  served: boolean;
}

/** `line` is what happened on the line, such as a tone or a transfer. */
export type Turn = { who: 'caller' | 'assistant' | 'line'; words: string } | ToolUse;

const ENDED_REASONS = {
  hung_up: 'customer-ended-call',
  ended: 'assistant-ended-call',
  transferred: 'assistant-forwarded-call',
  refused: 'assistant-request-returned-error',
};
export type Ending = keyof typeof ENDED_REASONS;

interface SilenceHook {
  on: string;
  options: { timeoutSeconds: number };
  do: { exact?: string; tool?: { type: string } }[];
}

/** All that Vapi does on a call besides being the model: tools, a result's message, live control and handoff. */
export class Conversation {
  readonly call: SimulatedCall;
  readonly transcript: Turn[] = [];
  /** Each run of keys that was played to the caller. */
  readonly tones: string[] = [];
  /** Whoever has the call now. A handoff replaces it, and its `tools`. */
  assistant: Assistant | undefined;
  tools: HeldTool[] = [];
  /** The tools of the assistant that answered. */
  firstTools: HeldTool[] = [];
  ending: Ending | undefined;
  transferredTo: string | undefined;
  onTurn: (turn: Turn) => void = () => {};
  #obeyed = 0;
  #sipKeys = '';

  constructor(call: SimulatedCall) {
    this.call = call;
  }

  get toolUses(): ToolUse[] {
    return this.transcript.filter((turn) => turn.who === 'tool');
  }

  async answer(): Promise<void> {
    const { assistant, destination, error } = await this.call.answer();
    if (error) this.#end('refused', `The call is refused: "${error}"`);
    else if (destination) this.#transfer(destination.number);
    else if (assistant) await this.#handTo(assistant);
    this.firstTools = this.tools;
    if (assistant?.firstMessage) this.#add({ who: 'assistant', words: assistant.firstMessage });
  }

  callerSays(words: string): void {
    this.call.callerSays(words);
    this.#add({ who: 'caller', words });
  }

  assistantSays(words: string): void {
    this.call.assistantSays(words);
    this.#add({ who: 'assistant', words });
  }

  /** Nobody speaks, so the assistant's hooks do. */
  async silence(seconds: number): Promise<void> {
    this.#add({ who: 'line', words: `${seconds} seconds of silence.` });
    const hooks = (this.assistant?.hooks ?? []) as SilenceHook[];
    const due = hooks.filter(
      ({ on, options }) => on === 'customer.speech.timeout' && options.timeoutSeconds <= seconds,
    );
    for (const { exact, tool } of due.flatMap((hook) => hook.do)) {
      if (exact) this.assistantSays(exact);
      if (tool) await this.use([{ name: tool.type, args: {} }]);
    }
  }

  /** Runs the tool calls of one model turn. After words that Vapi has `spoken`, the model does not get the next turn. */
  async use(requests: ToolRequest[]): Promise<{ results: Result[]; spoken: string[] }> {
    const toolCalls = requests.map(({ id = newToolCallId(), name, args }) => ({ id, name, args }));
    const served = toolCalls.filter(({ name }) => this.#held(name)?.ask);
    const answers = (served[0] && (await this.#held(served[0].name)?.ask?.(served))) ?? [];
    const results = toolCalls.map((toolCall) => this.#record(toolCall, answers[served.indexOf(toolCall)]));
    await this.#obeyCommands();
    const spoken: string[] = [];
    for (const { content, endCallAfterSpokenEnabled } of answers.flatMap(({ message }) => message ?? [])) {
      if (this.ending) break;
      spoken.push(content);
      this.assistantSays(content);
      if (endCallAfterSpokenEnabled) this.#end('ended');
    }
    return { results, spoken };
  }

  /** The caller hangs up if the call is still on, and Vapi sends its report. */
  async finish(): Promise<void> {
    await this.#obeyCommands();
    this.#end('hung_up', 'The caller hangs up.');
    const destination = this.transferredTo && { type: 'number', number: this.transferredTo };
    await this.call.end({ endedReason: ENDED_REASONS[this.ending as Ending], destination });
  }

  #held(name: string): HeldTool | undefined {
    return this.tools.find((tool) => tool.name === name);
  }

  /** A tool that the assistant was not given does nothing, and leaves no trace in the report. */
  #record(toolCall: ToolCall, answer: ToolAnswer | undefined): Result {
    const { name, args } = toolCall;
    const isHeld = !!this.#held(name);
    const result: Result = answer ? JSON.parse(answer.result) : { status: isHeld ? 'done' : 'no_such_tool' };
    if (answer?.message) result.said = answer.message.content;
    this.#add({ who: 'tool', name, args, result, served: !!answer });
    if (!isHeld) return result;
    this.call.noteToolCall(toolCall);
    this.call.noteToolResult(toolCall, answer?.result ?? '');
    if (!answer) this.#runOwnTool(name, args);
    return result;
  }

  #runOwnTool(name: string, { keys }: { keys?: unknown }): void {
    const { endCallMessage, model } = this.assistant as Assistant;
    if (name === 'dtmf') {
      this.#play(String(keys));
    } else if (name === 'transferCall') {
      this.#transfer(model.tools.find(({ type }) => type === name)?.destinations?.[0]?.number);
    } else if (name === 'endCall') {
      if (endCallMessage) this.assistantSays(endCallMessage);
      this.#end('ended');
    }
  }

  async #obeyCommands(): Promise<void> {
    const commands = this.call.commands.slice(this.#obeyed);
    this.#obeyed += commands.length;
    for (const command of commands) await this.#obey(command);
    // SIP carries a tone one key at a time.
    if (this.#sipKeys) this.#play(this.#sipKeys);
    this.#sipKeys = '';
  }

  async #obey({ type, content, endCallAfterSpoken, ...command }: ControlCommand): Promise<void> {
    const destination = command.destination as { number?: string; assistant: Assistant };
    const { twiml = '', body = '' } = (command.message ?? {}) as { twiml?: string; body?: string };
    const keys = /<Play digits="(.*?)"/.exec(twiml)?.[1];
    const words = content ?? /<Say>(.*?)<\/Say>/.exec(twiml)?.[1];
    this.#sipKeys += /^Signal=(.)/.exec(body)?.[1] ?? '';
    if (keys) this.#play(keys);
    if (words) this.assistantSays(String(words));
    if (type === 'transfer') this.#transfer(destination.number);
    if (type === 'handoff') {
      this.#add({ who: 'line', words: `The call is handed to "${destination.assistant.name}".` });
      await this.#handTo(destination.assistant);
    }
    // New TwiML takes the call from Vapi.
    if (type === 'end-call' || endCallAfterSpoken || twiml) this.#end('ended');
  }

  async #handTo(assistant: Assistant): Promise<void> {
    this.assistant = assistant;
    this.tools = await heldTools(this.call, assistant.model.tools);
  }

  #play(keys: string): void {
    this.tones.push(keys);
    this.#add({ who: 'line', words: `The tone ${keys} is played.` });
  }

  #transfer(number: string | undefined): void {
    if (!this.ending) this.transferredTo = number;
    this.#end('transferred', `The call is transferred to ${number}.`);
  }

  #end(ending: Ending, words = 'The call is ended.'): void {
    if (this.ending) return;
    this.ending = ending;
    this.#add({ who: 'line', words });
  }

  #add(turn: Turn): void {
    this.transcript.push(turn);
    this.onTurn(turn);
  }
}
