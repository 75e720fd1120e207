import { setTimeout as sleep } from 'node:timers/promises';
import type { Server } from '#infra/embedded/server-process.ts';
import type { FakeServer, Fault as VendorFault } from '#infra/fakes/fake-server.ts';
import { eventually } from '#infra/world/eventually.ts';
import { connectBus } from '#libs/bus/connection.ts';
import { childrenOf } from './children.ts';
import type { Fault } from './history.ts';
import type { Random } from './random.ts';
import type { Replica } from './replica.ts';
import type { Rig } from './rig.ts';

interface Sabotage {
  target: string;
  kind: string;
  /** Resolves once the target is well again. */
  run(ms: number): Promise<unknown>;
}

const VENDOR_FAULTS: Record<string, VendorFault> = {
  slow: { delayMs: 5000 },
  failing: { status: 503 },
  garbled: { garbled: true },
  'lost answer': { applied: true },
};

const SHORTEST_MS = 500;
// Up to twice a tool's deadline, so that some requests outlast a pause and some do not.
const LONGEST_MS = 8000;
const MOST_AT_ONCE = 4;
const LEAST_GAP_MS = 700;
const CALM_MS = 3000;

/** Freezes a server, and gives the function that lets it go on. Postgres is a process for each connection. */
export function pause({ process: server }: Server): () => void {
  const parent = server.pid as number;
  process.kill(parent, 'SIGSTOP');
  // A stopped parent reaps no child, so none of these ids can vanish or be reused.
  const family = [parent, ...childrenOf(parent)];
  for (const pid of family) process.kill(pid, 'SIGSTOP');
  return () => {
    for (const pid of family.toReversed()) process.kill(pid, 'SIGCONT');
  };
}

/** Resolves once Foyer's own supervision has put a new process in its place. */
export async function kill({ process: server }: Server): Promise<void> {
  const pid = server.pid as number;
  process.kill(pid, 'SIGKILL');
  while (!server.pid || server.pid === pid) await sleep(20);
}

function ofReplica(replica: Replica): Sabotage[] {
  const target = replica.name;
  const paused = async (ms: number): Promise<void> => {
    replica.signal('SIGSTOP');
    await sleep(ms);
    replica.signal('SIGCONT');
  };
  return [
    { target, kind: 'kill', run: () => replica.kill().then(() => replica.start()) },
    { target, kind: 'pause', run: paused },
  ];
}

function ofServer(target: string, server: Server, probe: () => Promise<unknown>): Sabotage[] {
  const paused = async (ms: number): Promise<void> => {
    const resume = pause(server);
    await sleep(ms);
    resume();
  };
  return [
    { target, kind: 'kill', run: () => kill(server).then(() => eventually(probe)) },
    { target, kind: 'pause', run: paused },
  ];
}

function ofVendor([target, vendor]: [string, FakeServer]): Sabotage[] {
  // A push service's answer is its status alone, so a garbled one could not be told from a delivery.
  const faults = Object.entries(VENDOR_FAULTS).filter(([, { garbled }]) => !(garbled && target === 'Push'));
  return faults.map(([kind, fault]) => ({
    target,
    kind,
    run: async (ms) => {
      vendor.fail(fault);
      await sleep(ms);
      vendor.heal();
    },
  }));
}

/** Deals faults from a shuffled deck, so that a long run does everything to everyone. Faults overlap. */
export class Saboteur {
  readonly faults: Fault[] = [];
  readonly #random: Random;
  readonly #deck: Sabotage[];
  readonly #running = new Map<string, Promise<unknown>>();

  constructor(rig: Rig, random: Random) {
    const [nats] = rig.nats as [Server];
    const servers = [
      ...ofServer('NATS', nats, async () => (await connectBus(nats.url, 'probe')).nats.close()),
      ...ofServer('Postgres', rig.postgres, () => rig.rows('select')),
    ];
    this.#random = random;
    // Everything leans on the servers, so they are in the deck three times.
    this.#deck = [
      ...rig.replicas.flatMap(ofReplica),
      ...Object.entries(rig.vendors).flatMap(ofVendor),
      ...servers,
      ...servers,
      ...servers,
    ];
  }

  /**
   * Deals `least` faults, and then more until `isEnough` holds. Those come singly, or a slow machine would never catch
   * up. It resolves once every target is well again.
   */
  async run(least: number, isEnough: (count: number) => boolean): Promise<void> {
    const left: Sabotage[] = [];
    try {
      while (true) {
        if (this.faults.length >= least) {
          await Promise.all(this.#running.values());
          if (!isEnough(this.faults.length)) await sleep(CALM_MS);
          if (isEnough(this.faults.length)) return;
        }
        if (left.length === 0) left.push(...this.#deck);
        const [next] = left.splice(this.#random.between(0, left.length), 1) as [Sabotage];
        await this.#running.get(next.target);
        if (this.#running.size >= MOST_AT_ONCE) await Promise.race(this.#running.values());
        this.#start(next);
        await sleep(this.#random.between(LEAST_GAP_MS, 2 * LEAST_GAP_MS));
      }
    } finally {
      await Promise.all(this.#running.values());
    }
  }

  #start({ target, kind, run }: Sabotage): void {
    const fault = { target, kind, from: Date.now(), until: Number.POSITIVE_INFINITY };
    this.faults.push(fault);
    const running = run(this.#random.between(SHORTEST_MS, LONGEST_MS)).then(() => {
      fault.until = Date.now();
      this.#running.delete(target);
    });
    // A target that never recovers fails the run where this is awaited.
    running.catch(() => {});
    this.#running.set(target, running);
  }
}
