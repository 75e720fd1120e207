import { hash, randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HeardResult, SimulatedCall } from '#infra/simulator/call.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { TOOLS } from '#libs/contracts/registry.ts';
import type { Tool } from '#libs/contracts/requests.ts';
import { patienceSeconds } from '#libs/vapi/tool-definition.ts';
import type { Calls, Exchange } from './history.ts';
import type { Random } from './random.ts';
import type { Gateway, Rig } from './rig.ts';

const ANSWER_LIMIT_MS = 2000;
// The wait after each try that fails.
const REPORT_RETRIES_MS = [500, 1000, 2000, 4000, 0];

/** One call through one gateway. It notes all that it hears, and a request that fails gives nothing. */
export class Caller {
  readonly id: string;
  readonly #call: SimulatedCall;
  readonly #rig: Rig;
  readonly #calls: Calls;
  readonly #line: Line;
  readonly #random: Random;
  readonly #gateway: Gateway;

  constructor(rig: Rig, calls: Calls, random: Random, line: Line, from: string) {
    this.#rig = rig;
    this.#calls = calls;
    this.#line = line;
    this.#random = random;
    this.#gateway = random.pick(rig.gateways);
    this.#call = rig.call(this.#gateway, line, from);
    this.id = this.#call.id;
  }

  /** Plays the script if an assistant answers, and then hangs up and reports. */
  async ring(script: () => Promise<unknown>): Promise<void> {
    const answer = await this.#exchange('answer', ANSWER_LIMIT_MS, () => this.#call.answer());
    if (answer?.assistant) await script();
    await this.#report();
  }

  tool(name: string, args: object = {}): Promise<HeardResult | undefined> {
    const limitMs = patienceSeconds(TOOLS.find(({ verb }) => verb === name) as Tool) * 1000;
    return this.#exchange(name, limitMs, () => this.#call.tool(name, args));
  }

  async #exchange<Reply extends object>(
    route: string,
    limitMs: number,
    send: () => Promise<Reply>,
  ): Promise<Reply | undefined> {
    const request = { call: this.id, gateway: this.#gateway.name, route, limitMs, from: Date.now() };
    const note = (outcome: Pick<Exchange, 'reply' | 'error'>): void => {
      this.#calls.exchanges.push({ ...request, ...outcome, until: Date.now() });
    };
    try {
      const reply = await send();
      note({ reply: 'assistant' in reply ? { assistant: true } : reply });
      return reply;
    } catch (error) {
      note({ error: String((error as Error).cause ?? error) });
      return undefined;
    }
  }

  /** As Vapi does, it sends a report again until it gets 200, and now and then once more. */
  async #report(): Promise<void> {
    const audio = this.#line === 'reception' ? randomBytes(20_000) : undefined;
    const presignedMonoUrl = audio && this.#rig.vendors.Vapi.record(this.id, { type: 'audio/wav', audio });
    const send = (): Promise<boolean> =>
      this.#call.end({ artifact: { presignedMonoUrl } }).then(
        () => true,
        () => false,
      );
    let accepted = false;
    for (const waitMs of REPORT_RETRIES_MS) {
      accepted = await send();
      if (accepted) break;
      await sleep(waitMs);
    }
    if (accepted && this.#random.oneIn(5)) await send();
    this.#calls.reports.push({ call: this.id, accepted, audio: audio && hash('sha256', audio) });
  }
}
