import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** The ids of a process's children. One that is gone has none. */
export function childrenOf(pid: number): number[] {
  const file = `/proc/${pid}/task/${pid}/children`;
  const idsIn = (text: string): number[] => text.split(/\s/).filter(Boolean).map(Number);
  if (process.platform === 'linux') return existsSync(file) ? idsIn(readFileSync(file, 'utf8')) : [];
  return idsIn(spawnSync('pgrep', ['-P', String(pid)], { encoding: 'utf8' }).stdout);
}
