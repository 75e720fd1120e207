import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';

/** A request that is ready to send, and what its reply must hold. */
export interface Shot {
  url: string;
  method?: string;
  headers: Record<string, string>;
  body?: string;
  expect: string | RegExp;
}

export interface Timing {
  p50: number;
  p99: number;
  perSecond: number;
}

const pools = new Map<string, Pool>();

/** Sends a request and checks its reply. A wrong reply ends the benchmark. */
export async function fire({ url, method = 'POST', headers, body, expect }: Shot): Promise<string> {
  const pathAt = url.indexOf('/', 8);
  const origin = url.slice(0, pathAt);
  const pool = pools.get(origin) ?? new Pool(origin);
  pools.set(origin, pool);
  const response = await pool.request({ path: url.slice(pathAt), method, headers, body });
  const text = await response.body.text();
  if (response.statusCode < 300 && (typeof expect === 'string' ? text.includes(expect) : expect.test(text)))
    return text;
  throw new Error(`${url} answered ${response.statusCode} without ${expect}: ${text.slice(0, 400)}`);
}

export function summarise(times: number[], elapsedMs: number): Timing {
  const sorted = times.toSorted((a, b) => a - b);
  const quantile = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN;
  return { p50: quantile(0.5), p99: quantile(0.99), perSecond: (times.length * 1000) / elapsedMs };
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Each connection sends its next request as soon as the last is answered. */
export async function closedLoop(shots: Shot[], connections: number): Promise<Timing> {
  const queue = shots.values();
  const times: number[] = [];
  const connection = async (): Promise<void> => {
    for (const shot of queue) times.push(await timed(() => fire(shot)));
  };
  const elapsedMs = await timed(() => Promise.all(Array.from({ length: connections }, connection)));
  return summarise(times, elapsedMs);
}

/** Starts work on a fixed schedule, however slow the earlier work is. `start` is told when it was due. */
export async function openLoop(
  perSecond: number,
  count: number,
  start: (dueAt: number) => Promise<unknown>,
): Promise<void> {
  const began = performance.now();
  const started: Promise<unknown>[] = [];
  for (let at = 0; at < count; at++) {
    const dueAt = began + (at * 1000) / perSecond;
    if (dueAt > performance.now()) await sleep(dueAt - performance.now());
    const work = start(dueAt);
    work.catch(() => {});
    started.push(work);
  }
  await Promise.all(started);
}

export async function closeConnections(): Promise<void> {
  await Promise.all([...pools.values()].map((pool) => pool.close()));
  pools.clear();
}
