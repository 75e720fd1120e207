import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import pg from 'pg';
import { generateSecret } from '#infra/data-folder.ts';
import { startNats } from '#infra/embedded/nats.ts';
import { startPostgres } from '#infra/embedded/postgres.ts';
import type { Server } from '#infra/embedded/server-process.ts';
import { prepareDatabase } from '#infra/start-services.ts';
import { type Bus, connectBus } from '#libs/bus/connection.ts';
import { prepareStreams } from '#libs/bus/streams.ts';
import { SERVICE_NAMES, type ServiceName } from '#libs/contracts/service-names.ts';
import { writeSite } from '../world/site-content.ts';
import { Replica } from './replica.ts';
import { sitesUsing, startVendors, type Vendors } from './vendors.ts';

export interface Gateway {
  name: string;
  url: string;
}

const HOST = '127.0.0.1';

/** Tries until it works, for up to two minutes. */
export async function eventually<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const limit = Date.now() + 120_000; ; await sleep(100)) {
    try {
      return await work();
    } catch (error) {
      if (Date.now() > limit) throw error;
    }
  }
}

/** Real servers on their default settings, fake vendors and two sites, in a folder that is thrown away. */
export class Stage {
  readonly dir = mkdtempSync(join(tmpdir(), 'foyer-faults-'));
  readonly sitesDir = join(this.dir, 'sites');
  readonly dataDir = join(this.dir, 'data');
  /** The admin token, both lines' secret and the servers' password. */
  readonly secret = generateSecret();
  readonly nats: Server[] = [];
  readonly replicas: Replica[] = [];
  readonly gateways: Gateway[] = [];
  readonly crashes: string[] = [];
  postgres!: Server;
  vendors!: Vendors;
  bus!: Bus;
  #database: pg.Pool | undefined;
  #stopping: Promise<void> | undefined;

  get env(): NodeJS.ProcessEnv {
    const NATS_URL = this.nats.map(({ url }) => url).join();
    return { PATH: process.env.PATH, NATS_URL, DATABASE_URL: this.postgres.url, FOYER_ADMIN_TOKEN: this.secret };
  }

  async start(natsNodes = 1): Promise<void> {
    this.vendors = await startVendors();
    for (const [id, site] of Object.entries(sitesUsing(this.vendors, this.secret)))
      writeSite(join(this.sitesDir, id), site);
    await this.#startNats(natsNodes);
    this.postgres = await startPostgres(join(this.dir, 'postgres'), this.secret);
    this.#database = new pg.Pool({ connectionString: this.postgres.url, max: 2 }).on('error', () => {});
    await prepareDatabase(this.postgres.url, SERVICE_NAMES);
    this.bus = await connectBus(this.env.NATS_URL as string, 'stage');
    // A cluster takes streams only once it has elected a leader.
    await eventually(() => prepareStreams(this.bus));
  }

  /** Starts two processes for each group of services. */
  async startReplicas(groups: ServiceName[][]): Promise<void> {
    for (const [group, number] of groups.flatMap((group) => [[group, 1] as const, [group, 2] as const])) {
      const name = `${group.join('+')} ${number}`;
      const port = await getPort({ host: HOST });
      if (group.includes('gateway')) this.gateways.push({ name, url: `http://${HOST}:${port}` });
      const args = [
        'up',
        '--only',
        group.join(),
        '--sites',
        this.sitesDir,
        '--data',
        this.dataDir,
        '--port',
        `${port}`,
      ];
      const logFile = join(this.dir, `${name}.log`);
      this.replicas.push(new Replica({ name, args, env: this.env, logFile, crashed: (how) => this.crashes.push(how) }));
    }
    await Promise.all(this.replicas.map((replica) => replica.start()));
  }

  async rows<Row>(statement: string): Promise<Row[]> {
    return (await (this.#database as pg.Pool).query(statement)).rows;
  }

  /** For commands. The servers and replicas are in process groups of their own, so Ctrl-C alone would leave them running. */
  stopOnSignal(): void {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void this.stop().then(() => process.exit(1)));
  }

  stop({ keepFiles = false } = {}): Promise<void> {
    this.#stopping ??= this.#stop(keepFiles);
    return this.#stopping;
  }

  async #stop(keepFiles: boolean): Promise<void> {
    await Promise.all(this.replicas.map((replica) => replica.retire()));
    await Promise.all([this.bus?.nats.close(), this.#database?.end()]);
    await Promise.all(Object.values(this.vendors ?? {}).map((vendor) => vendor.stop()));
    await Promise.all([...this.nats, this.postgres].map((server) => server?.process.stop()));
    if (!keepFiles) rmSync(this.dir, { recursive: true, force: true });
  }

  async #startNats(nodes: number): Promise<void> {
    const ports = await Promise.all(Array.from({ length: nodes }, () => getPort({ host: HOST })));
    const routes = ports.map((port) => `nats://${HOST}:${port}`);
    for (const [at, port] of ports.entries()) {
      const clustered = { server_name: `${at}`, cluster: { name: 'foyer', listen: `${HOST}:${port}`, routes } };
      this.nats.push(await startNats(join(this.dir, `nats-${at}`), this.secret, nodes > 1 ? clustered : {}));
    }
  }
}
