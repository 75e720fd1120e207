import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { memoize } from '#libs/cache/memoize.ts';
import { alertRaised, alertResolved } from '#libs/contracts/events/shared.ts';
import type { Occurrence, ProblemKind } from '#libs/contracts/problems.ts';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import { safeMessage } from '#libs/logging/log.ts';
import type { Bus } from './connection.ts';
import { composeFact, type Outgoing, publishUnconfirmed } from './publish.ts';

/** Where and when a problem was met. */
export interface Scene {
  service: ServiceName;
  site: string;
  at: Date;
  call_id?: string;
}

/** What this process last said of each problem, so that a check which keeps passing says so only once. */
const lastSaid = memoize((_bus: Bus) => new LRUCache<string, 'raised' | 'resolved'>({ max: 20_000 }));

function keyOf({ service, site }: Pick<Scene, 'service' | 'site'>, kind: ProblemKind, concerns = ''): string {
  return `${site}/${service}/${kind.name}/${concerns}`;
}

let lastStamp = 0;

/** Rises with the real clock, and differs for two facts of one millisecond. */
function stamp(): number {
  lastStamp = Math.max(lastStamp + 1, Date.now() * 1000);
  return lastStamp;
}

/** The fact that raises a problem. */
export function raising<Facts extends object>(
  bus: Bus,
  scene: Scene,
  kind: ProblemKind<Facts>,
  facts: Facts & Occurrence,
): Outgoing {
  const { service, site, at } = scene;
  const { concerns, cause, until, step = kind.name, call_id = scene.call_id, customer_id } = facts;
  lastSaid(bus).set(keyOf(scene, kind, concerns), 'raised');
  const detail = cause === undefined ? undefined : safeMessage(cause);
  const data = { service, step, message: kind.words(facts), kind: kind.name, concerns, detail, until, stamp: stamp() };
  return composeFact(alertRaised, { site, id: randomUUID(), at, call_id, customer_id, data });
}

/** The fact that resolves one. */
export function resolving({ service, site, at }: Scene, kind: ProblemKind, concerns?: string): Outgoing {
  const data = { service, kind: kind.name, concerns, stamp: stamp() };
  return composeFact(alertResolved, { site, id: randomUUID(), at, data });
}

export function raiseProblem<Facts extends object>(
  bus: Bus,
  scene: Scene,
  kind: ProblemKind<Facts>,
  facts: Facts & Occurrence,
): void {
  publishUnconfirmed(bus, raising(bus, scene, kind, facts));
}

/** A process that has just started says it once, as the one before may have raised the problem. */
export function resolveProblem(bus: Bus, scene: Scene, kind: ProblemKind, concerns?: string): void {
  const key = keyOf(scene, kind, concerns);
  if (lastSaid(bus).get(key) === 'resolved' || !bus.connected) return;
  lastSaid(bus).set(key, 'resolved');
  publishUnconfirmed(bus, resolving(scene, kind, concerns));
}

/** Whether this process has raised a problem, and not resolved it since. */
export function isRaised(
  bus: Bus,
  where: Pick<Scene, 'service' | 'site'>,
  kind: ProblemKind,
  concerns?: string,
): boolean {
  return lastSaid(bus).get(keyOf(where, kind, concerns)) === 'raised';
}
