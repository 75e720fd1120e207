import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { generateSecret } from '#infra/data-folder.ts';
import { startNats } from '#infra/embedded/nats.ts';
import { startPostgres } from '#infra/embedded/postgres.ts';
import type { Server } from '#infra/embedded/server-process.ts';
import { freePort } from '#infra/free-port.ts';
import { SimulatedCall } from '#infra/simulator/call.ts';
import { prepareDatabase } from '#infra/start-services.ts';
import { eventually } from '#infra/world/eventually.ts';
import { writeSite } from '#infra/world/site-content.ts';
import { type Bus, connectBus } from '#libs/bus/connection.ts';
import { prepareStreams } from '#libs/bus/streams.ts';
import type { Line } from '#libs/contracts/fields.ts';
import { SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';
import type { PushedDevice } from '../fakes/push-service.ts';
import { subscribeOwner } from './owners-phone.ts';
import { Replica } from './replica.ts';
import { SITE_OF, sitesUsing, startVendors, type Vendors } from './vendors.ts';

export interface Gateway {
  name: string;
  url: string;
}

const HOST = '127.0.0.1';

export function lineUrl({ url }: Gateway, line: Line): string {
  return `${url}/vapi/${SITE_OF[line]}/${line}`;
}

/** Real servers on their default settings, fake vendors and two sites, in a folder that is thrown away. */
export class Rig {
  readonly dir = mkdtempSync(join(tmpdir(), 'foyer-faults-'));
  readonly sitesDir = join(this.dir, 'sites');
  readonly dataDir: string = join(this.dir, 'data');
  /** The admin token, both lines' secret and the servers' password. */
  readonly secret = generateSecret();
  readonly nats: Server[] = [];
  readonly replicas: Replica[] = [];
  readonly gateways: Gateway[] = [];
  readonly crashes: string[] = [];
  postgres!: Server;
  vendors!: Vendors;
  bus!: Bus;
  ownersPhone: PushedDevice | undefined;
  #database: pg.Pool | undefined;
  #stopping: Promise<void> | undefined;

  get env(): NodeJS.ProcessEnv {
    const NATS_URL = this.nats.map(({ url }) => url).join();
    return { ...this.envWithoutServers, NATS_URL, DATABASE_URL: this.postgres.url };
  }

  protected get envWithoutServers(): NodeJS.ProcessEnv {
    return { PATH: process.env.PATH, FOYER_ADMIN_TOKEN: this.secret, FOYER_PUSH_ORIGINS: this.vendors.Push.url };
  }

  async start(natsNodes = 1): Promise<void> {
    await this.writeSites();
    await this.#startNats(natsNodes);
    this.postgres = await startPostgres(join(this.dir, 'postgres'), this.secret);
    await prepareDatabase(this.postgres.url, SERVICE_NAMES);
    await this.connect(this.env.NATS_URL as string, this.postgres.url);
    // A cluster takes streams only once it has elected a leader.
    await eventually(() => prepareStreams(this.bus));
  }

  /** Starts two processes for each group of services. */
  async startReplicas(groups: ServiceName[][]): Promise<void> {
    for (const group of groups)
      for (const number of [1, 2]) await this.addReplica(`${group.join('+')} ${number}`, group);
    await Promise.all(this.replicas.map((replica) => replica.start()));
    await this.subscribeOwner();
  }

  call(gateway: Gateway, line: Line, from: string): SimulatedCall {
    const { Vapi: vapi } = this.vendors;
    return new SimulatedCall({ url: lineUrl(gateway, line), secret: this.secret, vapi, now: vapi.now }, { from });
  }

  /** A request to `/api/<path>` as the admin. */
  request({ url }: Gateway, method: string, path: string, body?: object): Promise<Response> {
    const headers = { authorization: `Bearer ${this.secret}`, ...(body && { 'content-type': 'application/json' }) };
    return fetch(`${url}/api/${path}`, { method, headers, body: JSON.stringify(body) });
  }

  async rows<Row>(statement: string): Promise<Row[]> {
    return (await (this.#database as pg.Pool).query(statement)).rows;
  }

  stop({ keepFiles = false } = {}): Promise<void> {
    this.#stopping ??= this.#stop(keepFiles);
    return this.#stopping;
  }

  protected async writeSites(): Promise<void> {
    this.vendors = await startVendors();
    for (const [id, site] of Object.entries(sitesUsing(this.vendors, this.secret)))
      writeSite(join(this.sitesDir, id), site);
  }

  protected async subscribeOwner(): Promise<void> {
    this.ownersPhone = await eventually(() =>
      subscribeOwner(this.gateways[0]?.url ?? '', this.secret, this.vendors.Push),
    );
  }

  protected async connect(natsUrl: string, databaseUrl: string): Promise<void> {
    await this.#disconnect();
    this.#database = new pg.Pool({ connectionString: databaseUrl, max: 2 }).on('error', () => {});
    this.bus = await connectBus(natsUrl, 'rig');
  }

  protected async stopProcesses(): Promise<void> {
    await Promise.all(this.replicas.map((replica) => replica.retire()));
    await Promise.all([...this.nats, this.postgres].map((server) => server?.process.stop()));
  }

  #disconnect(): Promise<unknown> {
    return Promise.all([this.bus?.nats.close(), this.#database?.end()]);
  }

  async #stop(keepFiles: boolean): Promise<void> {
    await this.#disconnect();
    await this.stopProcesses();
    await Promise.all(Object.values(this.vendors ?? {}).map((vendor) => vendor.stop()));
    if (!keepFiles) rmSync(this.dir, { recursive: true, force: true });
  }

  /** With no services named, it runs them all. */
  protected async addReplica(name: string, only?: ServiceName[]): Promise<void> {
    const port = await freePort();
    if (only?.includes('gateway') ?? true) this.gateways.push({ name, url: `http://${HOST}:${port}` });
    const folders = ['--sites', this.sitesDir, '--data', this.dataDir];
    const args = ['up', ...(only ? ['--only', only.join()] : []), ...folders, '--port', String(port)];
    const logFile = join(this.dir, `${name}.log`);
    this.replicas.push(new Replica({ name, args, env: this.env, logFile, crashed: (how) => this.crashes.push(how) }));
  }

  async #startNats(nodes: number): Promise<void> {
    const ports = await Promise.all(Array.from({ length: nodes }, () => freePort()));
    const routes = ports.map((port) => `nats://${HOST}:${port}`);
    for (const [at, port] of ports.entries()) {
      const clustered = { server_name: `${at}`, cluster: { name: 'foyer', listen: `${HOST}:${port}`, routes } };
      this.nats.push(await startNats(join(this.dir, `nats-${at}`), this.secret, nodes > 1 ? clustered : {}));
    }
  }
}
