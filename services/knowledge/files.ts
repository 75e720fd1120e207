import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readText } from '#libs/config/read-site.ts';
import { SetupError } from '#libs/config/setup-error.ts';
import type { Site } from '#libs/config/site.ts';
import { unclosedComment } from './search/notes.ts';

// Indexing holds up the process, for about a second at this size.
const MAX_BYTES = 1024 * 1024;

export interface KnowledgeFile {
  path: string;
  size: number;
  mtimeMs: number;
}

/** A file that may not be read, or that goes while it is read, is the owner's to put right, like a missing one. */
function reading<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const { code, path } = error as NodeJS.ErrnoException;
    throw path ? new SetupError(`${path}: This cannot be read (${code}).`) : error;
  }
}

function filesAt(path: string, site: Site): KnowledgeFile[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) {
    throw new SetupError(`${join(site.dir, 'site.yaml')}: reception.knowledge: There is no file named ${path}.`);
  }
  if (!stats.isDirectory()) return [{ path, size: stats.size, mtimeMs: stats.mtimeMs }];
  const inside = readdirSync(path, { withFileTypes: true }).filter(
    (entry) => !entry.name.startsWith('.') && (entry.isDirectory() || /\.(md|markdown|txt)$/i.test(entry.name)),
  );
  return inside.flatMap(({ name }) => filesAt(join(path, name), site));
}

/** A site's knowledge files as they are now. It is cheap enough to ask on every search. */
export function listFiles(site: Site): KnowledgeFile[] {
  const named = reading(() =>
    (site.reception?.knowledge ?? []).flatMap((name) => filesAt(resolve(site.dir, name), site)),
  );
  // A file may be named by itself and through its folder.
  const files = [...new Map(named.map((file) => [file.path, file])).values()];
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) {
    throw new SetupError(`${site.dir}: The knowledge files hold over 1 MB. Keep only what callers ask about.`);
  }
  return files;
}

export function readFile({ path }: KnowledgeFile): string {
  const text = reading(() => readText(path));
  if (text.includes('\0')) throw new SetupError(`${path}: This is not UTF-8 text. Save it as UTF-8.`);
  const line = unclosedComment(text);
  if (line) throw new SetupError(`${path}: The comment on line ${line} never ends. Close it with -->.`);
  return text;
}

/** Throws what is wrong with a site's knowledge files. */
export function checkFiles(site: Site): void {
  for (const file of listFiles(site)) readFile(file);
}
