import { raising, resolveProblem, type Scene } from '#libs/bus/problems.ts';
import { publish } from '#libs/bus/publish.ts';
import { defineProblem, type Occurrence, type ProblemKind } from '#libs/contracts/problems.ts';
import { safeMessage } from '#libs/logging/log.ts';
import type { Runtime } from '#libs/service/runtime.ts';

const TELL = 'Tell whoever runs your server.';

export const diskLow = defineProblem(
  'disk_low',
  `The server's disk is nearly full. Once it is full, calls cannot be booked or kept. ${TELL}`,
);

export const streamFilling = defineProblem(
  'stream_filling',
  `Unfinished work is piling up, and Foyer will soon have no room to keep new calls. ${TELL}`,
);

export const storageFailed = defineProblem(
  'storage_failed',
  'Foyer could not keep calls for a while, most likely because the disk was full. It works again, but calls from that time may be missing.',
);

export const backupFailed = defineProblem(
  'backup_failed',
  ({ noRoom }: { noRoom: boolean }) =>
    `Last night's backup ${noRoom ? 'was not made, because it would fill the disk' : 'failed'}. Foyer tries again every hour. ${TELL}`,
);

export const dataLeftBehind = defineProblem(
  'data_left_behind',
  `This site is empty, while Foyer holds data for a site that has no folder. If the folder was renamed, "foyer site rename" brings the data along. ${TELL}`,
);

/** Problems of the whole installation, which each site's owner hears of. */
export class SharedProblems {
  readonly #runtime: Runtime;
  readonly #logged = new Set<ProblemKind>();
  readonly #told = new Set<string>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Call it for as long as the problem lasts: each site is told once, as soon as NATS can store it. */
  async raise<Facts extends object>(
    kind: ProblemKind<Facts>,
    facts: NoInfer<Facts> & Occurrence,
    sites = this.#siteIds,
  ): Promise<boolean> {
    const { bus, log } = this.#runtime;
    if (!this.#logged.has(kind)) log.error({ step: kind.name, cause: safeMessage(facts.cause) }, kind.words(facts));
    this.#logged.add(kind);
    const untold = sites.filter((site) => !this.#told.has(`${kind.name}/${site}`));
    const telling = untold.map(async (site) => {
      await publish(bus, raising(bus, this.#sceneAt(site), kind, facts));
      this.#told.add(`${kind.name}/${site}`);
    });
    return (await Promise.allSettled(telling)).every(({ status }) => status === 'fulfilled');
  }

  resolve(kind: ProblemKind): void {
    this.forget(kind);
    for (const site of this.#siteIds) resolveProblem(this.#runtime.bus, this.#sceneAt(site), kind);
  }

  /** Leaves a problem with the owners, and tells them again if it comes back. */
  forget(kind: ProblemKind): void {
    this.#logged.delete(kind);
    for (const site of this.#siteIds) this.#told.delete(`${kind.name}/${site}`);
  }

  get #siteIds(): string[] {
    return this.#runtime.sites.all().map(({ id }) => id);
  }

  #sceneAt(site: string): Scene {
    return { service: 'gateway', site, at: this.#runtime.now() };
  }
}
