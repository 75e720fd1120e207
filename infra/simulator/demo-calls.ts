import type { HeardResult, SimulatedCall } from './call.ts';

export const DEMO_CUSTOMER = { name: 'Dana McAllister', phone: '+17275550142' };
export const DEMO_VISITOR = 'Katie Marshall';

type Print = (line: string) => void;

/** Plays both voices of a call from a script, and prints it. What the server decides is real. */
class Play {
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
}

export async function playBooking(call: SimulatedCall, print: Print): Promise<void> {
  const play = new Play(call, 'Sophie', print);
  await play.answer();
  play.caller('Hi, could someone mow my lawn tomorrow morning?');
  const offer = await play.tool(
    'check_availability',
    { when: 'tomorrow morning', service: 'Lawn maintenance' },
    'available',
    'alternatives',
  );
  const [{ slot_id, spoken }] = offer.slots as [{ slot_id: string; spoken: string }];
  play.caller('The first one, please.');

  // On a later start the caller is a customer, and the prompt says so.
  const isKnown = call.prompt.includes(DEMO_CUSTOMER.name);
  play.assistant(
    `That is ${spoken}. ${isKnown ? 'Shall I book it?' : 'If that suits, what are your name and address?'}`,
  );
  play.caller(isKnown ? 'Yes, please.' : 'It does. Dana McAllister, 210 Beach Drive, St. Pete.');
  const details = isKnown ? {} : { name: 'dana mcallister', address: '210 Beach Drive, St. Pete' };
  await play.tool('book_event', { slot_id, ...details }, 'booked');
  await call.end({ analysis: { summary: `${DEMO_CUSTOMER.name} booked lawn maintenance.` } });
}

export async function playDoor(call: SimulatedCall, print: Print): Promise<void> {
  const play = new Play(call, 'Door', print);
  await play.answer();
  const utterance = `Hey, it's ${DEMO_VISITOR}.`;
  play.caller(utterance);
  await play.tool('verify_identity', { utterance, name: DEMO_VISITOR }, 'granted');
  for (const { message } of call.commands) play.show('', `[the server sent ${(message as { twiml?: string })?.twiml}]`);
  await call.end();
}
