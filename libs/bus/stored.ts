import { jetstreamManager, type StreamAPI } from '@nats-io/jetstream';
import type { Bus } from './connection.ts';
import { EVERY_STREAM } from './streams.ts';

export interface StoredMessage {
  stream: string;
  seq: number;
  subject: string;
  text: string;
}

/** What JetStream holds, read with no consumer, so that nothing is acknowledged or held back by looking. */
export class StoredMessages {
  readonly #streams: StreamAPI;

  private constructor(streams: StreamAPI) {
    this.#streams = streams;
  }

  static async open(bus: Bus): Promise<StoredMessages> {
    return new StoredMessages((await jetstreamManager(bus.nats, { checkAPI: false })).streams);
  }

  /** Oldest first, up to the message that was last when the reading began. */
  async *read(stream: string, subjects: string, afterSeq = 0): AsyncGenerator<StoredMessage> {
    const { first_seq, last_seq } = (await this.#streams.info(stream)).state;
    for (let seq = Math.max(first_seq, afterSeq + 1); seq <= last_seq; ) {
      const message = await this.#get(stream, { seq, next_by_subj: subjects });
      if (!message || message.seq > last_seq) return;
      yield message;
      seq = message.seq + 1;
    }
  }

  /** The same for every stream. Each one's subjects begin with its name, and `subjects` matches the rest. */
  async *readAll(subjects: string): AsyncGenerator<StoredMessage> {
    for (const stream of EVERY_STREAM) yield* this.read(stream, `${stream}.${subjects}`);
  }

  find(stream: string, seq: number): Promise<StoredMessage | undefined> {
    return this.#get(stream, { seq });
  }

  /** Overwrites the message on disk. It may have been acknowledged meanwhile, which is as good. */
  async erase({ stream, seq }: StoredMessage): Promise<void> {
    await this.#streams.deleteMessage(stream, seq, true).catch(async (error) => {
      if (await this.find(stream, seq)) throw error;
    });
  }

  async #get(stream: string, query: { seq: number; next_by_subj?: string }): Promise<StoredMessage | undefined> {
    const message = await this.#streams.getMessage(stream, query);
    return message ? { stream, seq: message.seq, subject: message.subject, text: message.string() } : undefined;
  }
}
