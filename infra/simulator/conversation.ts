import type { ControlCommand } from '../fakes/vapi.ts';
import {
  type Assistant,
  type AssistantTool,
  type Destination,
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
  dropped: 'pipeline-error-openai-llm-failed',
};
export type Ending = keyof typeof ENDED_REASONS;

interface Hook {
  on: string;
  options?: { timeoutSeconds: number };
  filters?: { oneOf: string[] }[];
  do: { exact?: string; tool?: AssistantTool }[];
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
  /** Whether anybody answers a transfer. */
  isTeamThere = true;
  /** How often the model has had to run. The caller waits about a second for each. */
  passes = 0;
  onTurn: (turn: Turn) => void = () => {};
  #isInPass = false;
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
    else if (destination) this.#transfer(destination);
    else if (assistant) await this.#handTo(assistant);
    this.firstTools = this.tools;
    if (assistant?.firstMessage) this.#add({ who: 'assistant', words: assistant.firstMessage });
  }

  callerSays(words: string): void {
    this.call.callerSays(words);
    this.#add({ who: 'caller', words });
    this.#beginPass();
  }

  /** The model's own words. A tool call may follow in the same pass. */
  assistantSays(words: string): void {
    if (!this.#isInPass) this.#beginPass();
    this.#speak(words);
  }

  /** Nobody speaks, so the assistant's hooks do. */
  silence(seconds: number): void {
    this.#add({ who: 'line', words: `${seconds} seconds of silence.` });
    this.#runHooks(({ on, options }) => on === 'customer.speech.timeout' && Number(options?.timeoutSeconds) <= seconds);
  }

  /** The model, the voice or the transcriber fails. Only a hook can keep the caller from being dropped. */
  providerFails(): void {
    this.#add({ who: 'line', words: 'A provider fails.' });
    this.#runHooks(
      ({ on, filters = [] }) => on === 'call.ending' && filters.every(({ oneOf }) => oneOf.includes('pipeline-error')),
    );
    this.#end('dropped', 'The caller is dropped.');
  }

  /** Runs the tool calls of one model turn. After words that Vapi has `spoken`, the model does not get the next turn. */
  async use(requests: ToolRequest[]): Promise<{ results: Result[]; spoken: string[] }> {
    const toolCalls = requests.map(({ id = newToolCallId(), name, args }) => ({ id, name, args }));
    if (!this.#isInPass) this.#beginPass();
    const served = toolCalls.filter(({ name }) => this.#held(name)?.ask);
    const answers = (served[0] && (await this.#held(served[0].name)?.ask?.(served))) ?? [];
    const results = toolCalls.map((toolCall) => this.#record(toolCall, answers[served.indexOf(toolCall)]));
    // A warm transfer rings for a while, so the words of the result are heard before it can come back.
    if (this.isTeamThere) await this.#obeyCommands();
    const spoken: string[] = [];
    for (const { content, endCallAfterSpokenEnabled } of answers.flatMap(({ message }) => message ?? [])) {
      if (this.ending) break;
      spoken.push(content);
      this.#speak(content);
      if (endCallAfterSpokenEnabled) this.#end('ended');
    }
    await this.#obeyCommands();
    this.#isInPass = false;
    if (spoken.length === 0 && !this.ending) this.#beginPass();
    return { results, spoken };
  }

  /** The caller hangs up if the call is still on, and Vapi sends its report. */
  async finish(): Promise<void> {
    await this.#obeyCommands();
    this.#end('hung_up', 'The caller hangs up.');
    const destination = this.transferredTo && { type: 'number', number: this.transferredTo };
    await this.call.end({ endedReason: ENDED_REASONS[this.ending as Ending], destination });
  }

  #beginPass(): void {
    this.passes += 1;
    this.#isInPass = true;
  }

  #speak(words: string): void {
    this.call.assistantSays(words);
    this.#add({ who: 'assistant', words });
  }

  #runHooks(isDue: (hook: Hook) => boolean): void {
    const hooks = (this.assistant?.hooks ?? []) as Hook[];
    for (const { exact, tool } of hooks.filter(isDue).flatMap((hook) => hook.do)) {
      if (exact) this.#speak(exact);
      if (tool?.destinations) this.#transfer(tool.destinations[0]);
      else if (tool) this.#record({ id: newToolCallId(), name: tool.type, args: {} }, undefined);
    }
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
      this.#transfer(model.tools.find(({ type }) => type === name)?.destinations?.[0]);
    } else if (name === 'endCall') {
      if (endCallMessage) this.#speak(endCallMessage);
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
    const destination = command.destination as Destination & { assistant: Assistant };
    const { twiml = '', body = '' } = (command.message ?? {}) as { twiml?: string; body?: string };
    const keys = /<Play digits="(.*?)"/.exec(twiml)?.[1];
    const words = content ?? /<Say>(.*?)<\/Say>/.exec(twiml)?.[1];
    this.#sipKeys += /^Signal=(.)/.exec(body)?.[1] ?? '';
    if (keys) this.#play(keys);
    if (words) this.#speak(String(words));
    if (type === 'transfer') this.#transfer(destination);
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

  /** Only one kind of transfer comes back. Any other is reported as forwarded, whether or not it was answered. */
  #transfer(destination: Destination | undefined): void {
    const { number, transferPlan } = destination ?? {};
    if (!this.isTeamThere && transferPlan?.mode === 'warm-transfer-experimental') {
      this.#add({ who: 'line', words: `Nobody answers at ${number}.` });
      if (transferPlan.fallbackPlan) this.#speak(transferPlan.fallbackPlan.message);
      if (transferPlan.fallbackPlan?.endCallEnabled !== false) this.#end('ended');
      return;
    }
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
