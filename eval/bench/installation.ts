import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { DataFolder, type Running } from '#infra/data-folder.ts';
import { type SiteContent, writeSite } from '#infra/world/site-content.ts';
import { readBacklog } from '#libs/bus/backlog.ts';
import { connectBus } from '#libs/bus/connection.ts';
import { withClient } from '#libs/db/with-client.ts';
import { packagePath } from '#libs/files/package-files.ts';
import { closeConnections } from './load.ts';

export interface Child {
  process: ChildProcess;
  /** The first line that it printed. */
  line: string;
  stop(): Promise<unknown>;
}

export async function startNode(args: string[], env: NodeJS.ProcessEnv, stderr: number): Promise<Child> {
  const child = spawn(process.execPath, args, {
    env: { PATH: process.env.PATH, HOME: process.env.HOME, ...env },
    stdio: ['ignore', 'pipe', stderr],
  });
  const exited = once(child, 'exit');
  const [output] = await Promise.race([once(child.stdout as NodeJS.ReadableStream, 'data'), exited]);
  if (!Buffer.isBuffer(output)) throw new Error(`${args.join(' ')} did not start.`);
  return { process: child, line: String(output).trim(), stop: () => (child.kill() ? exited : Promise.resolve()) };
}

/** The built `foyer up`, on its default settings and embedded servers, in a folder that is thrown away. */
export class Installation {
  readonly dir = mkdtempSync(join(tmpdir(), 'foyer-bench-'));
  readonly data = new DataFolder(join(this.dir, 'data'));
  foyer!: Child;
  running!: Running;

  constructor(sites: Record<string, SiteContent>) {
    for (const [id, site] of Object.entries(sites)) writeSite(join(this.dir, 'sites', id), site);
  }

  /** `BENCH_NODE_FLAGS` can ask Node for a profile. */
  async start(): Promise<this> {
    const flags = process.env.BENCH_NODE_FLAGS?.split(' ') ?? [];
    const args = [
      ...flags,
      packagePath('dist/foyer.js'),
      'up',
      '--sites',
      join(this.dir, 'sites'),
      '--data',
      this.data.dir,
      '--port',
      '0',
    ];
    this.foyer = await startNode(args, {}, openSync(join(this.dir, 'foyer.log'), 'a'));
    this.running = this.data.running as Running;
    return this;
  }

  get pid(): number {
    return this.foyer.process.pid as number;
  }

  async sql(statement: string): Promise<pg.QueryResult> {
    return withClient(this.running.database_url as string, (client) => client.query(statement));
  }

  /** Resolves once every consumer, or each whose name matches, has caught up. */
  async drained(consumers = /./): Promise<void> {
    const bus = await connectBus(this.running.nats_url, 'bench');
    const isBehind = ([name, count]: [string, number]): boolean => count > 0 && consumers.test(name);
    while (Object.entries((await readBacklog(bus)).consumers).some(isBehind)) await sleep(200);
    await bus.nats.close();
  }

  /** Lets the background work end, and does what Postgres would do by itself in the next minutes. */
  async rest(): Promise<void> {
    await this.drained();
    await this.sql('vacuum analyze');
  }

  async stop(): Promise<void> {
    await closeConnections();
    await this.foyer.stop();
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.dir, { recursive: true });
  }
}
