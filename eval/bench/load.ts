import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';

/** A request that is ready to send, and what its reply must hold. */
export interface Shot {
  url: string;
  method?: string;
  headers: Record<string, string>;
  body?: string | Buffer;
  expect: string | RegExp;
}

export interface Latency {
  p50: number;
  p99: number;
}

export interface Timing extends Latency {
  perSecond: number;
}

const pools = new Map<string, Pool>();

/** Sends a request and checks its reply. A wrong reply ends the benchmark. */
export async function fire({ url, method = 'POST', headers, body, expect }: Shot): Promise<string> {
  // Parsing each URL would slow the load generator, which shares the cores.
  const pathAt = url.indexOf('/', 'https://'.length);
  const origin = url.slice(0, pathAt);
  const pool = pools.get(origin) ?? new Pool(origin);
  pools.set(origin, pool);
  const response = await pool.request({ path: url.slice(pathAt), method, headers, body });
  const text = await response.body.text();
  if (response.statusCode < 300 && (typeof expect === 'string' ? text.includes(expect) : expect.test(text)))
    return text;
  throw new Error(`${url} answered ${response.statusCode} without ${expect}: ${text.slice(0, 400)}`);
}

export function latencyOf(times: number[]): Latency {
  const sorted = times.toSorted((a, b) => a - b);
  const quantile = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN;
  return { p50: quantile(0.5), p99: quantile(0.99) };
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
  return { ...latencyOf(times), perSecond: (times.length * 1000) / elapsedMs };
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
    // A failure is thrown below, once the schedule has run.
    work.catch(() => {});
    started.push(work);
  }
  await Promise.all(started);
}

export async function closeConnections(): Promise<void> {
  await Promise.all([...pools.values()].map((pool) => pool.close()));
  pools.clear();
}
