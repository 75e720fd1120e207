import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { SiteSource } from '#libs/config/read-site.ts';
import type { OwnerEdits } from '#libs/contracts/settings.ts';
import type { DataFolder } from '../data-folder.ts';

export interface Kept {
  source: SiteSource;
  edits: OwnerEdits;
}

/** What each site last served from. A site file may spell out a secret, so this is on disk and not in Postgres or NATS. */
export class LastGood {
  readonly #dir: string;

  constructor(data: DataFolder) {
    this.#dir = data.path('last-good');
  }

  /** Nothing for a copy that is missing, or that a power cut left unfinished. */
  read(site: string): Kept | undefined {
    try {
      return JSON.parse(readFileSync(this.#fileOf(site), 'utf8'));
    } catch {
      return undefined;
    }
  }

  write(site: string, kept: Kept): void {
    const [file, text] = [this.#fileOf(site), JSON.stringify(kept)];
    if (existsSync(file) && readFileSync(file, 'utf8') === text) return;
    mkdirSync(this.#dir, { recursive: true, mode: 0o700 });
    // Several processes may share the folder.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, file);
  }

  keepOnly(sites: Set<string>): void {
    const names = existsSync(this.#dir) ? readdirSync(this.#dir).filter((name) => name.endsWith('.json')) : [];
    for (const name of names) if (!sites.has(basename(name, '.json'))) rmSync(join(this.#dir, name), { force: true });
  }

  #fileOf(site: string): string {
    return join(this.#dir, `${site}.json`);
  }
}
