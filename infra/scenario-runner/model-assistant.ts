import type { ModelMessage } from 'ai';
import type { Assistant } from '../simulator/call.ts';
import type { Conversation } from '../simulator/conversation.ts';
import type { Model } from './models.ts';
import { UnplayableStep } from './scene.ts';

const MOST_TOOL_ROUNDS = 8;

/** A model in the assistant's place. It gets the prompt and the tools of whichever assistant has the call. */
export class ModelAssistant {
  readonly #model: Model;
  readonly #conversation: Conversation;
  readonly #use: Conversation['use'];
  #playing: Assistant | undefined;
  #history: ModelMessage[] = [];

  constructor(model: Model, conversation: Conversation, use = conversation.use.bind(conversation)) {
    this.#model = model;
    this.#use = use;
    this.#conversation = conversation;
  }

  /** The caller speaks, and the model talks and uses tools until it is the caller's turn again. */
  async hear(words: string): Promise<void> {
    const conversation = this.#conversation;
    conversation.callerSays(words);
    this.#takeOver();
    this.#history.push({ role: 'user', content: words });
    for (let round = 0; round < MOST_TOOL_ROUNDS; round++) {
      const hasResults = await this.#takeTurn();
      const wasHandedOver = this.#takeOver();
      if (conversation.ending || !(hasResults || wasHandedOver)) return;
    }
    throw new UnplayableStep(`The model used tools ${MOST_TOOL_ROUNDS} times in a row, and left the caller waiting.`);
  }

  /** Starts afresh if another assistant has the call, and says whether one has. */
  #takeOver(): boolean {
    const { assistant } = this.#conversation;
    if (assistant === this.#playing) return false;
    this.#playing = assistant;
    // Some endpoints refuse a history that does not begin with the user.
    this.#history = [{ role: 'user', content: '(The call is connected.)' }];
    if (assistant?.firstMessage) this.#history.push({ role: 'assistant', content: assistant.firstMessage });
    return true;
  }

  /** Whether the model has results to react to. */
  async #takeTurn(): Promise<boolean> {
    const conversation = this.#conversation;
    const settings = (this.#playing as Assistant).model;
    const { text, toolCalls, messages } = await this.#model.ask({
      system: settings.messages.map(({ content }) => content).join('\n\n'),
      messages: this.#history,
      tools: conversation.tools,
      // The site's temperature was chosen for the site's model, and others may refuse it.
      temperature: this.#model.name === `${settings.provider}:${settings.model}` ? settings.temperature : undefined,
    });
    this.#history.push(...messages);
    if (text) conversation.assistantSays(text);
    if (toolCalls.length === 0) return false;

    const heardSoFar = conversation.transcript.length;
    // Some endpoints number their tool calls from one in every reply, which the server would take for repeats.
    const { results, spoken } = await this.#use(toolCalls.map(({ name, args }) => ({ name, args })));
    const content = toolCalls.map(({ id, name }, at) => ({
      type: 'tool-result' as const,
      toolCallId: id,
      toolName: name,
      output: { type: 'text' as const, value: JSON.stringify({ ...results[at], said: undefined }) },
    }));
    this.#history.push({ role: 'tool', content });
    // A command's words, such as those of a transfer that came back, are in the model's history too.
    for (const turn of conversation.transcript.slice(heardSoFar)) {
      if (turn.who === 'assistant') this.#history.push({ role: 'assistant', content: turn.words });
    }
    return spoken.length === 0;
  }
}
