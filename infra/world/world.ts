import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { type Bus, connectBus } from '#libs/bus/connection.ts';
import type { Fact } from '#libs/contracts/facts.ts';
import { LINES, type Line } from '#libs/contracts/fields.ts';
import { SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';
import { asPsqlReads } from '#libs/db/connection.ts';
import { createLogger } from '#libs/logging/log.ts';
import type { Pace } from '#libs/service/runtime.ts';
import { generateSecret } from '../data-folder.ts';
import { FakeVapi } from '../fakes/vapi.ts';
import { type CallOptions, SimulatedCall } from '../simulator/call.ts';
import { type Foyer, up } from '../up.ts';
import { Clock } from './clock.ts';
import type { Scratch } from './servers.ts';
import { type SiteContent, writeSite } from './site-content.ts';

export interface WorldOptions {
  sites: Record<string, SiteContent>;
  /** Where the clock starts. The default is a Monday morning in New York. */
  now?: string;
  only?: ServiceName[];
  env?: NodeJS.ProcessEnv;
  pace?: Partial<Pace>;
}

// Retries last minutes, so that a slow machine parks nothing while a test holds a fault.
const BRISK: Pace = { tickMs: 100, retryDelaysMs: [50, 100, 200, 400, ...Array(300).fill(500)], longestPollMs: 300 };

/** A whole Foyer on real servers, with scratch sites, a clock that can be set, and a fake Vapi. */
export class World {
  readonly dir = mkdtempSync(join(tmpdir(), 'foyer-world-'));
  readonly sitesDir = join(this.dir, 'sites');
  readonly adminToken = generateSecret();
  readonly vapi = new FakeVapi();
  readonly clock: Clock;
  /** What every replica is started with. */
  readonly env: NodeJS.ProcessEnv;
  /** Every fact of the `events` stream. */
  readonly events: Fact[] = [];
  readonly logLines: string[] = [];
  /** The database as its administrator sees it: name tables with their schema. */
  readonly database: pg.Pool;
  bus!: Bus;
  foyer!: Foyer;
  readonly #options: WorldOptions;
  readonly #servers: Scratch[];
  readonly #replicas: Foyer[] = [];

  constructor(options: WorldOptions, nats: Scratch, database: Scratch) {
    this.#options = options;
    this.#servers = [nats, database];
    this.clock = new Clock(options.now ?? '2027-01-11T09:00:00-05:00');
    this.vapi.now = this.clock.now;
    this.env = { NATS_URL: nats.url, DATABASE_URL: database.url, FOYER_ADMIN_TOKEN: this.adminToken, ...options.env };
    this.database = new pg.Pool({ connectionString: asPsqlReads(database.url), max: 3 }).on('error', () => {});
  }

  get url(): string {
    return this.foyer.url;
  }

  async start(): Promise<this> {
    await this.vapi.start();
    for (const [id, content] of Object.entries(this.#options.sites)) this.writeSite(id, content);
    this.bus = await connectBus(this.env.NATS_URL as string, 'world');
    this.bus.nats.subscribe('events.*.>', {
      callback: (error, message) => void (error || this.events.push(message.json())),
    });
    this.foyer = await this.addReplica(this.#options.only);
    return this;
  }

  /** Writes a site whose lines have known secrets, and whose Vapi is the fake. */
  writeSite(id: string, content: SiteContent): void {
    const site: SiteContent = {
      ...content,
      vapi: { api_url: this.vapi.url, api_key: this.vapi.apiKey, ...(content.vapi as object) },
    };
    for (const line of LINES) {
      if (site[line]) site[line] = { secret: this.secret(id, line), ...site[line] };
    }
    writeSite(join(this.sitesDir, id), site);
  }

  secret(site: string, line: Line): string {
    return `secret-${site}-${line}-${this.adminToken.slice(0, 8)}`;
  }

  /** Starts one more replica of the named services, or of all. */
  async addReplica(only: ServiceName[] = [...SERVICE_NAMES], port = 0): Promise<Foyer> {
    const log = createLogger({ write: (line) => void this.logLines.push(line) });
    const pace = { ...BRISK, ...this.#options.pace };
    const place = { sites: this.sitesDir, data: join(this.dir, 'data'), host: '127.0.0.1', port };
    const replica = await up({ ...place, only, env: this.env, log, now: this.clock.now, pace });
    this.#replicas.push(replica);
    return replica;
  }

  /** Stops the first replica, and starts it again at the same address. */
  async restart(only = this.#options.only): Promise<void> {
    await this.foyer.stop();
    this.foyer = await this.addReplica(only, Number(new URL(this.url).port));
  }

  call(site: string, line: Line, options?: CallOptions): SimulatedCall {
    const address = {
      url: `${this.url}/vapi/${site}/${line}`,
      secret: this.secret(site, line),
      vapi: this.vapi,
      now: this.clock.now,
    };
    return new SimulatedCall(address, options);
  }

  /** A request to `/api/sites/<path>` as the admin. A string or bytes go as a CSV file, anything else as JSON. */
  request(method: string, path: string, body?: unknown): Promise<Response> {
    const isFile = typeof body === 'string' || body instanceof Uint8Array;
    const type: Record<string, string> =
      body === undefined ? {} : { 'content-type': isFile ? 'text/csv' : 'application/json' };
    const headers = { authorization: `Bearer ${this.adminToken}`, ...type };
    return fetch(`${this.url}/api/sites/${path}`, {
      method,
      headers,
      body: isFile ? (body as string) : JSON.stringify(body),
    });
  }

  /** The same, giving the reply's JSON and throwing on a refusal. */
  async api<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    const response = await this.request(method, path, body);
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`);
    return (await response.json()) as Reply;
  }

  async rows<Row>(statement: string, values?: unknown[]): Promise<Row[]> {
    return (await this.database.query(statement, values)).rows;
  }

  /** Resolves once NATS has all that the replicas have sent. */
  async flush(): Promise<void> {
    const connections = this.#replicas.map(({ runtime }) => runtime.bus.nats);
    await Promise.all(connections.map((nats) => nats.isClosed() || nats.flush()));
  }

  async stop(): Promise<void> {
    await Promise.all(this.#replicas.map((replica) => replica.stop()));
    await Promise.all([this.vapi.stop(), this.database.end(), this.bus?.nats.close()]);
    await Promise.all(this.#servers.map((server) => server.stop()));
    rmSync(this.dir, { recursive: true, force: true });
  }
}

/** Starts a world on servers that are themselves starting. If anything fails, nothing is left running. */
export async function startWorld(
  options: WorldOptions,
  nats: Promise<Scratch>,
  database: Promise<Scratch>,
): Promise<World> {
  let world: World | undefined;
  try {
    world = new World(options, ...(await Promise.all([nats, database])));
    return await world.start();
  } catch (error) {
    await (world?.stop() ?? Promise.allSettled([nats, database].map(async (server) => (await server).stop())));
    throw error;
  }
}
