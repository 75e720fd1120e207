import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DataFolder, type Running } from '#infra/data-folder.ts';
import { childrenOf } from './children.ts';
import type { Replica } from './replica.ts';
import { Rig } from './rig.ts';
import { SmallDisk } from './small-disk.ts';

const PID_FILES = { NATS: 'nats/nats.pid', Postgres: 'postgres/postmaster.pid' };

/** A rig as most people run Foyer: one `foyer up` with its embedded servers, here on a small disk. */
export class OneMachine extends Rig {
  readonly disk = new SmallDisk(this.dir);
  override readonly dataDir = join(this.disk.dir, 'data');
  #isMounted = false;

  override get env(): NodeJS.ProcessEnv {
    return this.envWithoutServers;
  }

  get foyer(): Replica {
    return this.replicas[0] as Replica;
  }

  /** Gives the reason if this machine does not let a disk be mounted. */
  async mount(): Promise<string | undefined> {
    try {
      await this.disk.create();
      this.#isMounted = true;
      return undefined;
    } catch (error) {
      return (error as Error).message.trim().split('\n').at(-1);
    }
  }

  override async start(): Promise<void> {
    await this.writeSites();
    await this.addReplica('foyer');
    await this.boot();
    await this.subscribeOwner();
  }

  async boot(): Promise<void> {
    await this.foyer.start();
    const { nats_url, database_url = '' } = new DataFolder(this.dataDir).running as Running;
    await this.connect(nats_url, database_url);
  }

  /** Signals one of Foyer's servers, with its children. */
  signal(server: keyof typeof PID_FILES, signal: NodeJS.Signals): void {
    const pid = Number.parseInt(readFileSync(join(this.dataDir, PID_FILES[server]), 'utf8'), 10);
    process.kill(pid, 'SIGSTOP');
    for (const each of [...childrenOf(pid), pid]) process.kill(each, signal);
  }

  protected override async stopProcesses(): Promise<void> {
    // A Foyer that is killed leaves its servers running.
    await this.replicas[0]?.retire('SIGTERM');
    if (this.#isMounted) await this.disk.unmount();
  }
}
