import type { ControlCommand } from '#infra/fakes/vapi.ts';
import type { CallOptions, HeardResult, SimulatedCall } from '#infra/simulator/call.ts';
import type { World } from '#infra/world/world.ts';
import type { Approval, LogEntry, Pass } from '#libs/contracts/door.ts';
import type { Page } from '#libs/db/page.ts';

export const CALLBOX = '+17275550111';

/** The commands on a call that could release the door. */
export function openings({ commands }: Pick<SimulatedCall, 'commands'>): ControlCommand[] {
  return commands.filter(({ type }) => type === 'send-transport-message' || type === 'handoff');
}

export function transfers({ commands }: SimulatedCall): ControlCommand[] {
  return commands.filter(({ type }) => type === 'transfer');
}

/** One site's door in a world, from the visitor's side and from the owner's. */
export class Doorstep {
  readonly #world: World;
  readonly site: string;

  constructor(world: World, site: string) {
    this.#world = world;
    this.site = site;
  }

  api<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    return this.#world.api(method, `${this.site}/${path}`, body);
  }

  pass(kind: Pass['kind'], value?: string, terms: object = {}): Promise<Pass> {
    return this.api('POST', 'passes', { kind, value, ...terms });
  }

  call(options?: CallOptions): SimulatedCall {
    return this.#world.call(this.site, 'door', { from: CALLBOX, ...options });
  }

  async ring(options?: CallOptions): Promise<SimulatedCall> {
    const call = this.call(options);
    await call.answer();
    return call;
  }

  /** What a new visitor gets for saying this. */
  async hears(utterance: string, name?: string): Promise<string> {
    return (await this.call().tool('verify_identity', { utterance, name })).status;
  }

  entry({ id }: SimulatedCall): Promise<LogEntry> {
    return this.api('GET', `door-log/${id}`);
  }

  /** Lists the waiting visitors as an open console does, and so counts as somebody to ask. */
  async waiting(): Promise<Approval[]> {
    return (await this.api<Page<Approval>>('GET', 'approvals')).items;
  }

  /** Asks the team while a console watches. `approval` is missing if the tool answered before anyone could click. */
  async ask(
    call: SimulatedCall,
    args: object = { name: 'Pat Doe' },
    id?: string,
  ): Promise<{ approval?: Approval; result: Promise<HeardResult> }> {
    await this.waiting();
    let isAnswered = false;
    const result = call.tool('request_team_approval', args, id).finally(() => {
      isAnswered = true;
    });
    while (true) {
      const approval = (await this.waiting()).find(({ vapi_call_id }) => vapi_call_id === call.id);
      if (approval || isAnswered) return { approval, result };
    }
  }

  async click({ id }: Approval, decision: 'approve' | 'deny'): Promise<string> {
    return (await this.api<{ result: string }>('POST', `approvals/${id}/decide`, { decision })).result;
  }
}
