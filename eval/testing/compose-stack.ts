import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { parse } from 'yaml';
import { startNats } from '#infra/embedded/nats.ts';
import { startPostgres } from '#infra/embedded/postgres.ts';
import { freePort } from '#infra/free-port.ts';
import { Teardown } from '#infra/teardown.ts';
import { type SiteContent, writeSite } from '#infra/world/site-content.ts';
import { packagePath } from '#libs/files/package-files.ts';
import { type Ran, runFoyer } from './run-foyer.ts';
import { type Spawned, spawnFoyer } from './spawn-foyer.ts';

type Variables = Record<string, string>;

interface Container {
  image: string;
  command: string[];
  env_file: string;
  environment: Variables;
  ports?: string[];
}

/** docker-compose.yml without Docker: each container's command and environment as a process, on loopback. */
export class ComposeStack {
  readonly dir = mkdtempSync(join(tmpdir(), 'foyer-compose-'));
  readonly containers: Record<string, Container> = parse(readFileSync(packagePath('docker-compose.yml'), 'utf8'), {
    merge: true,
  }).services;
  /** Where each process that was started answers its health check. */
  readonly health: Variables = {};
  url = '';
  /** Each container's address, and the one that stands in for it here. */
  readonly #addresses: Variables = {};
  readonly #teardown = new Teardown();

  writeSite(id: string, content: SiteContent, folder = 'sites'): void {
    writeSite(join(this.dir, folder, id), content);
  }

  read(file: string): string {
    return readFileSync(join(this.dir, file), 'utf8');
  }

  envFile(file: string): Variables {
    const text = Object.entries(this.#addresses).reduce((all, pair) => all.replaceAll(...pair), this.read(file));
    return parseEnv(text) as Variables;
  }

  /** Starts NATS and Postgres with what `foyer deploy` wrote for them. */
  async startServers(): Promise<void> {
    const accounts = JSON.parse(this.read('deploy/nats-users.conf').replace('accounts:', ''));
    const natsPassword = new URL(this.envFile('deploy/admin.env').NATS_URL as string).password;
    const postgresPassword = this.envFile('deploy/postgres.env').POSTGRES_PASSWORD as string;
    const nats = await startNats(join(this.dir, 'nats'), natsPassword, { accounts, authorization: undefined });
    this.#teardown.add(() => nats.process.stop());
    const postgres = await startPostgres(join(this.dir, 'postgres'), postgresPassword, { fsync: 'off' });
    this.#teardown.add(() => postgres.process.stop());
    this.url = `http://127.0.0.1:${await freePort()}`;
    this.#addresses['nats:4222'] = new URL(nats.url).host;
    this.#addresses['postgres:5432'] = new URL(postgres.url).host;
  }

  environmentOf(name: string): Variables {
    const { env_file, environment } = this.containers[name] as Container;
    const gateway = Object.keys(environment).flatMap((key) => (key.endsWith('_URL') ? [[key, this.url]] : []));
    return { ...this.envFile(env_file), ...environment, ...Object.fromEntries(gateway) };
  }

  /** As `docker compose run`. */
  run(name: string, command = (this.containers[name] as Container).command): Promise<Ran> {
    return runFoyer(command, { cwd: this.dir, env: this.environmentOf(name) });
  }

  /** As `docker compose up`. */
  async up(name: string): Promise<Spawned> {
    const here: Variables = { '0.0.0.0': '127.0.0.1', '3000': new URL(this.url).port };
    const command = (this.containers[name] as Container).command.map((word) => here[word] ?? word);
    const port = String(await freePort());
    this.health[name] = `http://127.0.0.1:${port}`;
    return this.spawn(command, { ...this.environmentOf(name), FOYER_HEALTH_PORT: port });
  }

  async spawn(command: string[], env: Variables): Promise<Spawned> {
    const spawned = await spawnFoyer(command, this.dir, env);
    this.#teardown.add(() => spawned.stop());
    return spawned;
  }

  async stop(): Promise<void> {
    await this.#teardown.run();
    rmSync(this.dir, { recursive: true });
  }
}
