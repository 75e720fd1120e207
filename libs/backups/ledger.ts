import { hash, randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, realpathSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Person } from '#libs/contracts/person.ts';

/** The file, in a data folder and in each backup, that tells a restore what has been erased since. */
export const ERASURES_FILE = 'erasures.jsonl';
const BACKUPS_FILE = 'backups.jsonl';

/** It holds ids. A number or a name is there only as a hash, which a restore compares with those in the backup. */
export interface ErasureNote extends Omit<Person, 'phones' | 'visitor_name'> {
  site: string;
  id: string;
  at: string;
  salt: string;
  phone_hashes: string[];
  name_hash?: string;
}

/** An older backup knows a site by the id that it had then. */
interface RenameNote {
  site: string;
  was: string;
  at: string;
}

export type Note = ErasureNote | RenameNote;

/** Spacing, accents and letter case make no difference. */
export function hashOf(salt: string, text: string): string {
  return hash(
    'sha256',
    salt +
      text
        .normalize('NFKD')
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]/gu, ''),
  );
}

/** Each entry stands between two line breaks, so one that a power cut left unfinished spoils no other. */
export function readLines<Entry>(file: string): Entry[] {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return lines.flatMap((line) => {
    try {
      return JSON.parse(line);
    } catch {
      return [];
    }
  });
}

const FLUSHED = { mode: 0o600, flush: true };

function asLine(entry: object): string {
  return `\n${JSON.stringify(entry)}\n`;
}

export function appendLines(file: string, entries: object[]): void {
  appendFileSync(file, entries.map(asLine).join(''), FLUSHED);
}

/** Where an embedded installation's backups are, and what each must be told. */
export class BackupLedger {
  readonly #dir: string;

  constructor(dataDir: string) {
    this.#dir = dataDir;
  }

  /** A copy of the data folder has no say over the original's backups. */
  get folders(): string[] {
    const entries = readLines<{ of: string; folder: string }>(join(this.#dir, BACKUPS_FILE));
    const own = entries.length > 0 && realpathSync(this.#dir);
    return [...new Set(entries.filter(({ of }) => of === own).map(({ folder }) => folder))];
  }

  get notes(): Note[] {
    return readLines(join(this.#dir, ERASURES_FILE));
  }

  add(folder: string): void {
    if (this.folders.includes(folder)) return;
    appendLines(join(this.#dir, BACKUPS_FILE), [{ of: realpathSync(this.#dir), folder }]);
  }

  /** Gives the backups that could not be told, such as those on a disk that is read-only now. */
  async note(note: Note): Promise<string[]> {
    if (!existsSync(join(this.#dir, 'postgres'))) return [];
    // Calls are being served, and must not wait for the disk.
    const tell = (folder: string): Promise<void> => appendFile(join(folder, ERASURES_FILE), asLine(note), FLUSHED);
    await tell(this.#dir);
    const untold: string[] = [];
    for (const folder of this.folders.filter(existsSync)) {
      await tell(folder).catch(() => untold.push(folder));
    }
    return untold;
  }

  noteErasure(site: string, id: string, { phones, visitor_name, ...ids }: Person): Promise<string[]> {
    const salt = randomUUID();
    const hashes = {
      phone_hashes: phones.map((phone) => hashOf(salt, phone)),
      name_hash: visitor_name && hashOf(salt, visitor_name),
    };
    return this.note({ site, id, at: new Date().toISOString(), ...ids, salt, ...hashes });
  }
}
