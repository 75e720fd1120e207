// What processes use, from Linux's /proc. Elsewhere every figure is NaN.
import { existsSync, readFileSync } from 'node:fs';
import { childrenOf } from '#eval/faults/children.ts';

function read(pid: number, file: string): string {
  return existsSync(`/proc/${pid}/${file}`) ? readFileSync(`/proc/${pid}/${file}`, 'utf8') : '';
}

function megabytes(pid: number, file: string, field: string): number {
  return Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(read(pid, file))?.[1]) / 1024;
}

/** A process and all below it, each with its share of the memory that they have in common. */
export function pssOfTree(pid: number): number {
  return childrenOf(pid).reduce((sum, child) => sum + pssOfTree(child), megabytes(pid, 'smaps_rollup', 'Pss'));
}

/** The most that a process has held so far. */
export function peakMegabytes(pid: number): number {
  return megabytes(pid, 'status', 'VmHWM');
}

/** Processor time so far, with that of children that have ended. The kernel counts in hundredths of a second. */
export function processorMs(pid: number): number {
  const ticks = read(pid, 'stat').split(') ')[1]?.split(' ').slice(11, 15) ?? [Number.NaN];
  return ticks.reduce<number>((sum, count) => sum + Number(count) * 10, 0);
}
