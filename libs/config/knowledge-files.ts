import { readdirSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import {
  faultOfDocument,
  type KnowledgeDocument,
  MAX_KNOWLEDGE_BYTES,
  TOO_MUCH_KNOWLEDGE,
} from './sections/knowledge.ts';
import { SetupError } from './setup-error.ts';
import { reading, readText } from './text-files.ts';

interface KnowledgeFile {
  path: string;
  size: number;
  ctimeMs: number;
}

function filesAt(path: string, dir: string): KnowledgeFile[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new SetupError(`${join(dir, 'site.yaml')}: reception.knowledge: There is no file named ${path}.`);
  if (!stats.isDirectory()) return [{ path, size: stats.size, ctimeMs: stats.ctimeMs }];
  const inside = readdirSync(path, { withFileTypes: true }).filter(
    (entry) => !entry.name.startsWith('.') && (entry.isDirectory() || /\.(md|markdown|txt)$/i.test(entry.name)),
  );
  return inside.flatMap(({ name }) => filesAt(join(path, name), dir));
}

/** The files that a site's `knowledge` names, as they are now. */
function listKnowledgeFiles(dir: string, knowledge: string[]): KnowledgeFile[] {
  const named = reading(() => knowledge.flatMap((name) => filesAt(resolve(dir, name), dir)));
  // A file may be named by itself and through its folder.
  return [...new Map(named.map((file) => [file.path, file])).values()];
}

/** A text that changes when the files do. */
export function stampKnowledge(dir: string, knowledge: string[]): string {
  try {
    return JSON.stringify(listKnowledgeFiles(dir, knowledge));
  } catch (error) {
    return String(error);
  }
}

export function readKnowledgeFiles(dir: string, knowledge: string[]): KnowledgeDocument[] {
  const files = listKnowledgeFiles(dir, knowledge);
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_KNOWLEDGE_BYTES) {
    throw new SetupError(`${dir}: ${TOO_MUCH_KNOWLEDGE}`);
  }
  return files.map(({ path }) => {
    const text = readText(path);
    const fault = faultOfDocument(text);
    if (fault) throw new SetupError(`${path}: ${fault}`);
    return { name: relative(dir, path), text };
  });
}
