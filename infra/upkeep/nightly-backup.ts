import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BackupLedger } from '#libs/backups/ledger.ts';
import { NIGHTLY_BACKUPS } from '#libs/config/operating.ts';
import type { Runtime } from '#libs/service/runtime.ts';
import { HOUR_MS, MINUTE_MS } from '#libs/time/zone.ts';
import { NoRoom, writeBackup } from '../backup/backup.ts';
import { type ServerUrls, withServers } from '../backup/servers.ts';
import { DataFolder } from '../data-folder.ts';
import { backupFailed, type SharedProblems } from './problems.ts';

const STATE = 'nightly.json';

/** The date of the last night whose hour for a backup has passed. */
function nightOf(moment: Date): string {
  const offsetMs = moment.getTimezoneOffset() * MINUTE_MS + NIGHTLY_BACKUPS.hour * HOUR_MS;
  return new Date(+moment - offsetMs).toISOString().slice(0, 10);
}

/** Oldest first. */
function nightsIn(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => /^\d{4}-\d\d-\d\d$/.test(name))
        .sort()
    : [];
}

/** Makes one backup for each night, later in the day if Foyer was not running then. */
export class NightlyBackup {
  readonly #runtime: Runtime;
  readonly #problems: SharedProblems;
  readonly #folder: string;
  readonly #urls: ServerUrls;
  readonly #data: DataFolder;
  /** A new installation has nothing to save until its first night. */
  readonly #nightBeforeFirst: string;
  #failure: { cause: unknown; noRoom: boolean; at: number } | undefined;

  constructor(runtime: Runtime, problems: SharedProblems, folder: string, urls: ServerUrls) {
    this.#runtime = runtime;
    this.#problems = problems;
    this.#folder = folder;
    this.#urls = urls;
    this.#data = new DataFolder(runtime.dataDir);
    const state = this.#data.read<{ skipped: string }>(STATE) ?? { skipped: nightOf(runtime.now()) };
    this.#data.write(STATE, state);
    this.#nightBeforeFirst = state.skipped;
    // They may have been moved here with the data folder, or have outlived an earlier one.
    const ledger = new BackupLedger(runtime.dataDir);
    for (const night of nightsIn(folder)) ledger.add(join(folder, night));
  }

  async check(stop: AbortSignal): Promise<void> {
    const { now, pace } = this.#runtime;
    const night = nightOf(now());
    if (night === this.#nightBeforeFirst || existsSync(join(this.#folder, night))) this.#failure = undefined;
    else if (!this.#failure || performance.now() - this.#failure.at > pace.longestPollMs) {
      this.#failure = await this.#backUp(night, stop).then(
        () => undefined,
        (cause) => ({ cause, noRoom: cause instanceof NoRoom, at: performance.now() }),
      );
    }
    if (stop.aborted) return;
    if (this.#failure) await this.#problems.raise(backupFailed, this.#failure);
    else this.#problems.resolve(backupFailed);
  }

  async #backUp(night: string, stop: AbortSignal): Promise<void> {
    const { log, sites } = this.#runtime;
    const [site] = sites.all();
    const pathOf = (name: string): string => join(this.#folder, name);
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const before = nightsIn(this.#folder);
    const sharingAudioWith = [...before.slice(-1).map((name) => pathOf(join(name, 'files'))), this.#data.dir];
    await withServers(this.#urls, (servers) =>
      writeBackup(servers, this.#data, pathOf(night), { sitesDir: site && dirname(site.dir), sharingAudioWith, stop }),
    );
    log.info({ folder: pathOf(night) }, 'The nightly backup was made');
    // One that is dated ahead was made while the clock was wrong, and would otherwise stay for good.
    const oldestFirst = [...before.filter((name) => name > night), ...before.filter((name) => name < night), night];
    for (const name of oldestFirst.slice(0, -NIGHTLY_BACKUPS.kept)) await rm(pathOf(name), { recursive: true });
  }
}
