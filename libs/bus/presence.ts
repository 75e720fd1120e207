import { hostname } from 'node:os';
import type { ServiceName } from '#libs/contracts/service-names.ts';
import type { Bus } from './connection.ts';

export interface Replica {
  service: ServiceName;
  host: string;
  pid: number;
}

export const ROLL_CALL = 'presence';

/** Has a replica answer the roll call, and gives the function that stops it. */
export function announce(bus: Bus, service: ServiceName): () => void {
  const replica = JSON.stringify({ service, host: hostname(), pid: process.pid } satisfies Replica);
  const subscription = bus.nats.subscribe(ROLL_CALL, {
    callback: (error, message) => {
      if (!error) message.respond(replica);
    },
  });
  return () => subscription.unsubscribe();
}

/** Every replica that answers before the others fall silent. */
export async function listReplicas(bus: Bus): Promise<Replica[]> {
  const replicas: Replica[] = [];
  try {
    const replies = await bus.nats.requestMany(ROLL_CALL, '', { strategy: 'stall', stall: 150, maxWait: 2000 });
    for await (const reply of replies) replicas.push(reply.json());
  } catch {
    // Nobody is there.
  }
  return replicas;
}
