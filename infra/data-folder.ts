import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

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

  /** Generates those of the named secrets that are missing, and gives them all. */
  ensureSecrets<Name extends string>(names: Name[]): Record<Name, string> {
    const secrets = this.secrets();
    const missing = names.filter((name) => !secrets[name]);
    for (const name of missing) secrets[name] = generateSecret();
    if (missing.length > 0) this.write('secrets.json', secrets);
    return secrets;
  }

  get running(): Running | undefined {
    return this.read('running.json');
  }

  set running(running: Running | undefined) {
    if (running) this.write('running.json', running);
    else rmSync(this.path('running.json'), { force: true });
  }

  read<Content>(name: string): Content | undefined {
    return existsSync(this.path(name)) ? JSON.parse(readFileSync(this.path(name), 'utf8')) : undefined;
  }

  write(name: string, content: object): void {
    this.create();
    writeFileSync(this.path(`${name}.new`), `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(this.path(`${name}.new`), this.path(name));
  }
}

export function generateSecret(): string {
  return randomBytes(24).toString('hex');
}
