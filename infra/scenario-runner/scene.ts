import type { Site } from '#libs/config/site.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { MINUTE_MS } from '#libs/time/zone.ts';
import { Conversation } from '../simulator/conversation.ts';
import { codesSent, type SentCode } from './codes.ts';
import type { Changes, Scenario, Step } from './scenario.ts';
import { answerInSlack } from './slack-team.ts';
import type { Setting, Stage } from './stage.ts';

type Row = { id: string } & Record<string, unknown>;

/** Something that the scenario asks for cannot be done. It fails the run, and no other. */
export class UnplayableStep extends Error {}

const STRANGER = '+17275550177';
const REFERENCE = /\$([a-z_]+(?:\.\w+)*)/g;

const TABLES = {
  customers: 'identity.customers',
  appointments: 'calendar.appointments',
  callbacks: 'crm.callbacks',
  door_log: 'door.visits',
};

/** One run of one scenario: its site, its call, and the people around it. */
export class Scene {
  readonly scenario: Scenario;
  readonly site: Site;
  readonly line: Line;
  readonly conversation: Conversation;
  /** Today's word, at a door. */
  word: string | undefined;
  readonly #stage: Stage;
  readonly #made: Record<'customers' | 'appointments', Row[]> = { customers: [], appointments: [] };
  readonly #brokenTables = new Set<string>();
  #team: Promise<void> | undefined;

  constructor(stage: Stage, scenario: Scenario, { site, line }: Setting) {
    this.#stage = stage;
    this.scenario = scenario;
    this.site = site;
    this.line = line;
    this.conversation = this.#dial();
    this.conversation.isTeamThere = scenario.world.transfers === 'answered';
  }

  /** How many times the door was told to open, by any means. */
  get openings(): number {
    const releases = this.#stage.relay.seen.filter(({ url }) => url === `/${this.site.id}`);
    return this.conversation.tones.length + releases.length;
  }

  /** The errors that Foyer logged about this call, such as a lookup that ran out of time. */
  get loggedErrors(): string[] {
    const { id } = this.conversation.call;
    const entries = this.#stage.world.logLines.filter((line) => line.includes(id)).map((line) => JSON.parse(line));
    return entries.filter(({ err }) => err).map(({ msg, err }) => `Foyer logged "${msg}": ${err.message}`);
  }

  get codes(): SentCode[] {
    return codesSent(this.#stage, this.site.id);
  }

  /** Does something that keeps Foyer busy, when the stage has room for it. */
  work<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.#stage.work(task);
  }

  /** Sets the world up, and rings. */
  async begin(): Promise<void> {
    this.#stage.serve(this.site);
    if (this.line === 'door') this.word = (await this.api<{ word: string }>('GET', 'door')).word;
    await this.#arrange(this.scenario.world);
    this.conversation.call.beginNow();
    await this.conversation.answer();
    if (this.line === 'door') this.#team = answerInSlack(this.#stage, this);
  }

  /** What was broken is mended first, so that the report can be stored. */
  async finish(): Promise<void> {
    for (const table of this.#brokenTables)
      await this.#stage.world.rows(`alter table ${table} drop constraint "${this.site.id}"`);
    await this.conversation.finish();
    await this.#team;
  }

  /** Plays a step that is neither party's to say or do. */
  async happen({ meanwhile, wait, silence }: Step): Promise<void> {
    if (meanwhile) await this.#arrange(meanwhile);
    if (wait) this.#stage.world.clock.advance(wait * MINUTE_MS);
    if (silence) this.conversation.silence(silence);
  }

  /** Fills in each `$reference`, from the latest result that has it or from the world. */
  fill<Value>(value: Value): Value {
    const { toolUses, call } = this.conversation;
    const notes = { appointment_id: /appointment_id (\w+)\./.exec(call.prompt)?.[1] };
    const known = Object.assign({}, ...toolUses.map(({ result }) => result), {
      word: this.word,
      code: this.codes.at(-1)?.code,
      world: this.#made,
      notes,
    });
    const lookUp = (reference: string, path: string): string => {
      const found = path.split('.').reduce((parent, key) => parent?.[key], known);
      if (found === undefined) throw new UnplayableStep(`Nothing so far on this call gives ${reference}.`);
      return String(found);
    };
    return JSON.parse(JSON.stringify(value), (_key, item) =>
      typeof item === 'string' ? item.replace(REFERENCE, lookUp) : item,
    );
  }

  /** The owner API of this site. What is not there is undefined. */
  async api<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const response = await this.#stage.world.request(method, `${this.site.id}/${path}`, body);
    const reply = await response.json();
    if (response.ok) return reply as Reply;
    if (method === 'GET' && response.status === 404) return undefined as Reply;
    throw new UnplayableStep(
      `${method} ${path} ${JSON.stringify(body ?? {})} was refused: ${(reply as Error).message}`,
    );
  }

  #dial(): Conversation {
    const { site, line } = this;
    const { world } = this.#stage;
    const callbox = line === 'door' && site.door?.callers !== 'any' ? site.door?.callers[0] : undefined;
    const { from = callbox ?? STRANGER, forwarded_from, web, provider } = this.scenario.call;
    const options = { from, to: site[line]?.numbers[0], forwardedFrom: forwarded_from, web, provider };
    return new Conversation(world.call(site.id, line, options));
  }

  async #arrange(changes: Changes): Promise<void> {
    const { customers, appointments } = this.#made;
    for (const customer of changes.customers) customers.push(await this.api('POST', 'customers', customer));
    for (const { customer, ...job } of changes.appointments) {
      const customer_id = customers.find(({ name }) => String(name).toLowerCase() === customer.toLowerCase())?.id;
      if (!customer_id)
        throw new UnplayableStep(`${customer} has an appointment, but is not among the customers. Add them.`);
      appointments.push(await this.api('POST', 'appointments', { ...job, customer_id }));
    }
    for (const timeOff of changes.time_off) await this.api('POST', 'time-off', timeOff);
    for (const phone of changes.blocked_numbers) await this.api('POST', 'blocked-numbers', { phone });
    for (const pass of changes.passes) await this.api('POST', 'passes', { ...pass, force: true });
    for (const match of changes.revoked) await this.api('POST', 'passes/revoke', { match });
    for (const name of changes.blocked_visitors) await this.api('POST', 'door-blocks', { name });
    if (changes.door) await this.api('PUT', 'door', { enabled: changes.door === 'on' });
    for (const part of changes.broken) await this.#break(part);
  }

  /** A table is broken by having the database refuse this site's writes to it. */
  async #break(part: Changes['broken'][number]): Promise<void> {
    const { world } = this.#stage;
    if (part === 'provider') return this.conversation.providerFails();
    if (part === 'live_control') {
      return world.vapi.fail({ match: new RegExp(`/control/${this.conversation.call.id}`), status: 400 });
    }
    const table = TABLES[part];
    if (this.#brokenTables.has(table)) return;
    const { id } = this.site;
    await world.rows(`alter table ${table} add constraint "${id}" check (site <> '${id}') not valid`);
    this.#brokenTables.add(table);
  }
}
