import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SetupError } from '#libs/config/setup-error.ts';
import { isAlive } from './is-alive.ts';

/** How the `foyer` command reaches the installation that runs on a data folder. */
export interface Running {
  url: string;
  public_url?: string;
  admin_token: string;
  nats_url: string;
  database_url?: string;
  sites_dir: string;
}

/** Where one installation keeps its embedded servers' data, its recordings and its generated secrets. */
export class DataFolder {
  readonly dir: string;

  constructor(dir: string) {
    this.dir = resolve(dir);
  }

  path(name: string): string {
    return join(this.dir, name);
  }

  create(): void {
    mkdirSync(this.dir, { recursive: true, mode: 0o700 });
  }

  secrets(): Record<string, string> {
    return this.read('secrets.json') ?? {};
  }

  /** Those that are left, when the file may be damaged. */
  readableSecrets(): Record<string, string> {
    try {
      return this.secrets();
    } catch {
      return {};
    }
  }

  /** New secrets in place of lost ones would open neither the database nor the lines that Vapi knows. */
  requireSecrets(): void {
    if (existsSync(this.path('postgres')) && !this.readableSecrets().postgres) throw new LostSecrets(this.dir);
  }

  /** Generates those of the named secrets that are missing, and gives them all. */
  ensureSecrets<Name extends string>(names: Name[]): Record<Name, string> {
    const secrets = this.secrets();
    const missing = names.filter((name) => !secrets[name]);
    for (const name of missing) secrets[name] = generateSecret();
    if (missing.length > 0) this.write('secrets.json', secrets);
    return secrets;
  }

  /** A copy of the folder has the file too, and so has a folder whose Foyer was killed. */
  get running(): Running | undefined {
    const running = this.read<Running & { folder: string; pid: number }>('running.json');
    return running && running.folder === this.#identity && isAlive(running.pid) ? running : undefined;
  }

  set running(running: Running | undefined) {
    if (running) this.write('running.json', { ...running, folder: this.#identity, pid: process.pid });
    else rmSync(this.path('running.json'), { force: true });
  }

  read<Content>(name: string): Content | undefined {
    const text = existsSync(this.path(name)) ? readFileSync(this.path(name), 'utf8') : undefined;
    try {
      return text === undefined ? undefined : JSON.parse(text);
    } catch {
      throw new SetupError(`${this.path(name)} is damaged. Put it back from a backup, or remove it.`);
    }
  }

  write(name: string, content: object): void {
    this.create();
    writeFileSync(this.path(`${name}.new`), `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(this.path(`${name}.new`), this.path(name));
  }

  get #identity(): string {
    const { dev, ino } = statSync(this.dir, { bigint: true });
    return `${dev}:${ino}`;
  }
}

export class LostSecrets extends SetupError {
  constructor(dir: string) {
    super(
      `${join(dir, 'secrets.json')} is missing, damaged or another installation's, so the database cannot be opened. ` +
        'No data is lost. Copy files/secrets.json there from any backup, or run "foyer secrets reset" to make new secrets.',
    );
  }
}

export function generateSecret(): string {
  return randomBytes(24).toString('hex');
}
