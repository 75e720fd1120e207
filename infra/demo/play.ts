import type { HeardResult, SimulatedCall } from '../simulator/call.ts';

export type Print = (line: string) => void;

// A made-up price, so that the console's figures have something to show.
const DOLLARS_A_MESSAGE = 0.015;

/** Plays both voices of a call from a script, and prints it. What the server decides is real. */
export class Play {
  readonly #call: SimulatedCall;
  readonly #print: Print;
  readonly #assistant: string;

  constructor(call: SimulatedCall, assistant: string, print: Print) {
    this.#call = call;
    this.#assistant = assistant;
    this.#print = print;
  }

  show(speaker: string, words: string): void {
    this.#print(`  ${speaker.padEnd(8)}${words}`);
  }

  async answer(): Promise<void> {
    const { assistant, ...instead } = await this.#call.answer();
    if (!assistant) throw new Error(`no assistant answered (${JSON.stringify(instead)})`);
    this.show(this.#assistant, assistant.firstMessage ?? '');
  }

  caller(words: string): void {
    this.#call.callerSays(words);
    this.show('Caller', words);
  }

  assistant(words: string): void {
    this.#call.assistantSays(words);
    this.show(this.#assistant, words);
  }

  /** The script can go on only after one of the `expected` statuses. */
  async tool(name: string, args: object, ...expected: string[]): Promise<HeardResult> {
    const result = await this.#call.tool(name, args);
    this.show('', `[${name} → ${result.status}]`);
    if (!expected.includes(result.status)) throw new Error(`${name} said "${result.instruction}"`);
    if (result.said) this.show(this.#assistant, result.said);
    return result;
  }

  /** Asks for times, and gives the id of the first. */
  async offer(args: object): Promise<string> {
    const { slots } = await this.tool('check_availability', args, 'available', 'alternatives');
    return (slots as [{ slot_id: string }])[0].slot_id;
  }

  /** Hangs up, with what Vapi would work out about the call. */
  end(outputs: { summary: string; category: string; sentiment?: string }): Promise<void> {
    const named = Object.entries({ sentiment: 'positive', ...outputs }).map(([name, result]) => [
      name,
      { name, result },
    ]);
    const cost = this.#call.messages.length * DOLLARS_A_MESSAGE;
    return this.#call.end({ cost, artifact: { structuredOutputs: Object.fromEntries(named) } });
  }
}
