import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isAlive } from '../is-alive.ts';

const MARK = '.partial-';

/** Where this process writes a backup until it is whole. */
export function draftOf(target: string): string {
  return `${target}${MARK}${process.pid}`;
}

/** Removes what killed backups left of these folders. It holds callers' data, which no erasure would reach. */
export function removeDeadDrafts(targets: string[]): void {
  const known = new Set(targets);
  for (const parent of new Set(targets.map(dirname))) {
    for (const name of existsSync(parent) ? readdirSync(parent) : []) {
      const [target, pid] = name.split(MARK);
      if (pid && known.has(join(parent, target ?? '')) && !isAlive(Number(pid))) {
        rmSync(join(parent, name), { recursive: true, force: true, maxRetries: 2 });
      }
    }
  }
}
