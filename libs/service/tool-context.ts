import type { Envelope } from '#libs/bus/requests.ts';
import type { Call } from '#libs/contracts/call.ts';
import type { ToolRequest } from '#libs/contracts/requests.ts';
import { findToolResult, storeToolResult, type ToolCallKey } from '#libs/db/tool-results.ts';
import { type Language, languageAt, PHRASES, type Phrases } from '#libs/language/languages.ts';
import { callerNumber } from '#libs/vapi/caller-number.ts';
import { Context, type ServiceHost } from './context.ts';
import type { Transaction } from './transaction.ts';

class AlreadyAnswered extends Error {}

/** One tool call on a live call. */
export class ToolContext extends Context {
  readonly call: Call;
  readonly toolCallId: string;
  /** The language in which to answer the caller. */
  readonly language: Language;
  readonly #key: ToolCallKey;

  constructor(host: ServiceHost, envelope: Envelope, tool: string, request: ToolRequest<unknown>) {
    super(host, envelope);
    this.call = request.call;
    this.toolCallId = request.tool_call_id;
    this.language = languageAt(this.site, request.language);
    this.#key = { site: this.site.id, callId: request.call.id, tool, toolCallId: request.tool_call_id };
  }

  override get callerId(): string | undefined {
    return callerNumber(this.site, this.call);
  }

  get phrases(): Phrases {
    return PHRASES[this.language];
  }

  /**
   * A transaction whose result is stored with it. If this tool call has been answered before, or is being answered
   * elsewhere, the work is rolled back and the first result is given. The usual call pays for one insert only.
   */
  async once<const Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    try {
      return await this.transaction(async (transaction) => {
        const result = await work(transaction);
        const storing = storeToolResult(transaction.sql, this.#key, result, this.now);
        transaction.include(storing);
        await transaction.flush();
        if (!(await storing)) throw new AlreadyAnswered();
        return result;
      });
    } catch (error) {
      const stored = await this.storedResult<Result>().catch(() => undefined);
      if (stored === undefined) throw error;
      return stored;
    }
  }

  /** What `once` stored for this tool call, if it has. */
  async storedResult<Result>(): Promise<Result | undefined> {
    return findToolResult<Result>(this.sql, this.#key);
  }
}
